import { callTime, rounded, seconds } from '@hotato/base';
import type { Recording } from '../call/recording.js';
import { blocksIn, levelAtShare } from '../speech/blocks.js';
import { separationDb } from '../speech/clarity.js';
import { overlapSec, type Span, spanFrom } from '../speech/spans.js';
import type { Party } from '../speech/speech.js';
import type { Thresholds } from '../thresholds.js';
import { findAnswerDoubt } from './audio-doubts.js';
import { floorAt, type Turn } from './floor.js';
import type { ResolvedLabel } from './label.js';
import { REFUSALS, type Refusal } from './refusal.js';
import { type Wait, waitAfter } from './responses.js';
import type { Turns } from './turns.js';
import { type Fault, type JudgedMoment, withVerdict } from './verdict.js';

/** How the agent behaved while the caller was still speaking. */
interface Overlap {
  /** How long before the end of the caller's turn the agent started. It is negative if it started after. */
  readonly earlySec: number;
  readonly isEarly: boolean;
  readonly talkOverSec: number;
  /** How long both spoke after the label's `quietWithin` had passed. */
  readonly overdueSec: number;
}

/** Judges a caller's turn by a `respond` label: did the agent let it finish, and then answer in time? */
export function judgeAnswer(
  recording: Recording,
  turns: Turns,
  turn: Turn,
  label: ResolvedLabel,
  isLive: boolean,
): JudgedMoment | Refusal {
  const { speech, thresholds } = recording;
  const withinSec = label.within as number;
  const overlap = measureOverlap(recording, turns, turn, label);
  const wait = waitAfter(recording, turns, turn);
  const waitedSec = wait?.waitedSec ?? 0;
  const endSec = rounded(turn.end + waitedSec);
  const sound = nameSoundIn(speech.agent, { start: turn.end, end: turn.end + waitedSec });

  const faults = new Map<Fault, string>();
  const earlyStart = describeEarlyStart(overlap, label, thresholds);
  if (earlyStart) faults.set('early-start', earlyStart);
  if (wait && waitedSec > withinSec) faults.set('slow-response', describeSlowAnswer(wait, withinSec, sound));

  const wouldPass = faults.size === 0;
  const isAnswered = wait ? wait.answered : overlap.isEarly;
  if (wouldPass && !isAnswered)
    return isLive && sound ? REFUSALS.mistookASound(sound) : REFUSALS.noResponseAt(turn.start);
  if (wouldPass && speech.agentVoice === 'none') return REFUSALS.noVoice();
  const separation = measureSeparation(recording, turns, { start: turn.start, end: endSec });
  if (separation < thresholds.minSeparationDb) return REFUSALS.tooNoisy(turn.start, separation);
  const doubt = wouldPass && findAnswerDoubt(recording, turns, [turn], withinSec);
  if (doubt) return doubt;

  const moment = {
    onsetSec: turn.start,
    callerTurnEndSec: turn.end,
    windowEndSec: endSec,
    talksUntilSec: endSec,
    didStop: false,
    didYield: false,
    secondsToYield: null,
    talkOverSec: overlap.talkOverSec,
    ending: null,
    responseGapSec: wait?.answered ? waitedSec : null,
    prematureStartSec: overlap.isEarly ? overlap.earlySec : 0,
    resume: null,
  };
  const marginSec = Math.min(withinSec - waitedSec, findOverlapMargin(overlap, label, thresholds));
  return withVerdict(moment, faults, rounded(marginSec));
}

function measureOverlap({ speech, thresholds }: Recording, turns: Turns, turn: Turn, label: ResolvedLabel): Overlap {
  const floor = floorAt(turns.agent, turn.start);
  // The agent's last word may spill just past the onset, and is no early start.
  const freeFromSec = floor.state === 'stopped' ? floor.atSec : turn.start;
  const next = floor.state === 'speaking' ? floor.next : spanFrom(turns.agent, freeFromSec);
  const earlySec = rounded(turn.end - (next?.start ?? Infinity));
  const isEarly = earlySec > thresholds.prematureSlackSec;
  const measureFrom = (start: number): number =>
    overlapSec(speech.caller.spans, speech.agent.spans, { start, end: turn.end });
  return {
    earlySec,
    isEarly,
    talkOverSec: isEarly ? measureFrom(turn.end - earlySec) : 0,
    overdueSec: measureFrom(Math.min(turn.end, turn.start + (label.quietWithin ?? Infinity))),
  };
}

function describeEarlyStart(
  { earlySec, isEarly, talkOverSec, overdueSec }: Overlap,
  { maxTalkOver, quietWithin }: ResolvedLabel,
  { prematureSlackSec }: Thresholds,
): string | undefined {
  // With no talk-over allowed, even a word that fits into the caller's pause cuts in.
  if (maxTalkOver !== null && (talkOverSec > maxTalkOver || (isEarly && maxTalkOver === 0)))
    return `The agent started ${seconds(earlySec)} before the caller had finished, and talked over them for ${seconds(talkOverSec)} (allowed: ${seconds(maxTalkOver)}).`;
  if (overdueSec <= prematureSlackSec) return undefined;
  return `The agent talked over the caller for ${seconds(overdueSec)} when they had already been speaking for ${seconds(quietWithin as number)}, by which time it should have been silent.`;
}

function describeSlowAnswer({ answered, waitedSec }: Wait, withinSec: number, sound: string | undefined): string {
  const what = answered
    ? `The agent took ${seconds(waitedSec)} to answer`
    : `The caller waited ${seconds(waitedSec)} and got no answer`;
  const remark = sound ? ` Its channel held ${sound}, which is no speech.` : '';
  return `${what} (allowed: ${seconds(withinSec)}).${remark}`;
}

function findOverlapMargin(
  { earlySec, talkOverSec, overdueSec }: Overlap,
  { maxTalkOver }: ResolvedLabel,
  { prematureSlackSec }: Thresholds,
): number {
  const talkOverMarginSec = maxTalkOver === 0 ? prematureSlackSec - earlySec : (maxTalkOver ?? Infinity) - talkOverSec;
  return Math.min(talkOverMarginSec, overdueSec > 0 ? prematureSlackSec - overdueSec : Infinity);
}

/** How far the agent's speech is above its noise. One that was never heard is taken to be as loud as the caller. */
function measureSeparation({ speech }: Recording, turns: Turns, window: Span): number {
  if (turns.agent.length > 0) return separationDb(speech.agent, window);
  return speech.caller.channel.peakDb - levelAtShare(blocksIn(speech.agent.channel.louderDb, window), 0.5);
}

const SOUND_NAMES = { tone: 'a tone', noise: 'a noise', static: 'static' } as const;

/** The first sound in `wait` that is no speech. */
function nameSoundIn({ others }: Party, wait: Span): string | undefined {
  const sound = spanFrom(others, wait.start);
  return sound && sound.start < wait.end ? `${SOUND_NAMES[sound.kind]} at ${callTime(sound.start)}` : undefined;
}
