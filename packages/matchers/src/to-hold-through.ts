import { checkOptions, TIME } from '@hotato/core';
import { callOf, hintOf, type MatcherContext, type MatcherResult, matchLabel, refuseExtra } from './matcher.js';

export interface HoldOptions {
  /** When the caller's sound begins, in seconds. Without it, every short sound that is found is judged. */
  readonly at?: number;
}

export function toHoldThrough(
  this: MatcherContext,
  received: unknown,
  moment?: number | HoldOptions,
  ...extra: unknown[]
): MatcherResult {
  refuseExtra('toHoldThrough', extra, 'one toHoldThrough(at) for each moment');
  const options = typeof moment === 'number' ? { at: moment } : (moment ?? {});
  checkOptions('toHoldThrough()', options, { at: TIME });
  return matchLabel(hintOf(this, 'toHoldThrough', [moment]), callOf('toHoldThrough', received), {
    expect: 'hold',
    ...options,
  });
}
