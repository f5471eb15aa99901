import { BOUND, checkOptions, checkValue, oneOf, orNull, TIME } from '@hotato/base';

export const EXPECTATIONS = ['yield', 'hold', 'respond'] as const;
/** What the agent should do: stop for the caller, keep talking, or answer once the caller has finished. */
export type Expectation = (typeof EXPECTATIONS)[number];

/** What the agent should have done. Times are in seconds. */
export interface Label {
  /** `yield`: stop for the caller. `hold`: keep talking. `respond`: let the caller finish, then answer. */
  readonly expect: Expectation;
  /** When the caller begins. Without it, the moments are found. */
  readonly at?: number;
  /** How soon the agent must stop (default 1; null leaves only the yield window), or answer (default 2). */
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
export const DEFAULT_RESPONSE_SEC = 2;

export function resolveLabel(label: Label): ResolvedLabel {
  checkOptions('the label', label, {
    expect: oneOf(EXPECTATIONS),
    at: TIME,
    within: orNull(BOUND),
    maxTalkOver: orNull(BOUND),
  });
  checkValue('"expect" in the label', label.expect, oneOf(EXPECTATIONS));
  const { expect, at, within = DEFAULT_WITHIN_SEC, maxTalkOver = null } = label;
  if (expect === 'respond') return { expect, at, within: label.within ?? DEFAULT_RESPONSE_SEC, maxTalkOver };
  return expect === 'hold' ? { expect, at, within: null, maxTalkOver: null } : { expect, at, within, maxTalkOver };
}
