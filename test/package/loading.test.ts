import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, inject, test } from 'vitest';
import { example, folderWith, INSTALLED, interruption, node, ROOT } from '../support/index.js';

/** Code that two exports of a workspace share is in a file whose name changes with each build. */
const findBundle = (workspace, mark) =>
  globSync('*.js', { cwd: join(INSTALLED, 'dist/lib', workspace), absolute: true }).find((path) =>
    readFileSync(path, 'utf8').includes(mark),
  );

/** Text that only each kind of code holds, and where that code is. Names of files would miss a copy inside a bundle. */
const HEAVY = {
  cli: { mark: 'CommanderError', home: findBundle('cli', 'CommanderError') },
  mcp: { mark: 'tools/call', home: join(INSTALLED, 'dist/lib/mcp/index.js') },
  sockets: { mark: 'Sec-WebSocket-Key', home: join(ROOT, 'node_modules/ws/lib/websocket.js') },
  speech: { mark: 'moonshine-tiny/en', home: join(INSTALLED, 'dist/lib/speech/index.js') },
  transports: { mark: 'streamSid', home: join(INSTALLED, 'dist/lib/live/index.js') },
  vendors: { mark: 'api.retellai.com', home: join(INSTALLED, 'dist/lib/platforms/index.js') },
  queries: { mark: 'CamelCasePlugin', home: findBundle('workspace', 'CamelCasePlugin') },
  sqlite: { mark: 'databasePrepareSync', home: join(ROOT, 'node_modules/libsql/index.js') },
  postgres: { mark: 'SCRAM-SHA-256', home: join(ROOT, 'node_modules/pg/lib/crypto/sasl.js') },
  workspace: { mark: 'hotato_versions', home: findBundle('workspace', 'hotato_versions') },
};

const heavyCodeIn = (paths) => {
  const sources = paths.map((path) => readFileSync(path, 'utf8'));
  return Object.keys(HEAVY).filter((kind) => sources.some((source) => source.includes(HEAVY[kind].mark)));
};

const REQUIRE = `const { loadCall } = require('hotato'); const { writeFileSync } = require('node:fs');`;
const IMPORT = `import { loadCall } from 'hotato'; import { writeFileSync } from 'node:fs';
  import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);`;
const SAVE = `writeFileSync('loaded.json', JSON.stringify(Object.keys(require.cache).filter((path) => !path.includes('agent.test.'))));`;
const ALONE = `const { expect } = require('expect'); expect.extend({ toYield });
  expect(loadCall('call.wav')).toYield(); ${SAVE}`;
const IN_A_TEST = `test('yields', () => { expect(loadCall('call.wav')).toYield(); ${SAVE} });`;

test.each(Object.keys(HEAVY))('%s code is known by its mark', (kind) => {
  expect(heavyCodeIn([HEAVY[kind].home])).toContain(kind);
});

test.each([
  {
    entry: 'hotato/matchers by require',
    file: 'use.cjs',
    source: `${REQUIRE} const { toYield } = require('hotato/matchers'); ${ALONE}`,
  },
  {
    entry: 'hotato/matchers by import',
    file: 'use.mjs',
    source: `${IMPORT} import { toYield } from 'hotato/matchers'; ${ALONE}`,
  },
  {
    entry: 'hotato/jest',
    file: 'agent.test.js',
    source: `${REQUIRE} require('hotato/jest'); ${IN_A_TEST}`,
    args: [join(ROOT, 'node_modules/jest/bin/jest.js')],
  },
  {
    entry: 'hotato/vitest',
    project: 'vitest',
    file: 'agent.test.ts',
    source: `${IMPORT} import 'hotato/vitest'; import { expect, test } from 'vitest'; ${IN_A_TEST}`,
    args: [join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run'],
  },
])(
  'hotato and $entry load no CLI, socket, MCP, speech, vendor or workspace code',
  ({ project = 'jest', file, source, args = [file] }) => {
    const folder = example(project, { [file]: source, 'call.wav': interruption() });
    expect(node(args, folder)).toMatchObject({ status: 0 });
    const loaded = JSON.parse(readFileSync(join(folder, 'loaded.json'), 'utf8'));
    expect(loaded).toContain(join(INSTALLED, 'dist/lib/matchers/index.js'));
    expect(heavyCodeIn(loaded)).toEqual([]);
  },
);

test("the Action's bundle holds none of the workspace", () => {
  const bundle = globSync('**/*.{js,cjs,mjs}', { cwd: join(inject('actionFolder'), 'action/dist'), absolute: true });
  expect(bundle).not.toEqual([]);
  expect(heavyCodeIn(bundle).filter((kind) => ['queries', 'sqlite', 'postgres', 'workspace'].includes(kind))).toEqual(
    [],
  );
});

test('import and require give the same classes and functions', () => {
  const source = `import * as imported from 'hotato'; import { createRequire } from 'node:module';
    const required = createRequire(import.meta.url)('hotato');
    const differing = Object.keys(required).filter((name) => imported[name] !== required[name]);
    try { imported.say(); } catch (error) { console.log(JSON.stringify([differing, error instanceof required.HotatoError])); }`;
  const { stdout } = node(['use.mjs'], folderWith({ 'package.json': {}, 'use.mjs': source }));
  expect(JSON.parse(stdout)).toEqual([[], true]);
});

test('a Jest test that mocks node:fs and resets its modules keeps the hotato that it loaded', () => {
  const source = `const { HotatoError, loadCall } = require('hotato');
    test('yields', () => {
      jest.doMock('node:fs');
      jest.resetModules();
      expect(loadCall('call.wav')).toYield();
      expect(() => loadCall('missing.wav')).toThrow(HotatoError);
    });`;
  const folder = example('jest', { 'agent.test.js': source, 'call.wav': interruption() });
  expect(node([join(ROOT, 'node_modules/jest/bin/jest.js')], folder)).toMatchObject({ status: 0 });
});
