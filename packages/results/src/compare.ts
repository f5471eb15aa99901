import { rounded } from '@hotato/core';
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
  /** They do not pass, and did not fail in the same way in the base. An added check may be one of them. */
  readonly newlyFailing: readonly Check[];
  readonly stillFailing: readonly Check[];
  readonly fixed: readonly Check[];
  readonly added: readonly Check[];
  /** As they were in the base. */
  readonly removed: readonly Check[];
  /** By key, for each check that is in both. */
  readonly movements: ReadonlyMap<string, readonly Movement[]>;
}

/** A change that makes the set of contracts easier to pass. */
export interface ContractChange {
  readonly id: string;
  readonly file: string;
  readonly kind: 'deleted' | 'relabelled' | 'loosened';
  readonly detail: string;
}

export function compareChecks(head: readonly Check[], base: readonly Check[]): Comparison {
  const before = new Map(mergeChecks(base).map((check) => [check.key, check]));
  const keys = new Set(head.map(({ key }) => key));
  const failing = head.filter(({ status }) => status !== 'pass');
  // A run that broke may hide any number of new failures, even if the base's run broke too.
  const isKnown = ({ key, status, source }: Check): boolean =>
    before.get(key)?.status === status && !(source === 'runner' && status === 'inconclusive');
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

function movementsOf(now: Check, earlier: Check): Movement[] {
  return now.measurements.flatMap(({ name, value: after }) => {
    const before = earlier.measurements.find((each) => each.name === name)?.value;
    if (before === undefined) return [];
    return { name, before, after, changeSec: before === null || after === null ? null : rounded(after - before) };
  });
}
