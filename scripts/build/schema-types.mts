import { compile, type JSONSchema } from 'json-schema-to-typescript';
import ts from 'typescript';
import { NOTE_PATTERN, toNamedShapes } from './schema-shapes.mjs';
import type { Schemas } from './schemas.mjs';

const { factory, SyntaxKind } = ts;

/** The source of `@hotato/schema`. */
export async function compileTypes(schemas: Schemas): Promise<string> {
  const declarations = await Promise.all(
    Object.entries(toNamedShapes(schemas)).map(([name, shape]) =>
      compile(shape as JSONSchema, name, { bannerComment: '', format: false }),
    ),
  );
  const source = declarations
    .join('')
    // The library has no index signature for a pattern.
    .replaceAll(`"${NOTE_PATTERN}"?:`, `[note: \`x-\${string}\`]:`)
    .replace(/\/\*\*\n \* (.*)\n \*\//g, '/** $1 */');
  const [file] = ts.transform(ts.createSourceFile('types.ts', source, ts.ScriptTarget.Latest), [
    makeReadonly,
  ]).transformed;
  return ts.createPrinter().printFile(file as ts.SourceFile);
}

/** The library has no option for this, and a test that is written `as const` fits only a readonly type. */
const makeReadonly: ts.TransformerFactory<ts.SourceFile> = (context) => {
  const visit = (original: ts.Node): ts.Node => {
    const node = ts.visitEachChild(original, visit, context);
    // The printer puts back those that are needed.
    if (ts.isParenthesizedTypeNode(node)) return node.type;
    if (ts.isArrayTypeNode(node)) return factory.createTypeOperatorNode(SyntaxKind.ReadonlyKeyword, node);
    if (ts.isPropertySignature(node) || ts.isIndexSignatureDeclaration(node))
      return factory.replaceModifiers(node, [factory.createModifier(SyntaxKind.ReadonlyKeyword)]);
    return node;
  };
  return (file) => ts.visitEachChild(file, visit, context);
};
