import { type ParserPlugin, parse } from '@babel/parser';
import type { Node } from '@babel/types';
import { findStart, fromJavaScript, readKeyName } from './javascript-expression.js';
import { type Outline, type Parsed, type Scope, startOutline } from './outline.js';

interface Context {
  readonly scope: Scope;
  /** What a `var` belongs to. */
  readonly functionScope: Scope;
  readonly isConditional: boolean;
}

const SCOPE = /^(Program|BlockStatement|StaticBlock|TSModuleBlock|CatchClause|SwitchStatement|For\w*Statement)$/;
const BRANCH = /^(IfStatement|SwitchCase|CatchClause|ConditionalExpression|LogicalExpression)$/;

export function outlineJavaScript(text: string, extension: string): Parsed {
  const plugins: ParserPlugin[] = ['decorators-legacy'];
  if (extension.includes('ts')) plugins.push('typescript');
  // With JSX, a TypeScript cast in angle brackets would be taken for a tag.
  if (!extension.endsWith('ts')) plugins.push('jsx');
  try {
    const options = { plugins, attachComment: false, allowReturnOutsideFunction: true, allowUndeclaredExports: true };
    const { program } = parse(text, { ...options, sourceType: 'unambiguous' });
    const outline = startOutline();
    const scope = { from: 0, to: text.length };
    visit(program, { scope, functionScope: scope, isConditional: false }, outline, text);
    return outline;
  } catch (error) {
    const { pos } = error as { pos?: number };
    if (pos === undefined) throw error;
    return { errorAt: pos };
  }
}

function visit(node: Node, outer: Context, outline: Outline, text: string): void {
  const own = { from: findStart(node), to: node.end ?? 0 };
  const isFunction = 'params' in node;
  const context = {
    scope: isFunction || SCOPE.test(node.type) ? own : outer.scope,
    functionScope: isFunction ? own : outer.functionScope,
    isConditional: outer.isConditional || BRANCH.test(node.type),
  };
  record(node, context, outline, text);
  const isNamedByKey = 'computed' in node && !node.computed;
  for (const [key, children] of Object.entries(node)) {
    if (
      typeof children !== 'object' ||
      key === 'loc' ||
      key === 'id' ||
      (isNamedByKey && (key === 'key' || key === 'property'))
    )
      continue;
    for (const child of [children].flat()) if (typeof child?.type === 'string') visit(child, context, outline, text);
  }
}

function record(node: Node, context: Context, outline: Outline, text: string): void {
  const { isConditional } = context;
  const isVar = node.type === 'VariableDeclaration' && node.kind === 'var';
  const scope = isVar ? context.functionScope : context.scope;
  const at = findStart(node);
  const bind = (pattern: Node | null | undefined): void => {
    for (const target of listTargets(pattern))
      if (target.type === 'Identifier') outline.bindings.push({ name: target.name, at: findStart(target), scope });
  };
  const change = (pattern: Node): void => {
    for (const target of listTargets(pattern)) {
      if (target.type === 'Identifier') outline.reassignments.push({ name: target.name, at });
      if (target.type !== 'MemberExpression') continue;
      const owner = text.slice(findStart(target.object), target.object.end ?? 0);
      outline.writes.push({ owner, name: readKeyName(target.property, target.computed) ?? '', at });
    }
  };

  if ('params' in node) node.params.forEach(bind);
  if (node.type === 'CatchClause') bind(node.param);
  if (node.type === 'Identifier') outline.uses.push({ name: node.name, at });
  if (node.type === 'AssignmentExpression' || node.type === 'ForOfStatement' || node.type === 'ForInStatement')
    change(node.left);
  if (node.type === 'UpdateExpression') change(node.argument);
  if (node.type === 'ImportSpecifier') outline.aliases.set(node.local.name, readKeyName(node.imported, false) ?? '');
  if (node.type === 'VariableDeclaration')
    for (const { id, init } of node.declarations) {
      if (id.type !== 'Identifier' || !init || (isVar && isConditional)) bind(id);
      else outline.bindings.push({ name: id.name, at: findStart(id), scope, value: () => fromJavaScript(init) });
    }
  const call = 'callee' in node && fromJavaScript(node);
  if (call && call.kind === 'call') outline.calls.push({ ...call, isConditional });
}

/** The names and members that a pattern assigns to. */
function listTargets(pattern: Node | null | undefined): Node[] {
  switch (pattern?.type) {
    case undefined:
      return [];
    case 'ObjectPattern':
      return pattern.properties.flatMap((each) => listTargets(each.type === 'RestElement' ? each : each.value));
    case 'ArrayPattern':
      return pattern.elements.flatMap(listTargets);
    case 'AssignmentPattern':
      return listTargets(pattern.left);
    case 'RestElement':
      return listTargets(pattern.argument);
    case 'TSParameterProperty':
      return listTargets(pattern.parameter);
    default:
      return [pattern as Node];
  }
}
