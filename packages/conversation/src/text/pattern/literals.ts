import type { CharacterSet, Node } from './syntax.js';

/** Plain texts, one of which is in every match of a pattern: "refund" and "cancel" for `refund\w*|cancel`. */
export interface Literals {
  readonly texts: readonly string[];
  /** Whether each of them is a match too. */
  readonly areMatches: boolean;
}

const MAX_TEXTS = 32;
const SEPARATOR = /^[\s,.-]$/;

/** Undefined for a pattern such as `\d+`, which has no words of its own. */
export function listLiterals(tree: Node): Literals | undefined {
  const whole = expand(tree);
  const texts = [...new Set((whole ?? findRequired(tree) ?? ['']).map((text) => text.trim()))];
  return texts.every((text) => /[\p{L}\p{N}]/u.test(text)) ? { texts, areMatches: whole !== undefined } : undefined;
}

const unlessTooMany = (texts: string[]): string[] | undefined => (texts.length > MAX_TEXTS ? undefined : texts);

const follow = (heads: readonly string[], tails: readonly string[] | undefined): string[] | undefined =>
  tails && unlessTooMany(heads.flatMap((head) => tails.map((tail) => head + tail)));

function unite(lists: readonly (readonly string[] | undefined)[]): string[] | undefined {
  return lists.includes(undefined) ? undefined : unlessTooMany(lists.flatMap((list) => list ?? []));
}

const isSeparator = ({ members, negated }: CharacterSet): boolean =>
  !negated &&
  members.every((member) =>
    member.kind === 'category'
      ? 'sW'.includes(member.category)
      : member.kind === 'literal' && SEPARATOR.test(member.text),
  );

/** Every text that the node matches, or undefined if there are too many. Any run of separators is one space. */
function expand(node: Node): string[] | undefined {
  switch (node.kind) {
    case 'literal':
      return [node.text];
    case 'set':
      if (isSeparator(node)) return [' '];
      return node.negated ? undefined : unite(node.members.map((each) => ('text' in each ? [each.text] : undefined)));
    case 'anchor':
      return node.anchor === 'b' ? [''] : undefined;
    case 'capture':
    case 'atomic':
      return expand(node.body);
    case 'choice':
      return unite(node.parts.map(expand));
    case 'sequence':
      return node.parts.reduce<string[] | undefined>((heads, part) => heads && follow(heads, expand(part)), ['']);
    case 'repeat': {
      const body = expand(node.body);
      if (node.max > 1 && body?.join() !== ' ') return undefined;
      return unite([node.min === 0 ? [''] : [], body]);
    }
    default:
      return undefined;
  }
}

const measureShortest = (texts: readonly string[]): number => Math.min(...texts.map((text) => text.trim().length));

/** The longest texts that can be named such that every match of the node holds one of them. */
function findRequired(node: Node): string[] | undefined {
  if (node.kind === 'choice') return unite(node.parts.map((part) => expand(part) ?? findRequired(part)));
  if (node.kind === 'capture' || node.kind === 'atomic' || (node.kind === 'repeat' && node.min > 0))
    return expand(node.body) ?? findRequired(node.body);
  if (node.kind !== 'sequence') return undefined;
  const runs = [['']];
  for (const part of node.parts) {
    const longer = follow(runs.at(-1) as string[], expand(part));
    if (longer) runs[runs.length - 1] = longer;
    else runs.push(expand(part) ?? findRequired(part) ?? [''], ['']);
  }
  return runs.reduce((best, run) => (measureShortest(run) > measureShortest(best) ? run : best));
}
