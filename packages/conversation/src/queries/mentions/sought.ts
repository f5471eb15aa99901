import type { AssertionSource } from '../../assertions/check.js';
import type { Pattern } from '../../text/index.js';

/** What a check listens for. */
export interface Sought {
  /** Undefined for plain words. */
  readonly pattern?: Pattern;
  /** Words that may be the same thing said in another way. They prove nothing, and rule nothing out. */
  readonly maybe?: Pattern;
  /** One of these is said wherever it is. There are none for a pattern such as `\d+`. */
  readonly phrases: readonly string[];
  /** Whether it is said wherever one of those is. */
  readonly areMatches: boolean;
  /** Whether "4471" is "four four seven one" in a written transcript too, as it always is in recognised speech. */
  readonly isSpokenAnyway: boolean;
}

export const seekWords = (phrase: string): Sought => ({ phrases: [phrase], areMatches: true, isSpokenAnyway: true });

export function seekPattern(pattern: Pattern, isSpokenAnyway = false): Sought {
  const { texts = [], areMatches = false } = pattern.literals ?? {};
  return { pattern, phrases: texts, areMatches, isSpokenAnyway };
}

/** The pattern under `key` of an assertion, with that assertion's `maybe`. */
export function seekWithMaybe<Key extends string>(
  key: Key,
  fields: Readonly<Record<Key, string>> & { readonly maybe?: string; readonly case_sensitive?: boolean },
  source: AssertionSource,
): Sought {
  const { maybe, case_sensitive } = fields;
  return {
    ...seekPattern(source.phrase([key], fields[key], case_sensitive)),
    maybe: maybe === undefined ? undefined : source.phrase(['maybe'], maybe, case_sensitive),
  };
}
