import type { SyntaxNode } from '@lezer/common';
import { type Outline, type Parsed, type Scope, startOutline } from './outline.js';
import { fromPython, listSyntaxChildren, nameMember, readNode } from './python-expression.js';
import { parsePython } from './python-syntax.js';

interface Context {
  readonly outline: Outline;
  readonly text: string;
  readonly scope: Scope;
  readonly isConditional: boolean;
  /** A class's own names are not those that its methods see. */
  readonly isInClass: boolean;
}

const SCOPE = /^(FunctionDefinition|ClassDefinition|LambdaExpression|\w*ComprehensionExpression)$/;
const BRANCH = /^(IfStatement|MatchClause|ConditionalExpression|BinaryExpression)$/;
const GROUP = /^(TupleExpression|ArrayExpression|ParenthesizedExpression)$/;
const DECLARES_NAMES = /^(ImportStatement|FunctionDefinition|ClassDefinition|CapturePattern|DeleteStatement)$/;
const MAIN_GUARD = /^if\s+__name__\s*==/;

export function outlinePython(text: string): Parsed {
  const tree = parsePython(text);
  if (typeof tree === 'number') return { errorAt: tree };
  const outline = startOutline();
  visit(tree.topNode, { outline, text, scope: tree.topNode, isConditional: false, isInClass: false });
  return outline;
}

function visit(node: SyntaxNode, outer: Context): void {
  const { outline, text } = outer;
  const context = {
    ...outer,
    ...(SCOPE.test(node.name) && { scope: node, isInClass: node.name === 'ClassDefinition' }),
    isConditional: outer.isConditional || (BRANCH.test(node.name) && !MAIN_GUARD.test(readNode(node, text))),
  };
  if (node.name === 'VariableName') outline.uses.push({ name: readNode(node, text), at: node.from });
  const call = node.name === 'CallExpression' && fromPython(node, text);
  if (call && call.kind === 'call') outline.calls.push({ ...call, isConditional: context.isConditional });

  const children = listSyntaxChildren(node);
  const targets = new Set(findTargets(node.name, children, text));
  let isHandler = false;
  for (const [index, child] of children.entries()) {
    const [before, after] = [children[index - 1], children[index + 1]];
    isHandler ||= child.name === 'except';
    if (node.name === 'ImportStatement' && child.name === 'as' && before && after)
      outline.aliases.set(readNode(after, text), readNode(before, text));
    if (node.name === 'ScopeStatement') outline.reassignments.push({ name: readNode(child, text), at: child.from });
    else if (targets.has(child)) assign(child, context, findSoleValue(node.name, children));
    else if (node.name !== 'ArgList' || after?.name !== 'AssignOp')
      visit(child, isHandler ? { ...context, isConditional: true } : context);
  }
}

/** The children of a node that are assigned to. */
function findTargets(parent: string, children: readonly SyntaxNode[], text: string): SyntaxNode[] {
  if (parent === 'UpdateStatement') return children.slice(0, 1);
  const lastSign = parent === 'AssignStatement' ? children.findLastIndex(({ name }) => name === 'AssignOp') : -1;
  let isAfterFor = false;
  return children.filter(({ name }, index) => {
    const [before, after] = [children[index - 1], children[index + 1]];
    if (name === 'for' || name === 'in') isAfterFor = name === 'for';
    if (parent === 'ParamList') return name === 'VariableName' && before?.name !== 'AssignOp';
    if (DECLARES_NAMES.test(parent)) return name === 'VariableName';
    const isBeforeWalrus = after?.name === 'AssignOp' && readNode(after, text) === ':=';
    return index < lastSign || isAfterFor || before?.name === 'as' || isBeforeWalrus;
  });
}

/** The right side of `name = value`, with or without a type. */
function findSoleValue(parent: string, children: readonly SyntaxNode[]): SyntaxNode | undefined {
  const length = children[1]?.name === 'TypeDef' ? 4 : 3;
  return parent === 'AssignStatement' && children.length === length ? children.at(-1) : undefined;
}

function assign(target: SyntaxNode, context: Context, value?: SyntaxNode): void {
  const { outline, text, scope, isConditional, isInClass } = context;
  const at = target.from;
  if (GROUP.test(target.name)) for (const each of listSyntaxChildren(target)) assign(each, context);
  if (target.name === 'VariableName') {
    const read = value && !isConditional && !isInClass ? () => fromPython(value, text) : undefined;
    outline.bindings.push({ name: readNode(target, text), at, scope, value: read });
  }
  if (target.name === 'MemberExpression') {
    outline.writes.push({ owner: readNode(target.firstChild as SyntaxNode, text), name: nameMember(target, text), at });
    visit(target, context);
  }
}
