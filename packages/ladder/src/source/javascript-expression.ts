import type { Node, ObjectExpression } from '@babel/types';
import type { Expression, Member } from './outline.js';

export const findStart = (node: Node): number => node.start ?? 0;

/** The name that a key or a member has, unless it is computed. */
export function readKeyName(key: Node, isComputed: boolean): string | undefined {
  if (key.type === 'StringLiteral') return key.value;
  return key.type === 'Identifier' && !isComputed ? key.name : undefined;
}

function nameCallee(callee: Node): string {
  if (callee.type === 'Super') return 'super';
  const isMember = callee.type === 'MemberExpression' || callee.type === 'OptionalMemberExpression';
  return (isMember ? readKeyName(callee.property, callee.computed) : readKeyName(callee, false)) ?? '';
}

export function fromJavaScript(node: Node): Expression {
  const at = findStart(node);
  switch (node.type) {
    case 'NumericLiteral':
    case 'StringLiteral':
    case 'BooleanLiteral':
      return { kind: 'literal', value: node.value, at };
    case 'NullLiteral':
      return { kind: 'literal', value: null, at };
    case 'Identifier':
      return node.name === 'undefined' ? { kind: 'absent', at } : { kind: 'name', name: node.name, at };
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSNonNullExpression':
    case 'TSTypeAssertion':
      return fromJavaScript(node.expression);
    case 'ObjectExpression':
      return { kind: 'object', members: node.properties.map(toMember), at };
    case 'NewExpression':
    case 'CallExpression':
    case 'OptionalCallExpression': {
      const last = node.arguments.at(-1);
      const options = (): Expression => (last ? fromJavaScript(last) : { kind: 'absent', at });
      return { kind: 'call', callee: nameCallee(node.callee), options, at };
    }
    case 'ConditionalExpression':
    case 'LogicalExpression':
      return { kind: 'conditional', at };
    default:
      return { kind: 'computed', at };
  }
}

function toMember(property: ObjectExpression['properties'][number]): Member {
  return {
    key: property.type === 'SpreadElement' ? undefined : readKeyName(property.key, property.computed),
    value: fromJavaScript(property.type === 'ObjectProperty' ? property.value : property),
  };
}
