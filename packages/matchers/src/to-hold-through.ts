import { checkOptions, PASS_RATE, TIME } from '@hotato/base';
import { judgeByLabel, matchEach } from './match-each.js';
import {
  type Matched,
  type MatcherContext,
  type PassRateOptions,
  refuseExtra,
  requireSubjects,
  writeHint,
} from './matcher.js';

/** Which sound `toHoldThrough` judges. */
export interface HoldOptions extends PassRateOptions {
  /** When the caller's sound begins, in seconds. Without it, every short sound that is found is judged. */
  readonly at?: number;
}

export function toHoldThrough(
  this: MatcherContext,
  received: unknown,
  moment?: number | HoldOptions,
  ...extra: unknown[]
): Matched {
  refuseExtra('toHoldThrough', extra, 'one toHoldThrough(at) for each moment');
  const options: HoldOptions = typeof moment === 'number' ? { at: moment } : (moment ?? {});
  checkOptions('toHoldThrough()', options, { at: TIME, passRate: PASS_RATE });
  return matchEach(
    writeHint(this, 'toHoldThrough', [moment]),
    requireSubjects('toHoldThrough', received),
    options.passRate,
    (call) => judgeByLabel(call, { expect: 'hold', at: options.at }),
  );
}
