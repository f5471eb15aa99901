import { BOUND, checkOptions, orNull, TIME } from '@hotato/core';
import { callOf, hintOf, type MatcherContext, type MatcherResult, matchLabel, refuseExtra } from './matcher.js';

export interface YieldOptions {
  /** When the caller cuts in, in seconds. Without it, every interruption that is found is judged. */
  readonly at?: number;
  /** How soon the agent must stop, in seconds. The default is 1; null leaves only the 3 s yield window. */
  readonly within?: number | null;
  /** How long both may speak at once, in seconds. */
  readonly maxTalkOver?: number | null;
}

export function toYield(
  this: MatcherContext,
  received: unknown,
  options?: YieldOptions,
  ...extra: unknown[]
): MatcherResult {
  refuseExtra('toYield', extra, 'toYield({ at, within, maxTalkOver })');
  checkOptions('toYield()', options ?? {}, { at: TIME, within: orNull(BOUND), maxTalkOver: orNull(BOUND) });
  return matchLabel(hintOf(this, 'toYield', [options]), callOf('toYield', received), { expect: 'yield', ...options });
}
