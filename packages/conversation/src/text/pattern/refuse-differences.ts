import { badPattern, listChildren, type Node, someNode } from './syntax.js';

/** Refuses the few forms that JavaScript's engine would run, but with another meaning than Python's. */
export function refuseDifferences(pattern: Node): void {
  checkReferences(pattern, new Set());
  if (someNode(pattern, (node) => node.kind === 'look' && node.behind && someNode(node, isAtomic))) {
    throw badPattern('has an atomic group or a possessive repeat in a lookbehind. Use a plain group or repeat there.');
  }
  if (someNode(pattern, loopsOnNothing)) {
    throw badPattern(
      'repeats a group that tries to match nothing first, as (|a)* and (a*?)+ do. Make the group match at least one character.',
    );
  }
}

const isAtomic = (node: Node): boolean => node.kind === 'atomic';

/** Python ends a loop at an empty round, where JavaScript goes back for a longer one. */
function loopsOnNothing(node: Node): boolean {
  return node.kind === 'repeat' && node.max > Math.max(node.min, 1) && triesNothingFirst(node.body);
}

function triesNothingFirst(node: Node): boolean {
  if (node.kind === 'look' || node.kind === 'atomic' || !mayBeEmpty(node)) return false;
  if (node.kind === 'repeat' && node.lazy) return true;
  if (node.kind === 'choice' && node.parts.slice(0, -1).some(mayBeEmpty)) return true;
  return listChildren(node).some(triesNothingFirst);
}

export function mayBeEmpty(node: Node): boolean {
  switch (node.kind) {
    case 'literal':
    case 'set':
    case 'any':
      return false;
    case 'look':
      return true;
    case 'choice':
      return node.parts.some(mayBeEmpty);
    case 'repeat':
      return node.min === 0 || mayBeEmpty(node.body);
    default:
      return listChildren(node).every(mayBeEmpty);
  }
}

/** A reference to a group that took no part fails in Python, and matches in JavaScript. `certain` are those that did. */
function checkReferences(node: Node, certain: Set<number>): void {
  if (node.kind === 'reference' && !certain.has(node.group)) {
    throw badPattern(
      `refers back to group ${node.group}, which may take no part in the match. Write (a?) for (a)?, or move the reference next to its group.`,
    );
  }
  const backwards = node.kind === 'look' && node.behind;
  const uncertain =
    node.kind === 'choice' ||
    (node.kind === 'look' && (node.negated || backwards)) ||
    (node.kind === 'repeat' && (node.min === 0 || mayBeEmpty(node.body)));
  if (backwards && someNode(node, (inner) => inner.kind === 'reference' && !certain.has(inner.group))) {
    throw badPattern(
      'has a lookbehind that refers to a group of its own, or an optional one. Move the group before it.',
    );
  }
  for (const child of listChildren(node)) checkReferences(child, uncertain ? new Set(certain) : certain);
  if (node.kind === 'capture') certain.add(node.group);
}
