import type { Tally } from '@hotato/base';
import type { Dimension } from '@hotato/schema';
import { type AssertionResult, tallyResults } from '../assertions/run.js';

const DIMENSIONS: readonly Dimension[] = ['outcome', 'policy', 'conversation', 'speech', 'reliability'];

/** Counts in each dimension, never blended. Assertions that name none are `ungrouped`. */
export type Scorecard = Readonly<
  Partial<Record<Dimension | 'ungrouped', Tally['counts'] & { readonly ids: readonly string[] }>>
>;

export function toScorecard(results: readonly AssertionResult[]): Scorecard {
  const names = results.some(({ dimension }) => !dimension) ? [...DIMENSIONS, 'ungrouped'] : DIMENSIONS;
  return Object.fromEntries(
    names.map((name) => {
      const group = results.filter(({ dimension = 'ungrouped' }) => dimension === name);
      return [name, { ...tallyResults(group).counts, ids: [...new Set(group.map(({ id }) => id))] }];
    }),
  );
}
