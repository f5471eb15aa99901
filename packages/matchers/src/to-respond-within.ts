import { BOUND, checkOptions, checkValue, numberBetween, scoreResponses, TIME, timelineOf } from '@hotato/core';
import { explainResponses, paragraphs } from '@hotato/report';
import { noteFinding } from './findings.js';
import { callOf, hintOf, type MatcherContext, type MatcherResult, notScorable, refuseExtra } from './matcher.js';

export interface ResponseOptions {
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
): MatcherResult {
  refuseExtra('toRespondWithin', extra, 'toRespondWithin(seconds, { percentile })');
  checkValue('The bound of toRespondWithin()', withinSec, BOUND);
  // 0.95 is meant as the 95th percentile, but would judge nearly the fastest answer.
  checkOptions('toRespondWithin()', options ?? {}, { percentile: numberBetween(1, 100), at: TIME });
  const call = callOf('toRespondWithin', received);
  const hint = hintOf(this, 'toRespondWithin', [withinSec, options]);
  const bound = { withinSec, percentile: options?.percentile ?? 100, at: options?.at };
  const score = scoreResponses(call, bound);
  noteFinding({ call, responses: score, bound });
  if (score.status === 'not-scorable') throw notScorable(hint, score);
  return {
    pass: score.status === 'pass',
    message: () => paragraphs(hint, explainResponses(score, bound, timelineOf(call))),
  };
}
