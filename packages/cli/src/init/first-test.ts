import { existsSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { isInside } from '@hotato/base';
import type { Stack } from '@hotato/core';
import { forbidsImportsInTs, listsTypes } from './config.js';
import { findDependency, findUp, type Project, pathFrom, textIn } from './project.js';
import type { Runner } from './runner.js';

interface FirstTest {
  readonly path: string;
  /** What picks it out on the runner's command line. */
  readonly filter: string;
  readonly source: string;
}

const SAMPLES = 'hotato/corpus/barge-in/audio';
const REQUIRES = [
  "require('hotato/jest');",
  "const { expect, test } = require('@jest/globals');",
  "const { loadCall } = require('hotato');",
];
/** Tests that need more than this one does, and make poor company for it. */
const HEAVY = /\b(e2e|integration|browser)\b/;

/** It goes beside a test that the runner already finds, and is written in the same way, so that it is found too. */
export function firstTest(project: Project, runner: Runner, tests: readonly string[], stack: Stack): FirstTest {
  const own = tests.filter((path) => isInside(project.folder, path));
  const distance = (path: string): number =>
    path.split(sep).length + (HEAVY.test(path.slice(project.folder.length)) ? 100 : 0);
  const earlier = own.find((path) => /^hotato\.(test|spec)\./.test(basename(path)));
  const model = earlier ?? own.toSorted((a, b) => distance(a) - distance(b) || (a < b ? -1 : 1))[0];
  const path = earlier ?? (model ? beside(model) : pathByConfig(project, runner));
  const filter = basename(path).replace(/\.\w+$/, '');
  return { path, filter, source: renderTest(project, runner, { path, model, stack }) };
}

function beside(model: string): string {
  const [, kind = 'test', extension] = /(?:\.(test|spec))?\.(\w+?)x?$/.exec(model) ?? [];
  return join(dirname(model), `hotato.${kind}.${extension}`);
}

function pathByConfig(project: Project, { name, config }: Runner): string {
  const { folder } = project;
  const patterns =
    config.match(/\b(include|testMatch|testRegex|roots|rootDir)["']?\s*:\s*(\[.*?]|\S+)/gs)?.join() ?? '';
  const parent = /(?<![\w.])(src|tests?|__tests__)(?=[/"'])/.exec(patterns)?.[1] ?? 'test';
  const kind = /\.spec\b/.test(patterns) && !/\.test\b/.test(patterns) ? 'spec' : 'test';
  const isTypeScript =
    name === 'vitest' ? existsSync(join(folder, 'tsconfig.json')) : /ts-jest|@swc\/jest/.test(config);
  // Where tsc would refuse a .ts file, the test takes an ending that the runner finds unasked.
  const isTsRefused = forbidsImportsInTs(project) && !/\.ts\b/.test(patterns);
  const extension = !isTypeScript ? 'js' : !isTsRefused ? 'ts' : name === 'vitest' ? 'mts' : 'js';
  return join(folder, parent, `hotato.${kind}.${extension}`);
}

function renderTest(
  project: Project,
  { name, hasVmModules, config }: Runner,
  { path, model, stack }: { path: string; model?: string; stack: Stack },
): string {
  const isTypeScript = path.endsWith('ts');
  const isModule = /\.m.s$/.test(path) || (project.manifest.type === 'module' && !/\.c.s$/.test(path));
  const isNative = name === 'vitest' ? isModule : hasVmModules && (isTypeScript ? /esm/i.test(config) : isModule);
  if (name === 'jest' && !isTypeScript && !isNative && !/^import /m.test(textIn(model)))
    return renderBody(REQUIRES, resolveSample, stack);

  // Without Node's types, tsc knows no `require`.
  const canResolve = !isTypeScript || findUp(project, ['node_modules/@types/node']) !== undefined;
  // Under pnpm, the types of @jest/globals are out of reach unless the project lists it.
  const usesGlobals = name === 'jest' && isTypeScript && findDependency(project, '@types/jest') !== undefined;
  // "tsc --init" loads no package of globals unless a file asks for it.
  const globals = isTypeScript ? [canResolve && 'node', usesGlobals && 'jest'] : [];
  const head = [
    ...globals.map((each) => each && !listsTypes(project, each) && `/// <reference types="${each}" />`),
    `import 'hotato/${name}';`,
    isNative && canResolve && "import { createRequire } from 'node:module';",
    !usesGlobals && `import { expect, test } from '${name === 'jest' ? '@jest/globals' : name}';`,
    "import { loadCall } from 'hotato';",
    isNative && canResolve && '\nconst require = createRequire(import.meta.url);',
  ].filter((line) => typeof line === 'string');
  const installed = findUp(project, ['node_modules/hotato']);
  const modules = installed ? pathFrom(project.folder, dirname(installed)) : 'node_modules';
  return renderBody(head, canResolve ? resolveSample : (file) => `'${modules}/${SAMPLES}/${file}'`, stack);
}

const resolveSample = (file: string): string => `require.resolve('${SAMPLES}/${file}')`;

const renderBody = (
  head: readonly string[],
  spellSample: (file: string) => string,
  stack: Stack,
): string => `${head.join('\n')}

// These calls ship with hotato, and say nothing about your agent. Put the paths of your own in their
// place, with the caller on channel 0 and the agent on channel 1.
const interruption = ${spellSample('hard-interruption.example.wav')};
const backchannel = ${spellSample('backchannel.example.wav')};

test('stops when the caller cuts in, then answers in time', () => {
  const call = loadCall(interruption, { stack: '${stack}' });
  expect(call).toYield({ within: 1 });
  expect(call).toRespondWithin(1.5);
});

test('keeps talking through "mhm"', () => {
  expect(loadCall(backchannel, { stack: '${stack}' })).toHoldThrough();
});
`;
