import { type Anchor, badPattern, type Node, someNode } from './syntax.js';

const WORD_CHARACTER = /^[A-Za-z\d_]$/;

/** Whether every match of a node holds a character that `test` accepts. */
function needs(node: Node, test: (leaf: Node) => boolean): boolean {
  switch (node.kind) {
    case 'sequence':
      return node.parts.some((part) => needs(part, test));
    case 'choice':
      return node.parts.every((part) => needs(part, test));
    case 'repeat':
      return node.min > 0 && needs(node.body, test);
    case 'capture':
    case 'atomic':
      return needs(node.body, test);
    case 'look':
      return false;
    default:
      return test(node);
  }
}

const isText = (node: Node | undefined, text: RegExp): boolean => node?.kind === 'literal' && text.test(node.text);

function isNoLineBreak(node: Node): boolean {
  if (node.kind === 'any') return !node.flags.dotAll;
  if (node.kind !== 'set') return isText(node, /[^\n]/);
  return (
    !node.negated &&
    node.members.every((member) => {
      if (member.kind === 'category') return 'dwS'.includes(member.category);
      return member.kind === 'range' ? member.from > '\n' : member.text !== '\n';
    })
  );
}

const isAnchor = (node: Node, anchor: Anchor): node is Node & { kind: 'anchor' } =>
  node.kind === 'anchor' && node.anchor === anchor;

/** Groups that are neither repeated nor a choice change nothing about what follows what. */
function flatten(node: Node): readonly Node[] {
  if (node.kind === 'sequence') return node.parts.flatMap(flatten);
  return node.kind === 'capture' || node.kind === 'atomic' ? flatten(node.body) : [node];
}

/** Whether something must come after an anchor of the end or, in reverse, before one of the start. */
function passesEdge(parts: readonly Node[], lineAnchor: Anchor, textAnchor: Anchor): boolean {
  const edge = parts.findIndex(
    (part) => isAnchor(part, textAnchor) || (isAnchor(part, lineAnchor) && !part.flags.multiline),
  );
  if (edge >= 0 && parts.slice(edge).some((part) => needs(part, isNoLineBreak))) return true;
  return parts.some((part, at) => {
    const next = unwrapRepeat(parts[at + 1]);
    return isAnchor(part, lineAnchor) && next !== undefined && isNoLineBreak(next);
  });
}

const hasFalseBoundary = (parts: readonly Node[]): boolean =>
  parts.some((part, at) => {
    const sides = [parts[at - 1], parts[at + 1]];
    return (
      isAnchor(part, 'b') &&
      [WORD_CHARACTER, /^[ -/:-@[-^`{-~]$/].some((kind) => sides.every((side) => isText(side, kind)))
    );
  });

const hasBothBoundaries = (parts: readonly Node[]): boolean =>
  parts.some(
    (part, at) => isAnchor(part, 'b') && [parts[at - 1], parts[at + 1]].some((side) => side && isAnchor(side, 'B')),
  );

function rulesOutAll(node: Node): boolean {
  if (node.kind === 'look') return node.negated && flatten(node.body).length === 0;
  if (node.kind !== 'set' || !node.negated) return false;
  const categories = node.members.flatMap((member) => (member.kind === 'category' ? member.category : []));
  return new Set(categories).size > new Set(categories.map((category) => category.toLowerCase())).size;
}

const inSomeSequence = (tree: Node, test: (parts: readonly Node[]) => boolean): boolean =>
  someNode(tree, (node) => node.kind === 'sequence' && test(flatten(node)));

/** A check for absence would always pass on a pattern, or one alternative of it, that no text can match. */
export function refuseImpossible(tree: Node): void {
  if (inSomeSequence(tree, (parts) => passesEdge(parts, '$', 'Z')))
    throw badPattern(
      'has more after a $, which is the end of the text, so that part can never match. Write \\$ for a dollar sign.',
    );
  if (inSomeSequence(tree, (parts) => passesEdge(parts.toReversed(), '^', 'A')))
    throw badPattern(
      'has more before a ^, which is the start of the text, so that part can never match. Write \\^ to match one, or move it.',
    );
  if (someNode(tree, rulesOutAll))
    throw badPattern('has a part that rules out every text, so it can never match. Remove that part.');
  if ([hasFalseBoundary, hasBothBoundaries].some((test) => inSomeSequence(tree, test)))
    throw badPattern('has a \\b where no word starts or ends, so that part can never match. Remove it.');
}

const unwrapRepeat = (node: Node | undefined): Node | undefined =>
  node?.kind === 'repeat' && node.min > 0 ? node.body : node;

const hasEscapedEscape = (parts: readonly Node[]): boolean =>
  parts.some((part, at) => isText(part, /^\\$/) && isText(unwrapRepeat(parts[at + 1]), /^[bdsw]$/i));

const hasTwoSpaces = (parts: readonly Node[]): boolean =>
  parts.some((part, at) => isText(part, /^ $/) && isText(parts[at + 1], /^ $/));

/** The nodes that a match of `node` can begin with, or end with. */
function listEdges(node: Node | undefined, side: 0 | -1): readonly Node[] {
  const edge = node && flatten(node).at(side);
  if (edge?.kind === 'choice') return edge.parts.flatMap((part) => listEdges(part, side));
  return edge ? [edge] : [];
}

/** As in \b\$50 and 100%\b, which need a letter or a digit on the far side of the sign. */
const hasBoundaryAtSign = (parts: readonly Node[]): boolean =>
  parts.some(
    (part, at) =>
      isAnchor(part, 'b') &&
      ((at === 0 && listEdges(parts[1], 0).some((edge) => isText(edge, /^[$€£]$/))) ||
        (at === parts.length - 1 && listEdges(parts[at - 1], -1).some((edge) => isText(edge, /^%$/)))),
  );

/** Speech is searched with one space between words, and has no backslashes. */
export function refuseUnspeakable(tree: Node): void {
  if (inSomeSequence(tree, hasEscapedEscape))
    throw badPattern(
      'looks for a backslash, which nobody says. In single quotes or with none, write \\b and not \\\\b.',
    );
  if (inSomeSequence(tree, hasBoundaryAtSign))
    throw badPattern(
      'has a \\b before a currency sign or after a %, where no word starts or ends in speech. Remove it there.',
    );
  const alternatives = tree.kind === 'choice' ? tree.parts : [tree];
  if (alternatives.some((each) => needs(each, (leaf) => isText(leaf, /[\n\r\t]/)) || hasTwoSpaces(flatten(each))))
    throw badPattern(
      'needs a line break, a tab or two spaces, and speech is searched with single spaces. Write one space, or \\s+.',
    );
}
