import { BOUND, checkOptions, orNull, PASS_RATE, TIME } from '@hotato/base';
import { judgeByLabel, matchEach } from './match-each.js';
import {
  type Matched,
  type MatcherContext,
  type PassRateOptions,
  refuseExtra,
  requireSubjects,
  writeHint,
} from './matcher.js';

/** Which moment `toYield` judges, and by which bounds. */
export interface YieldOptions extends PassRateOptions {
  /** When the caller cuts in, in seconds. Without it, every interruption that is found is judged. */
  readonly at?: number;
  /** How soon the agent must stop, in seconds. The default is 1; null leaves only the 3 s yield window. */
  readonly within?: number | null;
  /** How long both may speak at once, in seconds. */
  readonly maxTalkOver?: number | null;
}

export function toYield(this: MatcherContext, received: unknown, options?: YieldOptions, ...extra: unknown[]): Matched {
  refuseExtra('toYield', extra, 'toYield({ at, within, maxTalkOver })');
  checkOptions('toYield()', options ?? {}, {
    at: TIME,
    within: orNull(BOUND),
    maxTalkOver: orNull(BOUND),
    passRate: PASS_RATE,
  });
  const { passRate, ...bounds } = options ?? {};
  return matchEach(writeHint(this, 'toYield', [options]), requireSubjects('toYield', received), passRate, (call) =>
    judgeByLabel(call, { expect: 'yield', ...bounds }),
  );
}
