import { rounded } from '@hotato/base';
import {
  bridge,
  type Clear,
  type Cue,
  IN_FLIGHT_SEC,
  indexAfter,
  type LineFault,
  type Live,
  QUICKEST_REPLY_SEC,
  type Span,
  type Stall,
} from '@hotato/core';
import type { Played } from './caller.js';
import type { CallRecord } from './converse.js';
import type { HeardTurn } from './ear.js';
import { breaksOffNear, isMidSound, LINE_FRAMES_PER_SEC, Tape } from './samples.js';

/** No agent can react to the caller sooner. */
const REACTION_SEC = 0.05;
/** A network's own jitter buffer hides a shorter hole. */
const MIN_HOLE_SEC = 0.01;
const MAX_HOLE_SEC = 5;
/** Holes that are nearer than this are one dropout, which counts from the other size on. */
const SAME_DROPOUT_SEC = 2;
const MIN_DROPOUT_SEC = 0.1;
/** An agent with no clear stops by sending no more, and does so this soon after the caller's sound. */
const STOP_FOR_CALLER_SEC = 1.5;
/** An agent that made a sound this long ago may be between two words. */
const BETWEEN_WORDS_SEC = [0, 0.1, 0.2];

interface Reading extends CallRecord {
  /** The stretches of audio, across the gaps that are too short to end a reply. */
  readonly flows: readonly Span[];
  readonly minStopSec: number;
  isMidSound(atSec: number): boolean;
  breaksOffNear(nearSec: number): boolean | undefined;
}

type PacketReading = Pick<Live, 'losses' | 'bursts' | 'holds' | 'unheardFromSec'>;

/** What the record of a call shows beyond its audio. */
export function readLine(
  record: CallRecord,
  sampleRate: number,
  minStopSec: number,
): Required<Pick<Live, 'cues' | 'clears' | 'stalls' | 'faults' | 'lingers'>> & Pick<Live, 'hungUpOn'> & PacketReading {
  const tape = new Tape(record.heard);
  const reading: Reading = {
    ...record,
    flows: bridge(record.runs, QUICKEST_REPLY_SEC),
    minStopSec,
    isMidSound: (atSec) => isMidSound(tape, atSec, sampleRate, record.peakDb),
    breaksOffNear: (nearSec) => breaksOffNear(tape, nearSec, sampleRate, record.peakDb),
  };
  const clears = findClears(reading);
  return {
    cues: record.played.map((played) => toCue(played, clears, reading)),
    clears,
    lingers: record.lingers,
    stalls: record.stalls.map((stall) => withBacklog(stall, record.runs)),
    faults: [...findDropouts(reading, clears), ...(record.fault ? [record.fault] : [])],
    ...readPackets(record),
    ...findHangUpOnSpeech(reading),
  };
}

function readPackets({ losses, bursts = [], holds, unheardFromSec }: CallRecord): PacketReading {
  const round = (spans: readonly Span[]): Span[] =>
    spans.map(({ start, end }) => ({ start: rounded(start), end: rounded(end) }));
  return {
    ...(losses && { losses: round(losses), bursts: round(bridge(bursts, QUICKEST_REPLY_SEC)) }),
    ...(holds && { holds: round(holds) }),
    ...(unheardFromSec !== undefined && { unheardFromSec: rounded(unheardFromSec) }),
  };
}

/** An agent that paces its audio has little waiting, however much it had left to say. */
function findHangUpOnSpeech({ unplayedSec, lengthSec: at, isMidSound }: Reading): Pick<Live, 'hungUpOn'> {
  const isSpeaking = BETWEEN_WORDS_SEC.some((agoSec) => at > agoSec && isMidSound(at - agoSec));
  return unplayedSec !== undefined && (unplayedSec > 0 || isSpeaking) ? { hungUpOn: { at, unplayedSec } } : {};
}

/** A clear that follows a pause or another clear, with nothing played between them, is part of the same stop. */
function findClears({ events, runs, flows }: Reading): Clear[] {
  const clears: Clear[] = [];
  for (const { type, start: at = 0, payload } of events) {
    if (type !== 'clear' && type !== 'pause') continue;
    const last = clears.at(-1);
    const isSameStop = last && (runs[indexAfter(runs, last.at + 1 / LINE_FRAMES_PER_SEC)]?.start ?? Infinity) >= at;
    const first = isSameStop ? (clears.pop() as Clear) : { at, droppedSec: payload.buffered_sec as number };
    const index = indexAfter(flows, at);
    const flow = flows[index];
    const isFlowing = flow !== undefined && flow.start <= at;
    const isEmptied = isFlowing
      ? flow.end - at <= IN_FLIGHT_SEC
      : (flow?.start ?? Infinity) - first.at >= QUICKEST_REPLY_SEC;
    const isPause = type === 'pause' && (!isSameStop || last.isPause);
    clears.push({ ...first, isPause, endedReply: !isPause && isEmptied });
  }
  return clears;
}

function toCue({ speech, ...played }: Played, clears: readonly Clear[], reading: Reading): Cue {
  if (!speech) return { ...played, clear: null, wasSentInFull: false };
  const clear = clears.find(({ at }) => at >= played.at);
  return {
    ...played,
    clear: clear ? { at: clear.at, droppedSec: clear.droppedSec } : null,
    wasSentInFull: findSentSec(speech, reading) + REACTION_SEC < played.at,
    brokeOff: findBreak(speech, reading),
  };
}

/** Whether the speech ended in mid-sound, if it ended. */
function findBreak({ end }: HeardTurn, reading: Reading): boolean | undefined {
  const { flows, minStopSec, lengthSec, losses } = reading;
  const emptySec = flows[indexAfter(flows, end - 2 / LINE_FRAMES_PER_SEC)]?.end ?? Infinity;
  // A sender of packets fills its last one with silence, and may send some more, however its voice ended.
  if (emptySec < Math.min(end + minStopSec, lengthSec) && !losses) return reading.isMidSound(emptySec);
  return end + QUICKEST_REPLY_SEC < lengthSec ? reading.breaksOffNear(end) : undefined;
}

/** By when it was plain that the agent had no more of this speech to send. */
function findSentSec({ start, end }: HeardTurn, { deliveries }: Reading): number {
  const first = deliveries.findIndex(({ playedUntilSec }) => playedUntilSec > start);
  const last = deliveries.findIndex(({ playedUntilSec }) => playedUntilSec >= end - 1 / LINE_FRAMES_PER_SEC);
  const arrivals = last === -1 ? [] : deliveries.slice(first, last + 1).map(({ arrivedSec }) => arrivedSec);
  // An agent that sends in large pieces may still have had the next one to come.
  const rhythmSec = arrivals.reduce((most, time, index) => Math.max(most, time - (arrivals[index - 1] ?? time)), 0);
  return (arrivals.at(-1) ?? Infinity) + rhythmSec;
}

/** Audio that a stall kept waiting is played late, and so is all that is queued behind it. */
function withBacklog(stall: Stall, runs: readonly Span[]): Stall {
  const index = indexAfter(runs, stall.end + REACTION_SEC);
  const run = runs[index];
  const wasHeldUp = run !== undefined && run.start >= stall.start && run.start <= stall.end + REACTION_SEC;
  return wasHeldUp ? { ...stall, end: rounded(run.end) } : stall;
}

function findDropouts(reading: Reading, clears: readonly Clear[]): LineFault[] {
  const { runs, flows, stalls, sounds } = reading;
  const stops = clears.map(({ at }) => ({ start: at, end: at + IN_FLIGHT_SEC }));
  const mayBeForCaller = ({ start, end }: Span): boolean => {
    const sound = sounds.findLast((each) => each.start <= end);
    const speechSec = flows[indexAfter(flows, start - MIN_HOLE_SEC)]?.start ?? 0;
    // A question that was over before the agent began is not what stopped it.
    return sound !== undefined && sound.end > speechSec && start < sound.end + STOP_FOR_CALLER_SEC;
  };
  const meets = (spans: readonly Span[], hole: Span): boolean =>
    (spans[indexAfter(spans, hole.start - REACTION_SEC)]?.start ?? Infinity) <= hole.end;
  const holes = runs
    .slice(1)
    .map(({ start: end }, index) => ({ start: (runs[index] as Span).end, end }))
    .filter(({ start, end }) => end - start >= MIN_HOLE_SEC && end - start < MAX_HOLE_SEC && reading.isMidSound(start))
    .filter((hole) => !meets(stops, hole) && !meets(stalls, hole))
    .filter((hole) => hole.end - hole.start < QUICKEST_REPLY_SEC || !mayBeForCaller(hole));
  return bridge(holes, SAME_DROPOUT_SEC).flatMap(({ start, end }) => {
    const own = holes.slice(indexAfter(holes, start), indexAfter(holes, end));
    const sizeSec = rounded(own.reduce((sum, hole) => sum + hole.end - hole.start, 0));
    const dropout = { kind: 'dropout', start: rounded(start), end: rounded(end), sizeSec, count: own.length } as const;
    return sizeSec >= MIN_DROPOUT_SEC ? dropout : [];
  });
}
