import type { SyntaxNode } from '@lezer/common';
import type { Expression, Member } from './outline.js';

/** A string with no escape in it, which is all that a key or a choice needs. */
const PLAIN_STRING = /^(["'])([^"'\\]*)\1$/;

export const readNode = ({ from, to }: SyntaxNode, text: string): string => text.slice(from, to);

export function listSyntaxChildren(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling)
    if (child.name !== 'Comment') children.push(child);
  return children;
}

/** What stands between a node's brackets, divided at its commas. */
function listItems(node: SyntaxNode): SyntaxNode[][] {
  const items: SyntaxNode[][] = [[]];
  for (const child of listSyntaxChildren(node).slice(1, -1)) {
    if (child.name === ',') items.push([]);
    else items.at(-1)?.push(child);
  }
  return items.filter((item) => item.length > 0);
}

/** The last name in `a.b` or `a["b"]`. */
export const nameMember = (node: SyntaxNode, text: string): string =>
  /(\w+)(["']\s*\])?$/.exec(text.slice(Math.max(node.from, node.to - 100), node.to))?.[1] ?? '';

/** `AgentSession[Data]` is `AgentSession`. */
const withoutTypeArguments = (callee: SyntaxNode): SyntaxNode =>
  callee.lastChild?.name === 'Subscript' ? (callee.firstChild ?? callee) : callee;

export function fromPython(node: SyntaxNode, text: string): Expression {
  const at = node.from;
  const source = readNode(node, text);
  const orComputed = (value: string | number | undefined): Expression =>
    value === undefined || Number.isNaN(value) ? { kind: 'computed', at } : { kind: 'literal', value, at };
  switch (node.name) {
    case 'Number':
      return orComputed(Number(source.replaceAll('_', '')));
    case 'String':
      return orComputed(PLAIN_STRING.exec(source)?.[2]);
    case 'Boolean':
      return { kind: 'literal', value: source === 'True', at };
    case 'None':
      return { kind: 'literal', value: null, at };
    case 'VariableName':
      return source === 'NOT_GIVEN' ? { kind: 'absent', at } : { kind: 'name', name: source, at };
    case 'ParenthesizedExpression':
      return fromPython(listSyntaxChildren(node)[1] ?? (node.firstChild as SyntaxNode), text);
    case 'DictionaryExpression':
      return toObject(node, text);
    case 'CallExpression': {
      const options = (): Expression => toObject(node.lastChild as SyntaxNode, text);
      return {
        kind: 'call',
        callee: nameMember(withoutTypeArguments(node.firstChild as SyntaxNode), text),
        options,
        at,
      };
    }
    default:
      return { kind: node.name === 'ConditionalExpression' ? 'conditional' : 'computed', at };
  }
}

/** Of a dictionary, or of a call's arguments. One that is passed by position may be any of them. */
function toObject(node: SyntaxNode, text: string): Expression {
  const members = listItems(node).map(([first, sign, value]): Member => {
    if (!first || !sign || !value) return { value: { kind: 'computed', at: first?.from ?? node.from } };
    const written = readNode(first, text);
    return { key: sign.name === ':' ? PLAIN_STRING.exec(written)?.[2] : written, value: fromPython(value, text) };
  });
  return { kind: 'object', members, at: node.from };
}
