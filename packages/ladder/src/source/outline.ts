import type { SettingValue } from '@hotato/core';

/** An expression, as far as it can be understood without running it. `at` is its offset in the file. */
export type Expression = { readonly at: number } & (
  | { readonly kind: 'literal'; readonly value: SettingValue | null }
  // `undefined`, or LiveKit's `NOT_GIVEN`.
  | { readonly kind: 'absent' }
  | { readonly kind: 'name'; readonly name: string }
  | { readonly kind: 'object'; readonly members: readonly Member[] }
  | { readonly kind: 'call'; readonly callee: string; readonly options: () => Expression }
  | { readonly kind: 'conditional' | 'computed' }
);

/** One with no key is a spread, or has a computed key, and so may set any. */
export interface Member {
  readonly key?: string;
  readonly value: Expression;
}

/** `options` are its keyword arguments in Python, and its last argument in JavaScript. */
export type CallSite = Extract<Expression, { kind: 'call' }> & { readonly isConditional: boolean };

export interface Scope {
  readonly from: number;
  readonly to: number;
}

interface Mention {
  readonly name: string;
  readonly at: number;
}

interface Binding extends Mention {
  readonly scope: Scope;
  /** Only a plain assignment that always runs has one. */
  readonly value?: () => Expression;
}

/** An assignment to a member, as in `owner.name = …`. */
interface Write extends Mention {
  readonly owner: string;
}

/** What each parser makes of a file. */
export interface Outline {
  readonly calls: CallSite[];
  readonly bindings: Binding[];
  /** Changes to a name that another scope may own. */
  readonly reassignments: Mention[];
  readonly uses: Mention[];
  readonly writes: Write[];
  /** The exported name of each import that is renamed. */
  readonly aliases: Map<string, string>;
}

export type Parsed = Outline | { readonly errorAt: number };

export const startOutline = (): Outline => ({
  calls: [],
  bindings: [],
  reassignments: [],
  uses: [],
  writes: [],
  aliases: new Map(),
});
