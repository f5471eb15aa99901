import { BOUND, checkOptions, checkValue, oneOf, orNull, TIME } from '../options.js';

export const EXPECTATIONS = ['yield', 'hold'] as const;
export type Expectation = (typeof EXPECTATIONS)[number];

/** What the agent should have done. Times are in seconds. */
export interface Label {
  /** `yield`: stop for the caller. `hold`: keep talking. */
  readonly expect: Expectation;
  /** When the caller cuts in. Without it, the moments are found. */
  readonly at?: number;
  /** How soon the agent must stop. The default is 1; null leaves only the yield window. */
  readonly within?: number | null;
  /** How long both may speak at once. */
  readonly maxTalkOver?: number | null;
}

/** A label with its defaults filled in. A hold has no bounds. */
export interface ResolvedLabel extends Label {
  readonly within: number | null;
  readonly maxTalkOver: number | null;
}

export const DEFAULT_WITHIN_SEC = 1;

export function resolveLabel(label: Label): ResolvedLabel {
  checkOptions('the label', label, {
    expect: oneOf(EXPECTATIONS),
    at: TIME,
    within: orNull(BOUND),
    maxTalkOver: orNull(BOUND),
  });
  checkValue('"expect" in the label', label.expect, oneOf(EXPECTATIONS));
  const { expect, at, within = DEFAULT_WITHIN_SEC, maxTalkOver = null } = label;
  return expect === 'hold' ? { expect, at, within: null, maxTalkOver: null } : { expect, at, within, maxTalkOver };
}
