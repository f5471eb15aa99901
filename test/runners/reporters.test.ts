import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { example, expectToFitSchema, fixtureFiles, hotato, interruption, node, ROOT } from '../support/index.js';
import { readPage } from '../support/page.js';

const GREEN = {
  kind: 'hotato.results',
  version: 1,
  checks: [
    {
      key: 'old',
      source: 'matcher',
      id: 'old',
      title: '',
      status: 'pass',
      evidence: 'live',
      reasons: [],
      measurements: [],
    },
  ],
};

/** On a busy machine a call takes longer than the runners' default of 5 s. */
const testTimeout = 120_000;

const RUNNERS = {
  vitest: {
    command: ['node_modules/vitest/vitest.mjs', 'run'],
    head: `import { loadCall } from 'hotato';`,
    retried: (name, body, kind = 'test') => `${kind}('${name}', { retry: 2 }, ${body});`,
    config: (options, more = {}) => ({
      'vitest.config.ts': `import { hotato } from 'hotato/vitest/plugin'; export default { plugins: [hotato()],
        test: ${JSON.stringify({ globals: true, testTimeout, reporters: ['default', ['hotato/vitest/reporter', options]], ...more })} };`,
    }),
    gate: ['--'],
  },
  jest: {
    command: ['node_modules/jest/bin/jest.js', '--no-cache', '--transform={}'],
    head: `const { loadCall } = require('hotato');`,
    retried: (name, body, kind = 'test') => `jest.retryTimes(2); ${kind}('${name}', ${body});`,
    config: (options) => ({
      'package.json': {
        jest: { preset: 'hotato', testTimeout, reporters: ['default', ['hotato/jest/reporter', options]] },
      },
    }),
    gate: [],
  },
};

/** Runs `sources`, or else the example's own tests, over the results file of an earlier, green run. */
function runTests(name, sources, { args = [], files = {}, options = {}, config } = {}) {
  const runner = RUNNERS[name];
  const head = `${runner.head} const good = loadCall('good.wav'), bad = loadCall('bad.wav');
    const sleep = (ms) => new Promise((done) => setTimeout(done, ms));\n`;
  const folder = example(name, {
    ...runner.config(options, config),
    ...Object.fromEntries(Object.entries(sources).map(([file, source]) => [`${file}.spec.js`, head + source])),
    'good.wav': interruption({ replyAt: 5 }),
    'bad.wav': interruption({ stopAfter: null }),
    '.hotato/results.json': GREEN,
    ...files,
  });
  const [bin, ...flags] = runner.command;
  const only = Object.keys(sources).length > 0 ? ['spec'] : [];
  const run = node([join(ROOT, bin), ...flags, ...only, ...args], folder);
  const text = readFileSync(join(folder, options.outputFile ?? '.hotato/results.json'), 'utf8');
  const { checks } = JSON.parse(text);
  expectToFitSchema(JSON.parse(text), 'results');
  return { ...run, folder, text, checks, statuses: Object.fromEntries(checks.map(({ id, status }) => [id, status])) };
}

describe.each([
  ['vitest', ['--pool=forks', '--maxWorkers=2']],
  ['vitest', ['--pool=threads', '--maxWorkers=2']],
  ['jest', ['--maxWorkers=2']],
  ['jest', ['--runInBand']],
])('%s %j', (name, args) => {
  const { retried } = RUNNERS[name];

  test('collects every matcher, from every worker, under its own test', () => {
    const sources = {
      a: `describe('agent', () => { test('stops', () => { expect(good).toYield(); expect(good).toYield({ within: 0.9 }); expect(good).toRespondWithin(2); }); });
        test('talks on', () => expect(bad).toYield());
        test('opposite', () => { expect(bad).not.toYield(); expect(good).not.toYield(); });
        test('no moment', () => expect(good).not.toYield({ at: 6.9 }));
        test('typo', () => expect(good).toYield({ whithin: 1 }));
        test('twin', () => expect(good).toYield());
        test('twin', () => expect(bad).toYield());
        test('other fault', () => { expect(good).toYield(); expect('PRIVATE').toBe(''); });
        test('unrelated', () => {});
        test.skip('skipped', () => expect(bad).toYield());`,
      b: `test.concurrent('slow', async () => { await sleep(60); expect(bad).toYield(); });
        test.concurrent('quick', async () => { await sleep(5); expect(good).toYield(); });
        describe('hook', () => { beforeAll(() => { expect(good).toYield(); }); test('x', () => {}); });
        test('words', () => expect(loadCall({ transcript: [{ role: 'agent', text: 'PRIVATE' }] })).toPassConversationTest(
          { id: 'refund', assertions: { deterministic: [{ id: 'said', kind: 'phrase', regex: 'PRIVATE' }, { id: 'paid', kind: 'tool_call', name: 'pay' }] } }));`,
      c: `let tries = 0, others = 0, early = 0;
        ${retried('flaky', '() => { expect(good).toYield(); expect(tries++ < 2 ? bad : good).toYield(); }')}
        ${retried('gives up', `() => { if (early++ === 0) expect(bad).toYield(); throw new Error('PRIVATE'); }`)}
        ${retried('both', 'async () => { await sleep(5); expect(others++ < 1 ? bad : good).toYield(); }', 'test.concurrent')}
        test.concurrent('beside', async () => { await sleep(8); expect(good).toYield(); });`,
    };
    const { statuses, checks, text, status } = runTests(name, sources, { args });
    expect(statuses).toEqual({
      'agent > stops › toYield': 'pass',
      'agent > stops › toYield (2)': 'pass',
      'agent > stops › toRespondWithin': 'pass',
      'talks on › toYield': 'fail',
      'opposite › not.toYield': 'pass',
      'opposite › not.toYield (2)': 'fail',
      'no moment › not.toYield': 'inconclusive',
      'typo › toYield': 'inconclusive',
      'twin › toYield': 'pass',
      'twin (2) › toYield': 'fail',
      'other fault › toYield': 'pass',
      'other fault': 'fail',
      'slow › toYield': 'fail',
      'quick › toYield': 'pass',
      'no known test › toYield': 'pass',
      'words › toPassConversationTest(refund)': 'inconclusive',
      'flaky › toYield': 'pass',
      'flaky › toYield (2)': 'pass',
      'gives up': 'fail',
      'both › toYield': 'pass',
      'beside › toYield': 'pass',
    });
    expect(checks.find(({ id }) => id === 'talks on › toYield')).toMatchObject({
      key: 'matcher:a.spec.js:talks on:toYield',
      evidence: 'recording',
      file: 'a.spec.js',
      line: 4,
      measurements: [{ name: 'time_to_yield', value: null, bound: 1 }, { name: 'talk_over' }],
      timeline: expect.stringContaining('▲ 2.00 s'),
    });
    expect(text).toContain('There is no trace');
    expect(text).not.toContain('PRIVATE');
    expect(status).toBe(1);
  });
});

describe.each(['vitest', 'jest'])('%s', (name) => {
  const passing = `test('fine', () => expect(good).toYield());`;

  test('names the bundled battery as such, in the file that was asked for', () => {
    const { checks, status } = runTests(name, {}, { options: { outputFile: 'out/mine.json' } });
    expect(checks.map((check) => `${check.status} ${check.evidence}`)).toEqual(Array(13).fill('pass bundled'));
    expect(status).toBe(0);
  });

  test.each([
    ['a file that does not load', `throw new Error('no');`],
    ['a hook that fails after the tests', `${passing} afterAll(() => { throw new Error('no'); });`],
    ['a process that is killed', `${passing} test('dies', () => process.kill(process.pid, 'SIGKILL'));`],
  ])('is not green after %s', (_, source) => {
    const { checks, status } = runTests(name, { a: source });
    expect(checks).toContainEqual(expect.objectContaining({ source: 'runner', status: 'inconclusive' }));
    expect(checks.map(({ key }) => key)).not.toContain('old');
    expect(status).not.toBe(0);
  });

  test("takes the suite gate's checks too", () => {
    const flags = ['scenarios=own/scenarios', 'audio=own/audio', 'results=gate.json'].map(
      (flag) => `--hotato-suite-${flag}`,
    );
    const { statuses, folder } = runTests(
      name,
      { a: passing },
      { args: [...RUNNERS[name].gate, ...flags], files: fixtureFiles(null) },
    );
    expect(statuses).toEqual({ 'fine › toYield': 'pass', 'cut-in': 'fail' });
    expect(JSON.parse(readFileSync(join(folder, 'gate.json'), 'utf8')).checks).toMatchObject([
      { key: 'fixture:cut-in' },
    ]);
  });

  test('records its shard, beside the gate too, so that a missing one is noticed', async () => {
    const gate = ['scenarios=own/scenarios', 'audio=own/audio'].map((flag) => `--hotato-suite-${flag}`);
    const args = ['--shard=1/2', ...RUNNERS[name].gate, ...gate];
    const { text, folder } = runTests(name, { a: passing, b: passing }, { args, files: fixtureFiles(0.2) });
    const whole = name === 'vitest' ? { whole: expect.any(String) } : {};
    expect(JSON.parse(text).shard).toEqual({ of: name, index: 1, count: 2, ...whole });
    expect(await hotato('prove --saved .hotato', folder)).toMatchObject({
      status: 2,
      stdout: expect.stringMatching(/Shard 2\/2 of the \w+ run is missing/),
    });
  });

  test('is not green after a gate that could not run', () => {
    const { statuses } = runTests(name, { a: passing }, { args: [...RUNNERS[name].gate, '--hotato-suite=none'] });
    expect(statuses).toEqual({ 'fine › toYield': 'pass', 'suite gate': 'inconclusive' });
  });
});

test('Vitest is not green after an unhandled rejection, or a global set-up that throws', () => {
  const rejects = `test('fine', async () => { expect(good).toYield(); Promise.reject(new Error('no')); await sleep(10); });`;
  expect(runTests('vitest', { a: rejects }).statuses).toEqual({ 'fine › toYield': 'pass', 'test run': 'inconclusive' });
  const files = { 'setup.js': `export default () => { throw new Error('no'); };` };
  expect(runTests('vitest', {}, { files, config: { globalSetup: 'setup.js' } }).statuses).toEqual({
    'test run': 'inconclusive',
  });
});

test('Jest is not green after it finds no tests, or a global set-up that throws, though it makes no reporter', () => {
  const files = { 'setup.js': `module.exports = () => { throw new Error('no'); };` };
  for (const args of [['no-such-test'], ['--globalSetup=./setup.js']])
    expect(runTests('jest', {}, { args, files }).statuses).toEqual({ 'test run': 'inconclusive' });
});

test('with no reporter, nothing of the results is loaded or written', () => {
  const source = `import { createRequire } from 'node:module'; import { loadCall } from 'hotato'; import { expect, test } from 'vitest';
    test('x', () => {
      expect(loadCall('good.wav')).toYield();
      expect(Object.keys(createRequire(import.meta.url).cache).join()).toMatch(/lib.matchers/);
      expect(Object.keys(createRequire(import.meta.url).cache).join()).not.toMatch(/lib.reporters/);
    });`;
  const folder = example('vitest', { 'agent.test.ts': source, 'good.wav': interruption() });
  expect(node([join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run'], folder).status).toBe(0);
  expect(existsSync(join(folder, '.hotato/results.json'))).toBe(false);
});

test.each(['vitest', 'jest'])('%s reports what an exploration found, and what it covered', (name) => {
  const load = name === 'jest' ? 'require' : 'await import';
  const source = `const { explore, inProcess, say } = ${load}('hotato');
    const speech = Int16Array.from({ length: 24000 }, (_, at) =>
      3000 * (1 + 0.6 * Math.sin(at / 318)) * (Math.sin(at / 4.1) + 0.4 * (Math.random() - 0.5)));
    const deaf = inProcess((line) => {
      let heardAt;
      return (frame) => {
        if (!line.buffered && frame.some((sample) => sample > 600)) heardAt = line.now;
        if (!(line.now - heardAt > 0.8)) return;
        heardAt = undefined;
        return speech;
      };
    }, { sampleRate: 8000 });
    const withOnly = (sound) => explore(deaf, { script: [say('opening-hours')], calls: 4, sounds: [sound], greeting: false });
    test('holds', async () => expect(await withOnly('noise')).toHaveNoIncidents());
    test('yields', async () => expect(await withOnly('interruption')).toHaveNoIncidents());`;
  const { checks, output, folder } = runTests(name, { a: source });
  expect(checks).toMatchObject([
    {
      id: 'holds › toHaveNoIncidents',
      status: 'pass',
      reasons: [expect.stringContaining('4 calls covered 1 of 1 turn')],
    },
    { id: 'yields › toHaveNoIncidents', status: 'fail', evidence: 'live' },
  ]);
  expect(output).toContain('The agent mishandles an interruption');
  expect(readPage(folder, /Listen: (.+\.html)/.exec(output)[1]).text).toContain('Where the caller cut in');
});
