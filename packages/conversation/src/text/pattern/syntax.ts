import { HotatoError } from '@hotato/base';

export interface Flags {
  readonly ignoreCase: boolean;
  readonly multiline: boolean;
  readonly dotAll: boolean;
  readonly verbose: boolean;
  readonly ascii: boolean;
}

export type Category = 'd' | 'D' | 's' | 'S' | 'w' | 'W';

export type Literal = { readonly kind: 'literal'; readonly text: string };

export type SetMember =
  | Literal
  | { readonly kind: 'range'; readonly from: string; readonly to: string }
  | { readonly kind: 'category'; readonly category: Category };

export type Anchor = '^' | '$' | 'A' | 'Z' | 'b' | 'B';

export interface CharacterSet {
  readonly kind: 'set';
  readonly members: readonly SetMember[];
  readonly negated: boolean;
  readonly flags: Flags;
}

export interface RepeatNode {
  readonly kind: 'repeat';
  readonly body: Node;
  readonly min: number;
  readonly max: number;
  readonly lazy: boolean;
}

/** A parsed pattern. Each leaf carries the flags in force where it was written. */
export type Node =
  | (Literal & { readonly flags: Flags })
  | CharacterSet
  | { readonly kind: 'any'; readonly flags: Flags }
  | { readonly kind: 'anchor'; readonly anchor: Anchor; readonly flags: Flags }
  | { readonly kind: 'reference'; readonly group: number; readonly flags: Flags }
  | { readonly kind: 'sequence' | 'choice'; readonly parts: readonly Node[] }
  | { readonly kind: 'capture'; readonly group: number; readonly body: Node }
  | { readonly kind: 'atomic'; readonly body: Node }
  | { readonly kind: 'look'; readonly behind: boolean; readonly negated: boolean; readonly body: Node }
  | RepeatNode;

export function listChildren(node: Node): readonly Node[] {
  if ('parts' in node) return node.parts;
  return 'body' in node ? [node.body] : [];
}

export function someNode(node: Node, test: (node: Node) => boolean): boolean {
  return test(node) || listChildren(node).some((child) => someNode(child, test));
}

/** The pattern itself is never quoted, since it may spell out personal data. */
export function badPattern(problem: string): HotatoError {
  return new HotatoError('usage_error', `The pattern ${problem}`);
}
