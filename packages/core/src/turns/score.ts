import { rounded, seconds } from '@hotato/base';
import { type Advice, adviseOn } from '../advice/advice.js';
import { type Call, recordingOf } from '../call/call.js';
import type { Live } from '../call/live.js';
import type { Recording } from '../call/recording.js';
import { HOP_SEC } from '../levels/levels.js';
import { lengthOf } from '../speech/spans.js';
import { judgeAnswer } from './answer.js';
import { doubtOf } from './audio-doubts.js';
import { findCutIns } from './cut-ins.js';
import type { Turn } from './floor.js';
import { type Label, type ResolvedLabel, resolveLabel } from './label.js';
import { checkCue, cueAt, refuseLateness, refuseUnfinished } from './live-doubts.js';
import { measureMoment } from './moment.js';
import { callerTurnAt } from './onset.js';
import { REFUSALS, type Refusal } from './refusal.js';
import { findWaits, refuseUnanswered } from './responses.js';
import { type Turns, turnsOf } from './turns.js';
import { type JudgedMoment, judge } from './verdict.js';
import { warningsOf } from './warnings.js';

/** The agent's own audio on the caller's channel. */
export interface Echo {
  readonly coherence: number;
  readonly lagSec: number;
  readonly suspected: boolean;
}

/** A moment that was found but decides nothing. */
export interface LeftOut {
  readonly onsetSec: number;
  readonly reason: string;
}

interface Findings {
  readonly label: ResolvedLabel;
  /** Every moment that was judged, in order of time. */
  readonly moments: readonly JudgedMoment[];
  readonly leftOut: readonly LeftOut[];
  readonly echo: Echo;
  readonly warnings: readonly string[];
}

export interface Verdict extends Findings {
  readonly status: 'pass' | 'fail';
  readonly passed: boolean;
  /** The moment that decides: the first to fail, or else the one that passed most narrowly. */
  readonly moment: JudgedMoment;
  /** What to try, when it failed. */
  readonly advice: Advice | null;
}

export interface NotScorable extends Findings, Refusal {
  readonly status: 'not-scorable';
  readonly passed: false;
}

export type Score = Verdict | NotScorable;

export interface ScoreOptions {
  /** Refuse a verdict on a yield that the agent's own echo may have caused. */
  readonly echoGate?: boolean;
}

interface Judged {
  readonly moments: readonly JudgedMoment[];
  readonly leftOut: readonly LeftOut[];
  /** Set when there is no verdict. */
  readonly refusal?: Refusal;
}

export const isRefusal = (outcome: object): outcome is Refusal => 'nextStep' in outcome;

const isJudged = (outcome: JudgedMoment | Refusal): outcome is JudgedMoment => !isRefusal(outcome);

/** Judges a call by a label, and returns the plain result. */
export function scoreCall(call: Call, given: Label, { echoGate = false }: ScoreOptions = {}): Score {
  const recording = recordingOf(call);
  const label = resolveLabel(given);
  const turns = turnsOf(recording);
  const { moments, leftOut, refusal } = judgeMoments(recording, turns, label, call.live);
  const echo = echoOf(recording);
  const findings = { label, moments, leftOut, echo, warnings: call.live ? [] : warningsOf(recording, turns, label) };
  const refuse = (why: Refusal): NotScorable => ({ status: 'not-scorable', passed: false, ...why, ...findings });
  if (refusal) return refuse(refusal);

  const moment = moments.find(({ passed }) => !passed) ?? narrowest(moments);
  const spoilt = call.live && refuseLateness(call.live, moment.marginSec);
  if (spoilt) return refuse(spoilt);
  if (echoGate && echo.suspected && label.expect === 'yield' && moment.didYield) return refuse(REFUSALS.echoGate());
  const [fault] = moment.faults;
  const advice = fault ? adviseOn(fault === 'false-stop' && echo.suspected ? 'echo' : fault, call.stack) : null;
  return { status: moment.passed ? 'pass' : 'fail', passed: moment.passed, moment, advice, ...findings };
}

/**
 * Judges a call that nobody has labelled: one score for its interruptions, one for its backchannels and one for its
 * answers, where it has any. A call with none of them gets one score, which says why.
 */
export function scoreAsFound(call: Call): Score[] {
  const found = new Set(findCutIns(recordingOf(call)).map(({ expect }) => expect));
  const cutIns = (['yield', 'hold'] as const).flatMap((expect) =>
    found.has(expect) ? scoreCall(call, { expect }) : [],
  );
  const answers = scoreCall(call, { expect: 'respond' });
  return answers.status === 'not-scorable' && cutIns.length > 0 ? cutIns : [...cutIns, answers];
}

function judgeMoments(recording: Recording, turns: Turns, label: ResolvedLabel, live: Live | undefined): Judged {
  const refused = (refusal: Refusal): Judged => ({ moments: [], leftOut: [], refusal });
  const spoilt = live && refuseLateness(live, null);
  if (spoilt) return refused(spoilt);
  if (recording.speech.isOneMix) return refused(REFUSALS.oneMix());
  const judgeAt = (at: number): JudgedMoment | Refusal => {
    const turn = callerTurnAt(recording, turns, at, label.expect);
    const outcome = isRefusal(turn) ? turn : judgeTurn(recording, turns, turn, label);
    const cue = cueAt(live, at, recording.thresholds);
    if (!live || !cue || label.expect === 'respond' || isRefusal(outcome)) return outcome;
    return checkCue(live, { ...cue, expect: label.expect }, outcome, recording.thresholds);
  };
  if (label.at !== undefined) return together([judgeAt(label.at)]);
  if (label.expect === 'respond') {
    const moments = turns.caller.map((turn) => judgeAnswer(recording, turns, turn, label)).filter(isJudged);
    if (moments.length === 0) return refused(REFUSALS.noResponse());
    const doubt = live && (refuseUnfinished(live) ?? refuseUnanswered(findWaits(recording, turns)));
    return together(doubt ? [...moments, doubt] : moments);
  }
  if (!live) return judgeFoundMoments(recording, turns, label);
  const isAsked = ({ expect }: Pick<Label, 'expect'>): boolean => expect === label.expect;
  const outcomes = [...live.cues.filter(isAsked).map(({ at }) => judgeAt(at)), ...live.missed.filter(isAsked)];
  return outcomes.length > 0 ? together(outcomes) : refused(REFUSALS.notScripted(label.expect === 'yield'));
}

/** Moments that were asked for are never left out: one with no answer stands in the way of a pass, but not of a failure. */
function together(outcomes: readonly (JudgedMoment | Refusal)[]): Judged {
  const moments = outcomes.filter(isJudged);
  const refusal = moments.some(({ passed }) => !passed) ? undefined : outcomes.find(isRefusal);
  return { moments, leftOut: [], refusal: refusal && { reason: refusal.reason, nextStep: refusal.nextStep } };
}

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
    const outcome = judgeTurn(recording, turns, turn, label);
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
  return { moments, leftOut, refusal: firstRefusal ?? none };
}

export function judgeTurn(
  recording: Recording,
  turns: Turns,
  turn: Turn,
  label: ResolvedLabel,
): JudgedMoment | Refusal {
  if (label.expect === 'respond') return judgeAnswer(recording, turns, turn, label);
  const moment = measureMoment(recording, turns, turn);
  const judged = isRefusal(moment) ? moment : judge(recording, moment, label);
  return isRefusal(judged) ? judged : (doubtOf(recording, judged, label) ?? judged);
}

function narrowest(moments: readonly JudgedMoment[]): JudgedMoment {
  return moments.reduce((best, next) => ((next.marginSec ?? Infinity) < (best.marginSec ?? Infinity) ? next : best));
}

export function echoOf({ speech }: Recording): Echo {
  const { coherence, lagFrames, copy } = speech.caller.leak;
  return { coherence: rounded(coherence), lagSec: rounded(lagFrames * HOP_SEC), suspected: copy !== undefined };
}
