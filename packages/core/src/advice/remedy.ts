import type { Adjustment } from './setting.js';

export type Goal = 'stop-sooner' | 'hold-longer' | 'ignore-echo' | 'answer-sooner' | 'wait-longer';

/** How one stack reaches a goal. */
export interface Remedy {
  /** Any one may be enough. The likeliest is first. */
  readonly settings: readonly [Adjustment, ...Adjustment[]];
  /** What no setting covers, as a clause that follows them. */
  readonly besides?: string;
}

export type Remedies = Readonly<Record<Goal, Remedy>>;
