import { BOUND, checkOptions, checkValue, numberBetween, PASS_RATE, TIME } from '@hotato/base';
import { scoreResponses } from '@hotato/core';
import { fromWaits } from '@hotato/findings';
import { matchEach } from './match-each.js';
import {
  type Matched,
  type MatcherContext,
  type PassRateOptions,
  refuseExtra,
  requireSubjects,
  writeHint,
} from './matcher.js';

/** Which wait `toRespondWithin` judges. */
export interface ResponseOptions extends PassRateOptions {
  /** Which of the call's waits to judge, from 1 to 100. The default is 100, the longest. */
  readonly percentile?: number;
  /** Judge only the answer to the caller's turn at this time, in seconds. */
  readonly at?: number;
}

export function toRespondWithin(
  this: MatcherContext,
  received: unknown,
  withinSec: number,
  options?: ResponseOptions,
  ...extra: unknown[]
): Matched {
  refuseExtra('toRespondWithin', extra, 'toRespondWithin(seconds, { percentile })');
  checkValue('The bound of toRespondWithin()', withinSec, BOUND);
  // 0.95 is meant as the 95th percentile, but would judge nearly the fastest answer.
  checkOptions('toRespondWithin()', options ?? {}, {
    percentile: numberBetween(1, 100),
    at: TIME,
    passRate: PASS_RATE,
  });
  const hint = writeHint(this, 'toRespondWithin', [withinSec, options]);
  const bound = { withinSec, percentile: options?.percentile ?? 100, at: options?.at };
  return matchEach(hint, requireSubjects('toRespondWithin', received), options?.passRate, (call) =>
    fromWaits(call, scoreResponses(call, bound), bound),
  );
}
