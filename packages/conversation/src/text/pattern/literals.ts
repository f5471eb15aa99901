import type { CharacterSet, Node } from './syntax.js';

/** Texts of which every match of a pattern holds one. */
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

const limited = (texts: string[]): string[] | undefined => (texts.length > MAX_TEXTS ? undefined : texts);

const follow = (heads: readonly string[], tails: readonly string[] | undefined): string[] | undefined =>
  tails && limited(heads.flatMap((head) => tails.map((tail) => head + tail)));

function unite(lists: readonly (readonly string[] | undefined)[]): string[] | undefined {
  return lists.includes(undefined) ? undefined : limited(lists.flatMap((list) => list ?? []));
}

const isSeparator = ({ members, negated }: CharacterSet): boolean =>
  !negated &&
  members.every((member) =>
    member.kind === 'category'
      ? 'sW'.includes(member.category)
      : member.kind === 'literal' && SEPARATOR.test(member.text),
  );

/** All that the node matches, if that is little. Any run of separators is one space. */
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

const shortest = (texts: readonly string[]): number => Math.min(...texts.map((text) => text.trim().length));

/** The longest texts of which a match must hold one. */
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
  return runs.reduce((best, run) => (shortest(run) > shortest(best) ? run : best));
}
