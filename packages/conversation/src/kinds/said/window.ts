import { callTime, seconds, withNextStep } from '@hotato/base';
import { type Call, type Cue, DEFAULT_WITHIN_SEC, findTurns, type Live, type Recording, type Span } from '@hotato/core';
import type { SaidFields } from '@hotato/schema';
import { inconclusive, type Observation } from '../../assertions/check.js';

/** When a word must begin in order to count, in seconds. */
export interface Window {
  /** A word that begins sooner does not count. */
  readonly mayFrom: number;
  /** One that begins later does. It cannot be told of those between. */
  readonly from: number;
  readonly until: number;
  /** When the caller cut in, if that is what it follows. */
  readonly cutInAt?: number;
}

export function findWindow(call: Call, { after = 0, before = Infinity, absent }: SaidFields): Window | Observation {
  if (typeof after === 'number') {
    const endSec = call.recording?.durationSec ?? findLastTime(call);
    if (after > endSec)
      return inconclusive(
        `The call ends at ${seconds(endSec)}, before the time in "after". Give one inside it, in seconds.`,
      );
    return { mayFrom: after, from: after, until: before };
  }
  const { live, recording } = call;
  if (!live || !recording)
    return inconclusive('Only a call that hotato placed has a scripted interruption. Give "after" a time in seconds.');
  const missed = live.missed.find(({ expect }) => expect === 'yield');
  if (missed) return inconclusive(withNextStep(missed));
  const cue = live.cues.findLast(({ expect }) => expect === 'yield');
  if (!cue)
    return inconclusive('The caller never interrupted. Add an interrupt() to the script, or give "after" a time.');
  if (cue.at >= before)
    return inconclusive(`The caller interrupted at ${callTime(cue.at)}, which is past "before". Raise that time.`);

  const { surelyUntil, possiblyUntil } = findOldReply(cue, recording, live);
  const bounds = { until: before, cutInAt: cue.at };
  // The old reply cannot supply what is wanted, but it can say what is forbidden, once the agent has had time to stop.
  return absent
    ? { ...bounds, mayFrom: cue.at, from: Math.min(possiblyUntil, cue.at + DEFAULT_WITHIN_SEC) }
    : { ...bounds, mayFrom: surelyUntil, from: possiblyUntil };
}

const findLastTime = ({ transcript = [] }: Call): number =>
  transcript.some(({ start }) => start !== undefined)
    ? transcript.reduce((last, { start = 0, end = start }) => Math.max(last, end), 0)
    : Infinity;

/** Until when the agent was still giving the reply that the caller cut into. It may run straight on into its next. */
function findOldReply(cue: Cue, recording: Recording, live: Live): { surelyUntil: number; possiblyUntil: number } {
  const { caller, agent } = findTurns(recording, live);
  const callerEnd = caller.find(({ end }) => end > cue.at)?.end ?? cue.at;
  const endOfSpeechAt = (time: number): number =>
    Math.max(time, agent.findLast(({ start }) => start <= time)?.end ?? 0);
  const clears = (live.clears ?? []).filter(({ at }) => at >= cue.at && at <= endOfSpeechAt(callerEnd));
  const dropped = clears.find(({ isPause }) => !isPause);
  if (dropped) {
    const end = Math.max(dropped.at, endOfSpeechAt(Math.min(dropped.at, callerEnd)));
    const possiblyUntil = Math.max(end, endOfSpeechAt(callerEnd - recording.thresholds.prematureSlackSec));
    return { surelyUntil: Math.min(possiblyUntil, Math.max(callerEnd, dropped.at)), possiblyUntil };
  }
  const waitingUntil = Math.max(callerEnd, cue.at + cue.bufferedSec);
  // Audio that was only paused may be what comes next.
  const resumed: Span | undefined = clears[0] && agent.find(({ start }) => start >= (clears[0]?.at ?? 0));
  const possiblyUntil = Math.max(endOfSpeechAt(waitingUntil), resumed?.end ?? 0);
  return { surelyUntil: waitingUntil, possiblyUntil };
}
