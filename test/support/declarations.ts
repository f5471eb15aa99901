import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';

/** What the entry points of the package in `folder` export, as its declarations have it. */
export function readDeclarations(folder) {
  const { exports } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const entries = Object.entries(exports).flatMap(([subpath, target]) => {
    const { types } = target.require ?? target;
    return types ? { entry: `hotato${subpath.slice(1)}`, path: join(folder, types) } : [];
  });
  const program = ts.createProgram(
    entries.map(({ path }) => path),
    { module: ts.ModuleKind.NodeNext, strict: true, types: [], lib: ['lib.es2023.d.ts'] },
  );
  const checker = program.getTypeChecker();
  const resolve = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  const isOurs = (node) => join(node.getSourceFile().fileName).startsWith(join(folder, 'dist'));

  function listExports(path) {
    const module = checker.getSymbolAtLocation(program.getSourceFile(path));
    const whole = module?.exports.get('export=');
    const named = module ? checker.getExportsOfModule(module) : [];
    // Beside its types, the "exports" of `export =` are the members of the value.
    return whole ? [whole, ...named.filter((each) => !(resolve(each).flags & ts.SymbolFlags.Value))] : named;
  }

  /** A constant that is `typeof` a function has that function's signature and comment. */
  function findDeclaration(symbol) {
    const [node] = symbol.declarations;
    const isAlias = ts.isVariableDeclaration(node) && node.type && ts.isTypeQueryNode(node.type);
    return isAlias ? findDeclaration(resolve(checker.getSymbolAtLocation(node.type.exprName))) : node;
  }

  /** The package's own types that a declaration names, and what it takes the type of. */
  function listNamed(node) {
    if (isInternal(node)) return [];
    const name = ts.isExpressionWithTypeArguments(node)
      ? node.expression
      : (node.typeName ?? node.qualifier ?? node.exprName);
    const symbol = name && resolve(checker.getSymbolAtLocation(name));
    const declaration = symbol?.declarations?.[0];
    const found = declaration && isOurs(declaration) && !ts.isTypeParameterDeclaration(declaration) ? [symbol] : [];
    ts.forEachChild(node, (child) => void found.push(...listNamed(child)));
    return found.filter((each) => !isInternal(findDeclaration(each)));
  }

  function describe(symbol, name = symbol.name) {
    const node = findDeclaration(symbol);
    const own = readComment(symbol.declarations[0]);
    return {
      symbol,
      name,
      node,
      checker,
      isType: (symbol.flags & ts.SymbolFlags.Type) !== 0,
      isValue: (symbol.flags & ts.SymbolFlags.Value) !== 0,
      ...(own.summary ? own : readComment(node)),
      listNamed: () => listNamed(symbol.declarations[0]).map((each) => describe(each)),
    };
  }

  return entries.flatMap(({ entry, path }) =>
    listExports(path).map((exported) => {
      const symbol = resolve(exported);
      const isWhole = ['default', 'export='].includes(exported.name);
      return { entry, isWhole, ...describe(symbol, isWhole ? nameWhole(symbol, entry) : exported.name) };
    }),
  );
}

/** A class has a name of its own. Any other value is called by the last word of its entry point. */
const nameWhole = ({ declarations: [node] }, entry) =>
  ts.isClassDeclaration(node) ? node.name.text : entry.split(/\W/).at(-1);

export const isInternal = (node) => ts.getJSDocTags(node).some(({ tagName }) => tagName.text === 'internal');

export function readComment(node) {
  const comment = ts.getJSDocCommentsAndTags(node).findLast(ts.isJSDoc);
  const tags = comment?.tags?.filter(({ tagName }) => tagName.text === 'example') ?? [];
  return {
    summary: ts.getTextOfJSDocComment(comment?.comment) ?? '',
    examples: tags.map((tag) => ts.getTextOfJSDocComment(tag.comment)),
  };
}
