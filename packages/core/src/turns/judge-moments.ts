import { seconds } from '@hotato/base';
import type { Live } from '../call/live.js';
import type { Recording } from '../call/recording.js';
import { lengthOf } from '../speech/spans.js';
import { findHiddenCutIn } from './audio-doubts.js';
import { judgeTurn } from './judge-turn.js';
import type { Label, ResolvedLabel } from './label.js';
import { refuseLateness } from './lateness.js';
import { refuseUnfinished } from './line-evidence.js';
import { callerTurnAt } from './onset.js';
import { isRefusal, REFUSALS, type Refusal } from './refusal.js';
import { findWaits, refuseUnanswered } from './responses.js';
import { findCutIns, type Turns } from './turns.js';
import type { JudgedMoment } from './verdict.js';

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
  const judged = judgeAskedMoments(recording, turns, label, live);
  return recording.hidesFailure ? { ...judged, doubt: judged.doubt ?? REFUSALS.hidesFailure() } : judged;
}

function judgeAskedMoments(recording: Recording, turns: Turns, label: ResolvedLabel, live: Live | undefined): Judged {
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
  const refusals: Refusal[] = [];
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
      refusals.push(outcome);
      leftOut.push({ onsetSec: turn.start, reason: outcome.reason });
    } else {
      moments.push(outcome);
    }
  }
  // Where noise hides what the agent did, it may have failed.
  if (moments.length > 0) {
    const doubt = refusals.find(({ isUnclear }) => isUnclear) ?? findHiddenCutIn(recording, turns, label.expect);
    return { moments, leftOut, doubt };
  }
  const onsets = found.map(({ turn }) => turn.start);
  const none = found.length === 0 ? REFUSALS.noMoment() : REFUSALS.noMomentOfKind(expectsYield, onsets, minTurnSec);
  return { moments, leftOut, doubt: refusals[0] ?? none };
}
