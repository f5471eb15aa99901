import { seconds } from '@hotato/base';
import type { Cue, Live } from '../call/live.js';
import type { Thresholds } from '../thresholds.js';
import type { Refusal } from './refusal.js';
import { type JudgedMoment, restsOnStop, withVerdict } from './verdict.js';

/** A caller that is ever later than this gets no verdict at all. */
export const MAX_LATENESS_SEC = 0.2;
/** Less is within the error of one frame on the line. */
const HARMLESS_LATENESS_SEC = 0.03;
/** A clear that falls between two words comes after the last sound. */
const WORD_GAP_SEC = 0.3;

/** A busy machine moves every time by up to the caller's lateness, so that must be less than the verdict's margin. */
export function refuseLateness({ latenessSec }: Live, marginSec: number | null): Refusal | undefined {
  const tolerated = Math.min(MAX_LATENESS_SEC, Math.max(HARMLESS_LATENESS_SEC, Math.abs(marginSec ?? Infinity)));
  if (latenessSec <= tolerated) return undefined;
  return {
    reason: `This machine was too busy to time the call: the test caller fell ${seconds(latenessSec)} behind.`,
    nextStep: 'Place fewer calls at once, and run an agent that blocks the event loop in a process of its own.',
  };
}

export const cueAt = (live: Live | undefined, atSec: number, { onsetSlackSec }: Thresholds): Cue | undefined =>
  live?.cues.find(({ at }) => Math.abs(at - atSec) <= onsetSlackSec);

/** What stands in the way of a pass on a whole call, when its last steps were never played. */
export function refuseUnfinished({ missed: [first] }: Live): Refusal | undefined {
  return first && { reason: `The script was not played to its end. ${first.reason}`, nextStep: first.nextStep };
}

/** Whether the line shows that the agent chose to stop, as against running out of words. */
export function wasCleared({ clear }: Cue, { talksUntilSec }: JudgedMoment, { minStopSec }: Thresholds): boolean {
  if (!clear) return false;
  return clear.at - talksUntilSec <= (clear.droppedSec > WORD_GAP_SEC ? minStopSec : WORD_GAP_SEC);
}

export function checkCue(live: Live, cue: Cue, moment: JudgedMoment, thresholds: Thresholds): JudgedMoment | Refusal {
  const isUnexplained = restsOnStop(cue, moment) && !wasCleared(cue, moment, thresholds);
  const after = `${seconds(moment.talksUntilSec - cue.at)} after the caller cut in at ${seconds(cue.at)}`;
  const nextStep = 'Lower "after", or ask something with a longer answer.';
  if (isUnexplained && cue.wasSentInFull) {
    return {
      reason: `The agent's reply ran out by itself ${after}: all of it had been sent before, and no "clear" cut it.`,
      nextStep,
    };
  }
  if (isUnexplained && live.hasClear && moment.ending === 'faded' && !cue.replyGoesOn) {
    return {
      reason: `The agent's voice faded out ${after} and no "clear" arrived, so its reply may simply have ended.`,
      nextStep: `${nextStep} If it did stop for the caller, have it send "clear".`,
    };
  }
  if (moment.passed) return cue.expect === 'hold' ? checkHold(live, cue, moment) : moment;
  return { ...moment, reasons: [...moment.reasons, ...remarkOn(cue, live)] };
}

/** An agent that stops and soon speaks again leaves a gap that the audio alone cannot tell from a breath. */
function checkHold({ cues }: Live, { at, clear }: Cue, moment: JudgedMoment): JudgedMoment {
  const nextCueSec = cues.find((cue) => cue.at > at)?.at ?? Infinity;
  if (!clear || clear.droppedSec <= WORD_GAP_SEC || clear.at > Math.min(moment.windowEndSec, nextCueSec)) return moment;
  const reason = `The agent cut off its reply ${seconds(clear.at - at)} after a sound that it should have talked through, and then spoke again.`;
  return withVerdict(moment, new Map([['false-stop', reason]]), null);
}

function remarkOn({ at, clear, bufferedSec }: Cue, { hasClear }: Live): string[] {
  if (clear) return [`A "clear" arrived ${seconds(clear.at - at)} after the caller cut in.`];
  const buffered = `${bufferedSec.toFixed(1)} s was still buffered`;
  const isBuffering = bufferedSec > WORD_GAP_SEC;
  if (hasClear) return [`No "clear" arrived${isBuffering ? `; ${buffered}` : ''}.`];
  return isBuffering ? [`When the caller cut in, ${buffered}.`] : [];
}
