import { seconds } from '@hotato/base';
import type { Live } from '../call/live.js';
import type { Recording } from '../call/recording.js';
import { lengthOf } from '../speech/spans.js';
import { judgeAnswer } from './answer.js';
import { findAudioDoubt } from './audio-doubts.js';
import type { Turn } from './floor.js';
import { type Label, type ResolvedLabel, resolveLabel } from './label.js';
import { findDecisiveSpan, refuseLateness } from './lateness.js';
import { cueAt, refuseReturnedVoice, refuseUnfinished, wasCleared, weighCue } from './line-evidence.js';
import { refuseLoss } from './loss.js';
import { measureMoment } from './moment.js';
import { callerTurnAt } from './onset.js';
import { findPacketDoubt, refuseHoldOrBurst } from './packet-doubts.js';
import { isRefusal, REFUSALS, type Refusal } from './refusal.js';
import { findWaits, refuseUnanswered } from './responses.js';
import { findCutIns, type Turns } from './turns.js';
import { type JudgedMoment, joinStopAndAnswer, judgeStop } from './verdict.js';

/** A moment that was found but decides nothing. */
export interface LeftOut {
  readonly onsetSec: number;
  readonly reason: string;
}

interface Judged {
  readonly moments: readonly JudgedMoment[];
  readonly leftOut: readonly LeftOut[];
  /** It stands in the way of a pass, but not of a failure. It is always set where there are no moments. */
  readonly doubt?: Refusal;
}

const isJudged = (outcome: JudgedMoment | Refusal): outcome is JudgedMoment => !isRefusal(outcome);
const refused = (doubt: Refusal): Judged => ({ moments: [], leftOut: [], doubt });

/** Judges each moment that a label asks about. */
export function judgeMoments(recording: Recording, turns: Turns, label: ResolvedLabel, live: Live | undefined): Judged {
  if (recording.speech.isOneMix) return refused(REFUSALS.oneMix());
  if (recording.clockFault) return refused(REFUSALS.twoClocks(recording.clockFault));
  const judgeAt = (at: number): JudgedMoment | Refusal => {
    const turn = callerTurnAt(recording, turns, at, label.expect);
    return isRefusal(turn) ? turn : judgeTurn(recording, turns, turn, label, live);
  };
  if (label.at !== undefined) return gather([judgeAt(label.at)]);
  if (label.expect === 'respond') return judgeAnswers(recording, turns, label, live);
  if (!live) return judgeFoundMoments(recording, turns, label);
  const isAsked = ({ expect }: Pick<Label, 'expect'>): boolean => expect === label.expect;
  const outcomes = [...live.cues.filter(isAsked).map(({ at }) => judgeAt(at)), ...live.missed.filter(isAsked)];
  return outcomes.length > 0 ? gather(outcomes) : refused(REFUSALS.notScripted(label.expect === 'yield'));
}

/** Moments that were asked for are never left out. */
function gather(outcomes: readonly (JudgedMoment | Refusal)[]): Judged {
  return { moments: outcomes.filter(isJudged), leftOut: [], doubt: outcomes.find(isRefusal) };
}

/** A turn after which the caller did not wait is skipped. One whose answer is hidden by noise stands in the way of a pass. */
function judgeAnswers(recording: Recording, turns: Turns, label: ResolvedLabel, live: Live | undefined): Judged {
  const outcomes = turns.caller
    .map((turn) => judgeTurn(recording, turns, turn, label, live))
    .filter((outcome) => isJudged(outcome) || outcome.isUnclear);
  const cutShort =
    live && (refuseUnfinished(live) ?? refuseUnanswered(findWaits(recording, turns), label.within as number));
  const all = cutShort ? [cutShort, ...outcomes] : outcomes;
  if (all.length > 0) return gather(all);
  return refused((live && refuseLateness(live, { start: 0, end: recording.durationSec })) ?? REFUSALS.noResponse());
}

/** In a recording with no onset given, the length of each cut-in says which label it is for. */
function judgeFoundMoments(recording: Recording, turns: Turns, label: ResolvedLabel): Judged {
  const { minTurnSec } = recording.thresholds;
  const expectsYield = label.expect === 'yield';
  const found = findCutIns(recording, turns);
  const moments: JudgedMoment[] = [];
  const leftOut: LeftOut[] = [];
  let firstRefusal: Refusal | undefined;
  for (const { turn, expect } of found) {
    if (found.length > 1 && expect !== label.expect) {
      const kind = expect === 'yield' ? 'an interruption' : 'a backchannel';
      leftOut.push({
        onsetSec: turn.start,
        reason: `The caller speaks for ${seconds(lengthOf(turn))}, which is taken for ${kind}.`,
      });
      continue;
    }
    const outcome = judgeTurn(recording, turns, turn, label, undefined);
    if (isRefusal(outcome)) {
      firstRefusal ??= outcome;
      leftOut.push({ onsetSec: turn.start, reason: outcome.reason });
    } else {
      moments.push(outcome);
    }
  }
  if (moments.length > 0) return { moments, leftOut };
  const onsets = found.map(({ turn }) => turn.start);
  const none = found.length === 0 ? REFUSALS.noMoment() : REFUSALS.noMomentOfKind(expectsYield, onsets, minTurnSec);
  return { moments, leftOut, doubt: firstRefusal ?? none };
}

/** Judges one turn of the caller's by the audio and, in a live call, by what the line showed. */
export function judgeTurn(
  recording: Recording,
  turns: Turns,
  turn: Turn,
  label: ResolvedLabel,
  live: Live | undefined,
): JudgedMoment | Refusal {
  const { yieldFirst, ...answer } = label;
  if (yieldFirst) {
    const stop = judgeTurn(recording, turns, turn, resolveLabel({ ...yieldFirst, expect: 'yield' }), live);
    return joinStopAndAnswer(stop, judgeTurn(recording, turns, turn, answer, live));
  }
  const outcome =
    label.expect === 'respond'
      ? judgeAnswer(
          recording,
          turns,
          turn,
          isPausedTurn(live, turn) ? { ...label, maxTalkOver: 0 } : label,
          live !== undefined,
        )
      : judgeCutIn(recording, turns, turn, label, live);
  if (!live) return outcome;
  const [span, marginSec] = isRefusal(outcome)
    ? [{ start: turn.start, end: turn.end + recording.thresholds.afterTurnSec }, null]
    : [findDecisiveSpan(outcome), outcome.marginSec];
  // An answer that came late was late, whatever became of it then.
  const isSlow = !isRefusal(outcome) && outcome.faults.includes('slow-response');
  const watched = { start: span.start, end: span.end + recording.thresholds.minStopSec };
  const lineDoubt =
    refuseLateness(live, span, marginSec) ??
    (isSlow ? undefined : (refuseHoldOrBurst(live, watched) ?? refuseReturnedVoice(live, watched))) ??
    refuseLoss(live, { ...span, marginSec });
  const agentTurn = cueAt(live, turn.start, recording.thresholds)?.turn;
  return lineDoubt ?? (isRefusal(outcome) ? outcome : { ...outcome, agentTurn });
}

/** Whether the script put a pause in this turn, which the agent must not speak into. */
const isPausedTurn = (live: Live | undefined, { start, end }: Turn): boolean =>
  live?.cues.some(({ at, until }) => until !== undefined && at < end && until > start) ?? false;

function judgeCutIn(
  recording: Recording,
  turns: Turns,
  turn: Turn,
  label: ResolvedLabel,
  live: Live | undefined,
): JudgedMoment | Refusal {
  const { thresholds } = recording;
  const moment = measureMoment(recording, turns, turn);
  const judged = isRefusal(moment) ? moment : judgeStop(recording, moment, label);
  if (isRefusal(judged)) return judged;
  const cue = cueAt(live, turn.start, thresholds);
  // Audio that is lost at a stop hides whether the voice broke off or faded out, however early the stop is.
  const stop = { ...findDecisiveSpan(judged), marginSec: 0, silenceSec: thresholds.minStopSec };
  const doubt =
    (live && findPacketDoubt(live, { expect: label.expect, bufferedSec: cue?.bufferedSec ?? 0 }, judged, thresholds)) ??
    (live && judged.didYield ? refuseLoss(live, stop) : undefined) ??
    findAudioDoubt(recording, judged, label, wasCleared(live, judged, thresholds));
  return doubt ?? (live && cue ? weighCue(recording, live, { ...cue, expect: label.expect }, judged) : judged);
}
