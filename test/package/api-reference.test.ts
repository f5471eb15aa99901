import ts from 'typescript';
import { describe, expect, test } from 'vitest';
import { renderReference } from '../support/api-reference.js';
import { readComment, readDeclarations } from '../support/declarations.js';
import { example, folderWith, INSTALLED } from '../support/index.js';
import { findTypeErrors } from '../support/type-errors.js';

const exported = readDeclarations(INSTALLED);

/** The matchers, as `expect(…)` offers them, are functions too. */
const listFunctions = (all) => [
  ...all.filter(({ isValue }) => isValue),
  ...all
    .filter(({ name }) => name === 'HotatoMatchers')
    .flatMap(({ node }) =>
      node.members.map((member) => ({ name: `expect.${member.name.text}`, ...readComment(member) })),
    ),
];

function listUnexported(all) {
  const faults = all.flatMap(({ entry, name, listNamed }) => {
    const offered = all.filter((each) => [entry, 'hotato'].includes(each.entry)).map(({ symbol }) => symbol);
    // A value is named only through `typeof`, so it is the types in it that a user meets.
    const listTypes = (named) => named.flatMap((each) => (each.isType ? each : listTypes(each.listNamed())));
    return listTypes(listNamed())
      .filter(({ symbol }) => !offered.includes(symbol))
      .map((type) => `${name} names ${type.name}`);
  });
  return [...new Set(faults)];
}

const listUndocumented = (all) => all.filter(({ summary }) => summary === '').map(({ name }) => name);

const listWithoutExample = (all) =>
  listFunctions(all)
    .filter(({ examples }) => examples.length === 0)
    .map(({ name }) => name);

test('every type that a public signature names is exported, or is marked @internal', () => {
  expect(listUnexported(exported)).toEqual([]);
});

test('every export has a doc comment', () => {
  expect(listUndocumented(exported)).toEqual([]);
});

test('every function has an @example', () => {
  expect(listWithoutExample(exported)).toEqual([]);
});

test("the types of Jest's reporter need nothing of Vitest, though the two share their options", () => {
  const { node: reporter } = exported.find(({ entry }) => entry === 'hotato/jest/reporter');
  const program = ts.createProgram([reporter.getSourceFile().fileName], { module: ts.ModuleKind.NodeNext, types: [] });
  expect(
    program
      .getSourceFiles()
      .map(({ fileName }) => fileName)
      .filter((path) => path.includes('/vitest/')),
  ).toEqual([]);
});

describe('in a package with each of those faults', () => {
  const faulty = readDeclarations(
    folderWith({
      'package.json': { exports: { '.': { types: './dist/index.d.ts' } } },
      'dist/index.d.ts': `
        interface Parameter {}
        interface Parent {}
        interface Field {}
        /** @internal */
        interface Marked {}
        declare function hidden(parameter: Parameter): Promise<void>;
        /** Has a comment. */
        export declare const run: typeof hidden;
        export interface Options extends Parent { fields: readonly Field[]; marked: Marked }
        export {};`,
    }),
  );

  test('each is found', () => {
    expect(listUnexported(faulty)).toEqual(['run names Parameter', 'Options names Parent', 'Options names Field']);
    expect(listUndocumented(faulty)).toEqual(['Options']);
    expect(listWithoutExample(faulty)).toEqual(['run']);
  });
});

test('every example compiles against the packed declarations', () => {
  const examples = listFunctions(exported).flatMap(({ name, examples }) => examples.map((code) => ({ name, code })));
  const imported = exported.filter(({ isValue, isWhole }) => isValue && !isWhole);
  const folder = example('vitest', {
    'tsconfig.json': {
      compilerOptions: {
        strict: true,
        module: 'nodenext',
        moduleDetection: 'force',
        noEmit: true,
        skipLibCheck: true,
        lib: ['es2023'],
        types: ['hotato/vitest', 'vitest/globals', 'node'],
      },
      include: ['examples'],
    },
    'examples/globals.d.ts': [
      ...imported.map(({ entry, name }) => `declare const ${name}: typeof import('${entry}').${name};`),
      `declare const call: import('hotato').Call;`,
      `declare const agent: import('hotato').Transport;`,
    ].join('\n'),
    'examples/is-checked.mts': '// @ts-expect-error\nsay(1);',
    'examples/my-agent.d.mts': `
      export function createSession(): { start(options: object): Promise<void> };
      export function createAgent(): object;`,
    'examples/my-peer.d.mts': `export const startMyPeer: import('hotato').StartPeer;`,
    ...Object.fromEntries(examples.map(({ name, code }, index) => [`examples/${name}-${index}.mts`, code])),
  });
  expect(examples.length).toBeGreaterThan(30);
  expect(findTypeErrors(folder)).toBe('');
});

// To accept a change: npm test -- api-reference --update
test('docs/reference/api.md is as the declarations have it', async () => {
  await expect(renderReference(exported)).toMatchFileSnapshot('../../docs/reference/api.md');
});
