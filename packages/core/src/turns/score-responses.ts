import { percentile, rounded } from '@hotato/base';
import { type Advice, adviseOn } from '../advice/advice.js';
import { adviseOnWait, explainMoment } from '../breakdown/explain.js';
import { type Call, requireRecording } from '../call/call.js';
import { refuseMix } from '../mono/no-verdict.js';
import { judgeMoments } from './judge-moments.js';
import { resolveLabel } from './label.js';
import type { Refusal } from './refusal.js';
import type { Wait } from './responses.js';
import { findTurns } from './turns.js';
import type { JudgedMoment } from './verdict.js';
import { warnOfCall } from './warnings.js';

export interface ResponseBound {
  readonly withinSec: number;
  readonly percentile: number;
  /** Judge only the caller's turn at this time. */
  readonly at?: number;
}

export interface ResponseVerdict {
  readonly status: 'pass' | 'fail';
  /** The wait at the percentile. */
  readonly gapSec: number;
  readonly waits: readonly Pick<Wait, 'callerTurn' | 'waitedSec'>[];
  readonly longest: JudgedMoment;
  /** A scripted pause in the caller's turn that the agent spoke into. It fails whatever the waits. */
  readonly cutIn?: JudgedMoment;
  readonly advice: Advice | null;
  readonly warnings: readonly string[];
}

export type ResponseScore =
  ResponseVerdict | (Refusal & { readonly status: 'not-scorable'; readonly warnings: readonly string[] });

const measureWait = ({ windowEndSec, callerTurnEndSec }: JudgedMoment): number =>
  rounded(windowEndSec - callerTurnEndSec);

/** Judges the moments of a `respond` label by a percentile of their waits. At 100 its status is that of `scoreCall`. */
export function scoreResponses(call: Call, { withinSec, percentile: rank, at }: ResponseBound): ResponseScore {
  const recording = requireRecording(call);
  const turns = findTurns(recording, call.live);
  const warnings = warnOfCall(call, turns, {});
  const label = resolveLabel({ expect: 'respond', within: withinSec, at });
  const { moments, doubt } = judgeMoments(recording, turns, label, call.live);
  const refuse = (why: Refusal): ResponseScore => ({ status: 'not-scorable', ...why, warnings });
  if (moments.length === 0) return refuse(refuseMix(call, 'respond') ?? (doubt as Refusal));

  // Starting over the caller is no quick answer, so it must not bring a percentile down.
  const waited = moments.filter((moment) => !moment.prematureStartSec || measureWait(moment) > 0);
  const waits = waited.length > 0 ? waited : moments;
  const gapSec = rounded(percentile(waits.map(measureWait), rank) as number);
  const cutIn = moments.find(({ faults }) => faults.includes('early-start'));
  const passed = gapSec <= withinSec && !cutIn;
  if (passed && doubt) return refuse(doubt);
  const longest = explainMoment(
    call,
    waits.reduce((worst, next) => (measureWait(next) > measureWait(worst) ? next : worst)),
  );
  const advice = cutIn ? adviseOn('early-start', call.stack) : adviseOnWait(call, longest.breakdown);
  return {
    status: passed ? 'pass' : 'fail',
    gapSec,
    waits: waits.map((moment) => ({
      callerTurn: { start: moment.onsetSec, end: moment.callerTurnEndSec },
      waitedSec: measureWait(moment),
    })),
    longest,
    cutIn,
    advice: passed ? null : advice,
    warnings,
  };
}
