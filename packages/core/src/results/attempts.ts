import { type Reliability, reliabilityOf, spreadOf } from '@hotato/base';
import type { Score } from '../turns/score.js';

/** One try at a question that is asked several times. */
export interface Attempt {
  readonly status: 'pass' | 'fail' | 'not-scorable';
  /** The time that was measured, if there is one. */
  readonly seconds: number | null;
}

/** The verdict on several tries. */
export interface Tally {
  readonly status: Attempt['status'];
  /** A try with no verdict counts as one that did not pass. */
  readonly reliability: Reliability;
  readonly passRate: number;
  readonly notScorable: number;
  /** Over the tries in which a time was measured. */
  readonly p50Sec: number | null;
  readonly p95Sec: number | null;
  /** The index of the try to show: the first with this status, or of passes the slowest. */
  readonly deciding: number;
}

/** It fails only if the rate is missed however the tries with no verdict had gone. `attempts` is not empty. */
export function tallyAttempts(attempts: readonly Attempt[], passRate = 1): Tally {
  const count = (wanted: Attempt['status']): number => attempts.filter(({ status }) => status === wanted).length;
  const reaches = (passes: number): boolean => passes / attempts.length >= passRate;
  const notScorable = count('not-scorable');
  const status = reaches(count('pass')) ? 'pass' : reaches(count('pass') + notScorable) ? 'not-scorable' : 'fail';
  const { p50, p95 } = spreadOf(attempts.flatMap(({ seconds }) => seconds ?? []));
  const alike = attempts.filter((attempt) => attempt.status === status);
  const shown =
    status === 'pass'
      ? alike.reduce((slowest, next) => ((next.seconds ?? 0) > (slowest.seconds ?? 0) ? next : slowest))
      : alike[0];
  return {
    status,
    reliability: reliabilityOf(attempts.map((attempt) => attempt.status === 'pass')) as Reliability,
    passRate,
    notScorable,
    p50Sec: p50,
    p95Sec: p95,
    deciding: attempts.indexOf(shown as Attempt),
  };
}

export const attemptOf = (score: Score): Attempt => ({
  status: score.status,
  seconds:
    score.status === 'not-scorable'
      ? null
      : score.label.expect === 'respond'
        ? score.moment.responseGapSec
        : score.moment.secondsToYield,
});
