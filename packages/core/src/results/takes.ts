import { type Reliability, reliabilityOf, type Status, spreadOf, type Tally, tally } from '@hotato/base';
import type { Score } from '../turns/score.js';

/** How one take went, of a question that is asked several times. */
export interface TakeOutcome {
  readonly status: Status;
  /** The time that was measured, if there is one. */
  readonly seconds: number | null;
}

/** The verdict on several takes. */
export interface Takes extends Tally {
  /** A take with no verdict counts as one that did not pass. */
  readonly reliability: Reliability;
  readonly passRate: number;
  /** Over the takes in which a time was measured. */
  readonly p50Sec: number | null;
  readonly p95Sec: number | null;
  /** The index of the take to show: the first with this status, or of passes the slowest. */
  readonly deciding: number;
}

/** `takes` is not empty. */
export function summariseTakes(takes: readonly TakeOutcome[], passRate = 1): Takes {
  const { status, counts } = tally(takes, passRate);
  const { p50, p95 } = spreadOf(takes.flatMap(({ seconds }) => seconds ?? []));
  const shown = takes
    .filter((take) => take.status === status)
    .reduce((kept, next) => (status === 'pass' && (next.seconds ?? 0) > (kept.seconds ?? 0) ? next : kept));
  return {
    status,
    counts,
    reliability: reliabilityOf(takes.map((take) => take.status === 'pass')) as Reliability,
    passRate,
    p50Sec: p50,
    p95Sec: p95,
    deciding: takes.indexOf(shown),
  };
}

export function toTakeOutcome(score: Score): TakeOutcome {
  if (score.status === 'not-scorable') return { status: 'inconclusive', seconds: null };
  const { responseGapSec, secondsToYield } = score.moment;
  return { status: score.status, seconds: score.label.expect === 'respond' ? responseGapSec : secondsToYield };
}
