import { DIMENSIONS, type Dimension } from '../assertions/assertion.js';
import type { AssertionResult } from '../assertions/run.js';

export interface Tally {
  readonly pass: number;
  readonly fail: number;
  readonly inconclusive: number;
}

/** Counts in each dimension, never blended. Assertions that name none are `ungrouped`. */
export type Scorecard = Readonly<Partial<Record<Dimension | 'ungrouped', Tally & { readonly ids: readonly string[] }>>>;

export function tallyOf(results: readonly { readonly status: string }[]): Tally {
  const count = (wanted: string): number => results.filter(({ status }) => status === wanted).length;
  return { pass: count('PASS'), fail: count('FAIL'), inconclusive: count('INCONCLUSIVE') };
}

export function scorecardOf(results: readonly AssertionResult[]): Scorecard {
  const names = results.some(({ dimension }) => !dimension) ? [...DIMENSIONS, 'ungrouped'] : DIMENSIONS;
  return Object.fromEntries(
    names.map((name) => {
      const group = results.filter(({ dimension = 'ungrouped' }) => dimension === name);
      return [name, { ...tallyOf(group), ids: [...new Set(group.map(({ id }) => id))] }];
    }),
  );
}
