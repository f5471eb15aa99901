import { rounded } from '@hotato/base';
import { type Check, type Measurement, mergeChecks } from './check.js';

/** One time, in the base and now. Null is a stop that never came. */
export interface Movement {
  readonly name: Measurement['name'];
  readonly before: number | null;
  readonly after: number | null;
  /** Null unless both are times. */
  readonly changeSec: number | null;
}

export interface Comparison {
  /** They do not pass, and the base does not prove the same failure. An added check may be one of them. */
  readonly newlyFailing: readonly Check[];
  readonly stillFailing: readonly Check[];
  readonly fixed: readonly Check[];
  readonly added: readonly Check[];
  /** As they were in the base. */
  readonly removed: readonly Check[];
  /** By key, for each check that is in both. */
  readonly movements: ReadonlyMap<string, readonly Movement[]>;
}

export function compareChecks(head: readonly Check[], base: readonly Check[]): Comparison {
  const before = new Map(mergeChecks(base).map((check) => [check.key, check]));
  const keys = new Set(head.map(({ key }) => key));
  const failing = head.filter(({ status }) => status !== 'pass');
  const isKnown = (check: Check): boolean => isSameFailure(check, before.get(check.key));
  return {
    newlyFailing: failing.filter((check) => !isKnown(check)),
    stillFailing: failing.filter(isKnown),
    fixed: head.filter(({ key, status }) => status === 'pass' && (before.get(key)?.status ?? 'pass') !== 'pass'),
    added: head.filter(({ key }) => !before.has(key)),
    removed: [...before.values()].filter(({ key }) => !keys.has(key)),
    movements: new Map(
      head.flatMap((check) => {
        const earlier = before.get(check.key);
        return earlier ? [[check.key, movementsOf(check, earlier)] as const] : [];
      }),
    ),
  };
}

/** A check with no verdict may hide any new failure, even if it had none in the base either. */
const isSameFailure = (now: Check, earlier: Check | undefined): boolean =>
  isProven(now) && isProven(earlier) && now.label?.expect === earlier?.label?.expect;

/** A contract that is tampered or cannot be scored fails with no measurement. */
const isProven = (check: Check | undefined): boolean =>
  check?.status === 'fail' && (check.source !== 'contract' || check.measurements.length > 0);

function movementsOf(now: Check, earlier: Check): Movement[] {
  return now.measurements.flatMap(({ name, value: after }) => {
    const before = earlier.measurements.find((each) => each.name === name)?.value;
    if (before === undefined) return [];
    return { name, before, after, changeSec: before === null || after === null ? null : rounded(after - before) };
  });
}
