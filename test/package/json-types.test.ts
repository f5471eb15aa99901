import { join, relative } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { folderWith, ROOT } from '../support/index.js';

const isGenerated = ({ symbol }) => symbol?.declarations?.[0].getSourceFile().fileName.endsWith('/generated/types.ts');

/** The compiler refuses a stray key in an object literal, but not one that a spread, a variable or a callback brings. */
function listStrayKeys(paths, options) {
  const program = ts.createProgram(paths, options);
  const checker = program.getTypeChecker();
  const listCases = (type) => (type.isUnion() ? type.types : [type]);
  const listParts = (type) => (type.isUnionOrIntersection() ? type.types.flatMap(listParts) : [type]);

  function compare(given, wanted, path) {
    const parts = listParts(wanted);
    return listCases(given).flatMap((each) => {
      if (parts.includes(each)) return [];
      const list = parts.find(checker.isArrayType);
      if (list && checker.isArrayType(each))
        return compare(checker.getTypeArguments(each)[0], checker.getTypeArguments(list)[0], `${path}[]`);
      const described = parts.filter(isGenerated);
      if (described.length === 0 || !(each.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return [];
      return each.getProperties().flatMap((field) => {
        const value = checker.getTypeOfSymbol(field);
        const counterpart = described.map((part) => part.getProperty(field.name)).find(Boolean);
        if (counterpart) return compare(value, checker.getTypeOfSymbol(counterpart), `${path}.${field.name}`);
        const isPrinted = !(value.flags & (ts.TypeFlags.Undefined | ts.TypeFlags.Never));
        return isPrinted && !described.some((part) => part.getStringIndexType()) ? `${path}.${field.name}` : [];
      });
    });
  }

  function visit(node) {
    const wanted = ts.isObjectLiteralExpression(node) && checker.getContextualType(node);
    const found = wanted ? compare(checker.getTypeAtLocation(node), wanted, '') : [];
    ts.forEachChild(node, (child) => void found.push(...visit(child)));
    return found;
  }

  return paths.flatMap((path) => visit(program.getSourceFile(path)).map((key) => `${relative(ROOT, path)}: ${key}`));
}

const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);

test('the JSON that reports and commands build has no field that its schema leaves out', () => {
  const builders = fileNames.filter((path) => /\/packages\/(report\/src\/json|cli\/src\/commands)\//.test(path));
  expect(builders.length).toBeGreaterThan(50);
  expect(listStrayKeys(builders, options)).toEqual([]);
});

test('such a field is found, however it gets there', () => {
  const folder = folderWith({
    'generated/types.ts': 'export interface Json { id: string; items: readonly { name: string }[] | null }',
    'build.ts': `import type { Json } from './generated/types.js';
      const header = { id: 'a', spread: 1 };
      export const build = (): Json => ({ ...header, items: ['a'].map((name) => ({ name, mapped: 1 })) });`,
  });
  const found = listStrayKeys([join(folder, 'build.ts')], { ...options, types: [] }).map((each) => each.split(': ')[1]);
  expect(found).toEqual(expect.arrayContaining(['.spread', '.items[].mapped']));
});
