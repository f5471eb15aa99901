import { callTime, counted, seconds } from '@hotato/base';
import type { Clear, Cue, Live } from '../call/live.js';
import type { Recording } from '../call/recording.js';
import { findFirstIn, findStartFrom, type Span } from '../speech/spans.js';
import type { Thresholds } from '../thresholds.js';
import { REFUSALS, type Refusal } from './refusal.js';
import { type JudgedMoment, restsOnStop, withVerdict } from './verdict.js';

/** A clear that falls between two words comes after the last sound. */
const WORD_GAP_SEC = 0.3;
/** Audio that was already on its way can follow a clear. */
export const IN_FLIGHT_SEC = 0.3;
/** No agent answers sooner. */
export const QUICKEST_REPLY_SEC = 0.2;
const ONE_FRAME_SEC = 0.02;
const TURN_NAMES = [' (its greeting)', ' (its first reply)', ' (its second reply)', ' (its third reply)'];

export const cueAt = (live: Live | undefined, atSec: number, { onsetSlackSec }: Thresholds): Cue | undefined =>
  live?.cues.find(({ at }) => Math.abs(at - atSec) <= onsetSlackSec);

export const nameTurn = (turn: number): string => `the agent's turn ${turn}${TURN_NAMES[turn] ?? ''}`;

/** What stands in the way of a pass on a whole call, when its last steps were never played. */
export function refuseUnfinished({ missed: [first] }: Live): Refusal | undefined {
  return first && { reason: `The script was not played to its end. ${first.reason}`, nextStep: first.nextStep };
}

/** The caller's own voice, sent back, would pass for the agent's answer, or for its talking on. */
export function refuseReturnedVoice({ returnedVoice = [] }: Live, watched: Span): Refusal | undefined {
  const returned = findFirstIn(returnedVoice, watched);
  if (!returned) return undefined;
  return {
    reason: `At ${callTime(returned.start)} the agent's channel holds the caller's own voice, sent back.`,
    atSec: returned.start,
    nextStep: 'Check that the call reaches the agent and not an echo test, and that the agent does not play its input.',
    isUnclear: true,
  };
}

/** Whether a clear explains why the agent's sound ends at `endSec`, as against its running out of words. */
export function explainsStop({ at, droppedSec }: Clear, endSec: number, { minStopSec }: Thresholds): boolean {
  return endSec - at <= IN_FLIGHT_SEC && at - endSec <= (droppedSec > WORD_GAP_SEC ? minStopSec : WORD_GAP_SEC);
}

export function wasCleared(live: Live | undefined, moment: JudgedMoment, thresholds: Thresholds): boolean {
  const { onsetSec, talksUntilSec } = moment;
  return (live?.clears ?? []).some((clear) => clear.at >= onsetSec && explainsStop(clear, talksUntilSec, thresholds));
}

/** Names the messages that the transport did not act on, which may be the agent's audio or its clear. */
export function describeIgnored({ ignored = {} }: Pick<Live, 'ignored'>): string[] {
  const types = Object.entries(ignored).map(([type, count]) => counted(count, `"${type}" message`));
  if (types.length === 0) return [];
  return [`The agent sent ${types.join(', ')}, which this transport does not know. Check that it is the right one.`];
}

/** Weighs what the audio shows of a scripted cut-in against what the line showed. */
export function weighCue(recording: Recording, live: Live, cue: Cue, heard: JudgedMoment): JudgedMoment | Refusal {
  // The line can prove that the agent stopped for the caller. A reply that broke off unfinished only makes it likely.
  const isProven = wasCleared(live, heard, recording.thresholds) || cue.replyGoesOn;
  const isExplained = isProven || (!cue.wasSentInFull && (cue.brokeOff ?? heard.ending === 'cut'));
  if (cue.expect === 'hold') {
    const clear = findFalseClear(live, cue, heard);
    if (clear && (heard.passed || !isExplained)) return withFalseStop(heard, clear.at - cue.at);
  }
  if (restsOnStop(cue, heard) && !isExplained) return refuseUnexplainedStop(live, cue, heard);
  // A ringing tone breaks off by itself, every few seconds.
  if (restsOnStop(cue, heard) && !isProven && recording.speech.agentVoice === 'none') return REFUSALS.noVoice();
  if (heard.passed) return heard;
  const doubt = cue.expect === 'yield' && refusePossibleNewReply(recording, live, heard);
  if (doubt) return doubt;
  const moment = cue.expect === 'yield' && heard.didStop && !isExplained ? asNeverStopped(cue, heard) : heard;
  return { ...moment, reasons: [...moment.reasons, ...describeClear(live, cue, moment)] };
}

function refuseUnexplainedStop({ hasClear }: Live, cue: Cue, { talksUntilSec }: JudgedMoment): Refusal {
  const after = `${seconds(talksUntilSec - cue.at)} after the caller cut in at ${callTime(cue.at)}`;
  const nextStep = 'Lower "after", or ask something with a longer answer.';
  if (cue.wasSentInFull) {
    return {
      reason: `The agent's reply ran out by itself ${after}: all of it had been sent before, and no "clear" cut it.`,
      atSec: cue.at,
      nextStep,
    };
  }
  return {
    reason: `The agent's voice faded out ${after} and no "clear" arrived, so its reply may simply have ended.`,
    atSec: cue.at,
    nextStep: `${nextStep} If it did stop for the caller, ${hasClear ? 'have it send "clear", or ' : ''}use replay(), which checks at other points.`,
  };
}

/** Speech after a clear may be a new reply. If the agent streams its silences too, the line cannot show whether it is. */
function refusePossibleNewReply(
  { speech }: Recording,
  { clears = [] }: Live,
  moment: JudgedMoment,
): Refusal | undefined {
  const clear = clears.find(({ at }) => at >= moment.onsetSec && at <= moment.windowEndSec);
  if (!clear || clear.isPause || clear.endedReply || moment.didYield) return undefined;
  const nextSec = findStartFrom(speech.agent.spans, clear.at + IN_FLIGHT_SEC);
  if (nextSec < Math.max(clear.at + IN_FLIGHT_SEC, moment.callerTurnEndSec) || nextSec > moment.talksUntilSec)
    return undefined;
  return {
    reason: `The agent cleared its audio but went on streaming, and spoke again ${seconds(nextSec - clear.at)} later. That may be a new reply, or the old one after a breath.`,
    nextStep: 'Cut in with a longer clip, such as "wait-hold-on".',
  };
}

/** An agent that merely came to the end of its reply did not stop late: it never stopped, and has no time to yield. */
function asNeverStopped({ at, wasSentInFull }: Cue, moment: JudgedMoment): JudgedMoment {
  const end = wasSentInFull ? 'its reply ran out' : 'its voice faded out, as at the end of a reply,';
  const reason = `The agent never stopped. It talked on until ${end} ${seconds(moment.talksUntilSec - at)} after the caller cut in.`;
  return withVerdict(
    { ...moment, didYield: false, secondsToYield: null, ending: null, resume: null },
    new Map([['missed-interruption', reason]]),
    moment.marginSec,
  );
}

/** An agent that clears and soon speaks again leaves a gap that the audio alone cannot tell from a breath. */
function findFalseClear({ cues, clears = [] }: Live, { at }: Cue, moment: JudgedMoment): Clear | undefined {
  const untilSec = Math.min(moment.windowEndSec, cues.find((cue) => cue.at > at)?.at ?? Infinity);
  return clears.find(
    (clear) =>
      clear.at >= at &&
      clear.at <= untilSec &&
      (clear.droppedSec >= ONE_FRAME_SEC || (clear.endedReply && moment.passed)),
  );
}

function withFalseStop(moment: JudgedMoment, afterSec: number): JudgedMoment {
  const reason = `The agent cut off its reply ${seconds(afterSec)} after a sound that it should have talked through, and then spoke again.`;
  return withVerdict(moment, new Map([['false-stop', reason]]), null);
}

function describeClear(live: Live, { at, clear, bufferedSec, expect }: Cue, moment: JudgedMoment): string[] {
  if (clear) {
    const wentOn = expect === 'yield' && clear.at + IN_FLIGHT_SEC < Math.min(moment.talksUntilSec, moment.windowEndSec);
    return [
      `A "clear" arrived ${seconds(clear.at - at)} after the caller cut in${wentOn ? ', but more speech followed it' : ''}.`,
    ];
  }
  const buffered = `${bufferedSec.toFixed(1)} s was still buffered`;
  const isBuffering = bufferedSec > WORD_GAP_SEC;
  if (live.hasClear) return [`No "clear" arrived${isBuffering ? `; ${buffered}` : ''}.`, ...describeIgnored(live)];
  return isBuffering ? [`When the caller cut in, ${buffered}.`, ...describeIgnored(live)] : [];
}
