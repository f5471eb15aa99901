import type { KindFields } from '../kinds/index.js';

export const DIMENSIONS = ['outcome', 'policy', 'conversation', 'speech', 'reliability'] as const;
export type Dimension = (typeof DIMENSIONS)[number];

export const INCONCLUSIVE_POLICIES = ['report', 'fail', 'refuse'] as const;
/** What missing evidence does: `report` lets it through, `fail` exits 1, and `refuse` exits 2. */
export type InconclusivePolicy = (typeof INCONCLUSIVE_POLICIES)[number];

/** Keys that hotato leaves to the user. */
export interface Notes {
  readonly description?: string;
  readonly [extension: `x-${string}`]: unknown;
}

/** schema/assertions.schema.json */
export type Assertion = KindFields &
  Notes & {
    readonly id: string;
    readonly dimension?: Dimension;
    /** Ids that must have passed, or else this one is skipped. */
    readonly when?: string | readonly string[];
  };
