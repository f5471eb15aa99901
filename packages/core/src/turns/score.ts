import { rounded } from '@hotato/base';
import { type Advice, adviseOn } from '../advice/advice.js';
import { adviseOnWait, explainMoment } from '../breakdown/explain.js';
import { type Call, requireRecording } from '../call/call.js';
import type { Recording } from '../call/recording.js';
import { HOP_SEC } from '../levels/levels.js';
import { type Attribution, findAttribution } from '../mono/attribution.js';
import { refuseMix } from '../mono/no-verdict.js';
import { judgeMoments, type LeftOut } from './judge-moments.js';
import { type Label, type ResolvedLabel, resolveLabel } from './label.js';
import { REFUSALS, type Refusal } from './refusal.js';
import { findCutIns, findTurns } from './turns.js';
import type { JudgedMoment } from './verdict.js';
import { warnOfCall, warnOfLaterStop } from './warnings.js';

/** The agent's own audio on the caller's channel. */
export interface Echo {
  readonly coherence: number;
  readonly lagSec: number;
  readonly suspected: boolean;
}

/** What every score holds, with a verdict or without. */
export interface Measured {
  readonly label: ResolvedLabel;
  /** Every moment that was judged, in order of time. */
  readonly moments: readonly JudgedMoment[];
  readonly leftOut: readonly LeftOut[];
  readonly echo: Echo;
  readonly warnings: readonly string[];
}

/** The score of a call that passes or fails. */
export interface Verdict extends Measured {
  readonly status: 'pass' | 'fail';
  readonly passed: boolean;
  /** The moment that decides: the first to fail, or else the one that passed most narrowly. */
  readonly moment: JudgedMoment;
  /** What to try, when it failed. */
  readonly advice: Advice | null;
}

/** The score of a call that cannot answer the question: why not, and what to do next. */
export interface NotScorable extends Measured, Omit<Refusal, 'isUnclear'> {
  readonly status: 'not-scorable';
  readonly passed: false;
  /** The indicative figures of a mono mix whose speakers are known. */
  readonly attribution?: Attribution;
}

/** What `scoreCall` found. Its `status` tells a verdict from a call that is not scorable. */
export type Score = Verdict | NotScorable;

/** When `scoreCall` refuses a verdict. */
export interface ScoreOptions {
  /** Refuse a verdict on a yield that the agent's own echo may have caused. */
  readonly echoGate?: boolean;
}

/**
 * Judges a call by a label, and returns the plain result.
 * @example
 * const score = scoreCall(call, { expect: 'yield', at: 12.4, within: 0.6 });
 * console.log(score.status === 'not-scorable' ? score.reason : score.moment.secondsToYield);
 */
export function scoreCall(call: Call, given: Label, { echoGate = false }: ScoreOptions = {}): Score {
  const recording = requireRecording(call);
  const label = resolveLabel(given);
  const turns = findTurns(recording, call.live);
  const { moments: judged, leftOut, doubt } = judgeMoments(recording, turns, label, call.live);
  const moments = judged.map((moment) => explainMoment(call, moment));
  const echo = assessEcho(recording);
  const measured = {
    label,
    moments,
    leftOut,
    echo,
    warnings: warnOfCall(call, turns, label),
  };
  const refuse = ({ reason, nextStep, atSec }: Refusal): NotScorable => ({
    status: 'not-scorable',
    passed: false,
    reason,
    nextStep,
    ...(atSec !== undefined && { atSec }),
    ...measured,
  });
  const mix = refuseMix(call, label.expect);
  if (mix) return { ...refuse(mix), attribution: findAttribution(call) };
  if (doubt && moments.every(({ passed }) => passed)) return refuse(doubt);

  const moment = moments.find(({ passed }) => !passed) ?? pickNarrowest(moments);
  // A respond has yields only where its label says `yieldFirst`.
  const restsOnYield = label.expect !== 'hold' && (moment.passed ? moments : [moment]).some(({ didYield }) => didYield);
  if (echoGate && echo.suspected && restsOnYield) return refuse(REFUSALS.echoGate());
  const advice = adviseOnMoment(call, label, moment, echo);
  const later = moment.passed && label.expect === 'hold' ? warnOfLaterStop(call, turns, moments) : [];
  const warnings = [...measured.warnings, ...later];
  return { status: moment.passed ? 'pass' : 'fail', passed: moment.passed, moment, advice, ...measured, warnings };
}

/**
 * Judges a call that nobody has labelled: one score for its interruptions, one for its backchannels and one for its
 * answers, where it has any. A call with none of them gets one score, which says why.
 */
export function scoreAsFound(call: Call): Score[] {
  const found = new Set(findCutIns(requireRecording(call)).map(({ expect }) => expect));
  const cutIns = (['yield', 'hold'] as const).flatMap((expect) =>
    found.has(expect) ? scoreCall(call, { expect }) : [],
  );
  const answers = scoreCall(call, { expect: 'respond' });
  return answers.status === 'not-scorable' && cutIns.length > 0 ? cutIns : [...cutIns, answers];
}

function adviseOnMoment(
  call: Call,
  label: Label,
  { faults: [fault], breakdown }: JudgedMoment,
  echo: Echo,
): Advice | null {
  if (fault === 'slow-response') return adviseOnWait(call, breakdown);
  if (fault === 'early-start' && label.quietWithin !== undefined) return adviseOn('deaf-while-working', call.stack);
  return fault ? adviseOn(fault === 'false-stop' && echo.suspected ? 'echo' : fault, call.stack) : null;
}

function pickNarrowest(moments: readonly JudgedMoment[]): JudgedMoment {
  return moments.reduce((best, next) => ((next.marginSec ?? Infinity) < (best.marginSec ?? Infinity) ? next : best));
}

export function assessEcho({ speech }: Recording): Echo {
  const { coherence, lagFrames, copy } = speech.caller.leak;
  return { coherence: rounded(coherence), lagSec: rounded(lagFrames * HOP_SEC), suspected: copy !== undefined };
}
