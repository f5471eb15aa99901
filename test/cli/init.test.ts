import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { git } from '../support/git.js';
import { folderWith, hotato, hotatoJson, ROOT } from '../support/index.js';
import { projectWith, shell } from '../support/project.js';
import { findTypeErrors } from '../support/type-errors.js';

const VITEST = { type: 'module', scripts: { test: 'vitest run' }, devDependencies: { vitest: '4', hotato: '0.1.0' } };
const JEST = { scripts: { test: 'jest' }, devDependencies: { jest: '30', hotato: '0.1.0' } };
const FROM_NPM_INIT = { type: 'commonjs', scripts: { test: 'echo "Error: no test specified" && exit 1' } };
const NATIVE_JEST = 'node --experimental-vm-modules node_modules/jest/bin/jest.js';
const COMMIT = 'c0ffee'.padEnd(40, '0');
const OWN_TEST = `test('own', () => {});`;

const read = (...path) => readFileSync(join(...path), 'utf8');
const init = async (cwd, flags = '') => (await hotatoJson(`init${flags}`, cwd)).json;
const stepsOf = (cwd, name = 'hotato.yml') => parse(read(cwd, '.github/workflows', name)).jobs.voice.steps;
/** No runner is installed in it, so `init` is quick. */
function bare(files) {
  const cwd = folderWith(files);
  git(cwd, 'init');
  return cwd;
}

describe('npm test passes after init', () => {
  test.each([
    ['a fresh Vitest project', { 'package.json': { ...VITEST, ...FROM_NPM_INIT } }, 'test/hotato.test.js'],
    ['a fresh Jest project', { 'package.json': { ...JEST, ...FROM_NPM_INIT } }, 'test/hotato.test.js'],
    [
      'Jest with ES modules',
      { 'package.json': { ...JEST, type: 'module', scripts: { test: NATIVE_JEST } } },
      'test/hotato.test.js',
    ],
    [
      'Jest with a preset, and its own idea of where tests are',
      {
        'package.json': {
          ...JEST,
          jest: { preset: './base/jest-preset.json', testMatch: ['**/checks/unit/*.spec.js'] },
        },
        'base/jest-preset.json': {},
        'checks/unit/own.spec.js': OWN_TEST,
        'e2e.test.js': 'not for Jest',
      },
      'checks/unit/hotato.spec.js',
    ],
    [
      'Vitest in a CommonJS TypeScript project, with a config that the script names',
      {
        'package.json': { ...VITEST, type: 'commonjs', scripts: { test: 'vitest run -c unit.config.mjs' } },
        'tsconfig.json': {},
        'unit.config.mjs': `export default { test: { include: ['src/**/*.spec.ts'] } };`,
      },
      'src/hotato.spec.ts',
    ],
  ])('in %s', async (_, files, path) => {
    const cwd = projectWith(files);
    const done = await init(cwd);
    expect(done.files).toContainEqual({ path, action: 'created' });
    expect(done.next[0]).toBe('Run the test: npm run test');
    expect(done.next[1]).toMatch(/, and call it: npx hotato run --suite barge-in --live$/);
    const { status, output } = await shell('npm test', cwd);
    expect(output).toMatch(/Tests:? +[23] passed/);
    expect(status).toBe(0);
  });
});

describe('tsc accepts the test and the config', () => {
  /** What "tsc --init" writes from TypeScript 5.9 on, and what it wrote before. */
  const TODAY = {
    ...{ module: 'nodenext', target: 'esnext', types: [], declaration: true, strict: true, skipLibCheck: true },
    ...{ noUncheckedIndexedAccess: true, exactOptionalPropertyTypes: true, noUncheckedSideEffectImports: true },
    ...{ verbatimModuleSyntax: true, isolatedModules: true, moduleDetection: 'force' },
  };
  const EARLIER = { target: 'es2016', module: 'commonjs', esModuleInterop: true, strict: true, skipLibCheck: true };
  const TS_JEST = { jest: { preset: 'ts-jest' }, devDependencies: { ...JEST.devDependencies, '@types/jest': '30' } };

  /** The runners are linked only after `init`, which would otherwise start one to list the tests. */
  async function initWithTypes(manifest, compilerOptions, modules) {
    const cwd = projectWith({ 'package.json': manifest, 'tsconfig.json': { compilerOptions } });
    for (const name of ['vitest', 'jest', '@types']) unlinkSync(join(cwd, 'node_modules', name));
    const link = (name) => symlinkSync(join(ROOT, 'node_modules', name), join(cwd, 'node_modules', name), 'junction');
    if (modules.includes('@types')) link('@types');
    const { files } = await init(cwd);
    for (const name of modules) if (name !== '@types') link(name);
    return { cwd, written: files.slice(0, 2).map(({ path }) => path) };
  }

  test.each([
    ['Vitest, ES modules', VITEST, TODAY, 'ts', 'ts'],
    ['Vitest, CommonJS', { ...VITEST, type: 'commonjs' }, TODAY, 'mts', 'mts'],
    ['Jest, ES modules', { ...JEST, ...TS_JEST, type: 'module' }, TODAY, 'ts', 'ts'],
    ['Jest, CommonJS', { ...JEST, ...TS_JEST }, TODAY, 'js', 'mts'],
    ['Jest, CommonJS, the earlier config', { ...JEST, ...TS_JEST }, EARLIER, 'ts', 'ts'],
  ])('with %s', async (_, manifest, compilerOptions, testEnding, configEnding) => {
    const { cwd, written } = await initWithTypes(manifest, compilerOptions, ['@types', 'vitest']);
    expect(written).toEqual([`test/hotato.test.${testEnding}`, `hotato.config.${configEnding}`]);
    expect(findTypeErrors(cwd)).toBe('');
  });

  test("without Node's types, and the test passes", async () => {
    const { cwd } = await initWithTypes({ ...VITEST, type: 'commonjs' }, TODAY, ['vitest']);
    expect(read(cwd, 'test/hotato.test.mts')).not.toContain('require');
    expect(findTypeErrors(cwd)).toBe('');
    expect(await shell('npm test', cwd)).toMatchObject({ status: 0, output: expect.stringMatching(/Tests +2 passed/) });
  });
});

test("a monorepo's package gets a workflow at the top, which is green on what git keeps, and red without contracts", async () => {
  const cwd = projectWith({
    'package.json': { workspaces: ['apps/*'] },
    'package-lock.json': {},
    'apps/voice agent/package.json': VITEST,
    'apps/voice agent/src/index.js': '',
  });
  await init(join(cwd, 'apps/voice agent/src'));
  git(cwd, 'add', 'apps');
  git(cwd, 'clean', '-fdx', 'apps');
  const [install, tests, contracts] = stepsOf(cwd, 'hotato-apps-voice-agent.yml').filter(({ run }) => run);
  const env = { GITHUB_STEP_SUMMARY: join(cwd, 'summary.md') };
  const play = async (step) => (await shell(step.run, join(cwd, step['working-directory']), env)).status;
  expect(install).toEqual({ run: 'npm ci' });
  expect([await play(tests), await play(contracts)]).toEqual([0, 0]);
  expect(read(cwd, 'summary.md')).toContain('sample-interruption');

  rmSync(join(cwd, 'apps/voice agent/contracts'), { recursive: true });
  expect(await play(contracts)).toBe(2);
});

test('it overwrites nothing, and a second run changes nothing', async () => {
  const own = {
    'package.json': JSON.stringify(JEST),
    'test/hotato.test.js': 'mine',
    '.github/workflows/hotato.yml': 'mine',
  };
  const cwd = bare({ ...own, '.gitignore': 'dist\r\n*.mp3\r\n!jingle.mp3' });
  expect((await init(cwd)).files.map(({ action }) => action)).toEqual([
    'kept',
    'created',
    'created',
    'kept',
    'extended',
  ]);
  for (const [name, content] of Object.entries(own)) expect(read(cwd, name)).toBe(content);
  expect(read(cwd, '.gitignore')).toMatch(/^dist\r\n\*\.mp3\r\n!jingle\.mp3\r\n([^\n]*\r\n)+$/);

  writeFileSync(join(cwd, 'jingle.mp3'), '');
  git(cwd, 'add', 'jingle.mp3', '.');
  expect(new Set((await init(cwd)).files.map(({ action }) => action))).toEqual(new Set(['kept']));
  expect(git(cwd, 'ls-files', '--others', '--modified')).toBe('');
});

test('files with a byte order mark are read, and a .gitignore that git cannot read is refused', async () => {
  const files = {
    'package.json': `\uFEFF${JSON.stringify({ ...VITEST, type: 'commonjs' })}\r\n`,
    'tsconfig.json': '\uFEFF{ // by tsc\r\n "compilerOptions": { "verbatimModuleSyntax": true, } }',
  };
  expect((await init(bare(files))).files[0].path).toBe('test/hotato.test.mts');
  const cwd = bare({ ...files, '.gitignore': Buffer.from('\uFEFF*.wav\r\n', 'utf16le') });
  expect((await init(cwd)).message).toContain('.gitignore is saved as UTF-16');
  expect(readdirSync(cwd)).not.toContain('test');
});

test('a missing test script is added in the style of package.json, and any other is left alone', async () => {
  const cwd = bare({ 'package.json': '{\r\n\t"scripts": {\r\n\t\t"start": "node ."\r\n\t}\r\n}\r\n' });
  expect((await init(cwd)).files[0]).toEqual({ path: 'package.json', action: 'extended' });
  expect(read(cwd, 'package.json')).toBe(
    '{\r\n\t"scripts": {\r\n\t\t"start": "node .",\r\n\t\t"test": "vitest run"\r\n\t}\r\n}\r\n',
  );
  const own = '{ "scripts": { "test": "mocha" } }';
  const other = bare({ 'package.json': own });
  expect((await init(other)).next).toContain('Run the test: npx vitest run');
  expect(read(other, 'package.json')).toBe(own);
});

test('git takes contracts and fixtures, and leaves calls and what is made from them', async () => {
  const kept = ['fixtures/audio/cut-in.example.wav', 'fixtures/scenarios/cut-in.json', 'more/a.hotato/audio/event.wav'];
  const left = [
    'call.wav',
    'calls/CALL.WAV',
    'calls/a.mp3',
    'calls/a.call.json',
    'hotato-output/a.json',
    '.hotato/audio/a.wav',
    'node_modules/a',
  ];
  const cwd = bare(Object.fromEntries([...kept, ...left].map((name) => [name, ''])));
  await init(cwd);
  git(cwd, 'add', '--all');
  const tracked = git(cwd, 'ls-files').split('\n');
  expect(tracked).toEqual(expect.arrayContaining([...kept, 'contracts/sample-interruption.hotato/audio/event.wav']));
  expect(tracked.filter((name) => left.includes(name))).toEqual([]);
});

test('it says what stands in the way', async () => {
  const cwd = projectWith({
    'package.json': { ...JEST, devDependencies: { jest: '30', hotato: 'file:../hotato.tgz' } },
    'jest.config.json': { testMatch: ['**/*.check.js'] },
    '.gitignore': 'audio/\n',
    'customer.wav': '',
  });
  git(cwd, 'add', 'customer.wav');
  expect((await init(cwd)).next.slice(0, 4)).toEqual([
    expect.stringContaining('CI cannot install hotato from ../hotato.tgz'),
    expect.stringContaining('does not cover test/hotato.test.js'),
    expect.stringContaining('keeps contracts out of git'),
    expect.stringContaining('such as customer.wav'),
  ]);
});

test.each([
  ['vapi', { 'package.json': { dependencies: { twilio: '5', '@vapi-ai/server-sdk': '1' } } }],
  ['retell', { '.env.example': 'RETELL_API_KEY=' }],
  ['livekit', { 'package.json': { dependencies: { '@livekit/agents': '1' } } }],
  ['pipecat', { 'requirements.txt': 'livekit\npipecat-ai[twilio]' }],
  ['generic', { 'package.json': { dependencies: { vapid: '1' } } }],
])('it detects the stack %s', async (stack, files) => {
  const cwd = bare(files);
  expect((await init(cwd)).stack).toBe(stack);
  expect(read(cwd, 'test/hotato.test.js')).toContain(`stack: '${stack}'`);
});

const hasActionlint = spawnSync('actionlint', ['-version']).status === 0;

describe.each([
  ['npm ci', 'github:acme/hotato', 'package-lock.json', `"git+ssh://git@github.com/acme/hotato.git#${COMMIT}"`],
  [
    'pnpm i --frozen-lockfile',
    'acme/hotato#main',
    'pnpm-lock.yaml',
    `codeload.github.com/acme/hotato/tar.gz/${COMMIT}`,
  ],
  [
    'yarn install --frozen-lockfile',
    'git+https://github.com/acme/hotato.git',
    'yarn.lock',
    `acme/hotato.git#commit=${COMMIT}`,
  ],
  ['npm i', 'file:vendor/hotato.tgz', 'README.md', ''],
  ['npm ci', 'git+https://git.example.com/acme/hotato.git', 'package-lock.json', `acme/hotato.git#${COMMIT}`],
])('with %s and hotato from %s', (install, spec, lockfile, locked) => {
  const written = async () => {
    const cwd = bare({ 'package.json': { devDependencies: { hotato: spec } }, [lockfile]: locked });
    await init(cwd);
    return cwd;
  };

  test('the workflow installs, and uses the Action only where GitHub has it', async () => {
    const steps = stepsOf(await written());
    expect(steps).toContainEqual({ run: install });
    expect(steps.at(-1).uses).toBe(/vendor|example/.test(spec) ? undefined : `acme/hotato@${COMMIT}`);
  });

  test.runIf(hasActionlint)('actionlint finds no fault', async () => {
    expect(spawnSync('actionlint', { cwd: await written(), encoding: 'utf8' })).toMatchObject({
      status: 0,
      stdout: '',
    });
  });
});

test('init starter begins a project in a new folder, and leaves alone a repository that ignores it', async () => {
  const cwd = bare({ '.gitignore': 'scratch/' });
  const { status, stdout } = await hotato('init starter --stack twilio --out scratch/voice', cwd);
  expect(stdout).toMatch(/Stack: twilio.*created +scratch\/voice\/package\.json.*npm i -D vitest/s);
  expect(readdirSync(join(cwd, 'scratch/voice/.github/workflows'))).toEqual(['hotato.yml']);
  expect(status).toBe(0);
});

test('a link is not written through', async () => {
  const cwd = bare({});
  mkdirSync(join(cwd, 'test'));
  symlinkSync(join(cwd, 'missing'), join(cwd, 'test/hotato.test.js'), 'junction');
  expect((await init(cwd)).files).toContainEqual({ path: 'test/hotato.test.js', action: 'kept' });
});

test('a broken package.json is named, and nothing is written', async () => {
  const cwd = bare({ 'package.json': '{ "name": ' });
  expect(await init(cwd)).toMatchObject({ exit_code: 2, message: expect.stringContaining('package.json:1') });
  expect(readdirSync(cwd).sort()).toEqual(['.git', 'package.json']);
});
