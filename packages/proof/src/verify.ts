import { brokenCheck, type Check } from '@hotato/results';
import { CHANGES, type Change, type Pair, pairUp, statusOf } from './pair.js';
import type { Side } from './side.js';
import { findTrade, type Trade, warnOfBlindSpots } from './trade.js';
import { checkOf, type Trial } from './trial.js';
import { type Verdict, verdictOn } from './verdict.js';
import { warningsOf } from './warnings.js';

export interface Verified extends Verdict {
  readonly before: Side;
  readonly after: Side;
  /** Worst first. */
  readonly pairs: readonly Pair[];
  readonly counts: Readonly<Record<Change, number>>;
  readonly trade?: Trade;
  /** Set if the two sides are the same evidence. */
  readonly doubt?: string;
  readonly warnings: readonly string[];
  readonly checks: readonly Check[];
}

const ALL_SAME =
  'Both sides hold the same evidence, so they say nothing about a change. Record or replay the calls again with the changed agent.';

/** It passes only if every check is on both sides, has a verdict on both, and passes after. */
export function verifyChange(before: Side, after: Side): Verified {
  const byKey = ({ trials }: Side): Map<string, Trial> => new Map(trials.map((trial) => [trial.key, trial]));
  const [earlier, later] = [byKey(before), byKey(after)];
  const pairs = [...new Set([...earlier.keys(), ...later.keys()])]
    .map((key) => pairUp(earlier.get(key), later.get(key)))
    .filter((pair) => !isLoneIncidental(pair))
    .sort((one, other) => CHANGES.indexOf(one.change) - CHANGES.indexOf(other.change));
  const doubt =
    pairs.some(({ isSame }) => isSame) && pairs.every(({ isSame }) => isSame !== false) ? ALL_SAME : undefined;
  const checks = [...pairs.map(checkOfPair), ...(doubt ? [brokenCheck('hotato verify', doubt)] : [])];
  const count = (wanted: Change): number => pairs.filter(({ change }) => change === wanted).length;
  return {
    ...verdictOn(checks),
    before,
    after,
    pairs,
    counts: Object.fromEntries(CHANGES.map((change) => [change, count(change)])) as Record<Change, number>,
    trade: findTrade(pairs),
    doubt,
    warnings: doubt ? [] : [...warningsOf(pairs), ...warnOfBlindSpots(pairs)],
    checks,
  };
}

function isLoneIncidental({ change, before, after }: Pair): boolean {
  const lone = (before ?? after) as Trial;
  return change === 'unpaired' && lone.isIncidental === true && lone.status === 'pass';
}

export function checkOfPair(pair: Pair): Check {
  const check = checkOf((pair.after ?? pair.before) as Trial);
  const status = statusOf(pair);
  const reasons = [...(pair.doubt ? [pair.doubt] : []), ...(status === 'inconclusive' ? [] : check.reasons)];
  const absent = pair.after ? {} : { measurements: [], timeline: undefined, advice: undefined };
  return { ...check, ...absent, key: `change:${check.key}`, status, reasons };
}
