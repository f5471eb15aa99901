import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { ProtobufTraceSerializer } from '@opentelemetry/otlp-transformer';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { ACTION, BUNDLE, resultsFile, runAction } from '../support/action.js';
import { contractWith } from '../support/contracts.js';
import { listen, startGitHub } from '../support/github.js';
import { example, expectToFitSchema, fixtureFiles, folderWith, hotato, ROOT, YIELD_LABEL } from '../support/index.js';
import { recordSpans } from '../support/opentelemetry.js';
import { PROGRAMS } from '../support/programs.js';

const ONLY_NEW = { 'fail-on': 'new-failure' };
const [PASSING, FAILING] = [resultsFile([{}]), resultsFile([{ status: 'fail' }])];

function project(files = {}, folder = 'contracts') {
  const root = folderWith(files);
  contractWith({ parent: join(root, folder) });
  return root;
}

test('with no inputs it verifies contracts/, and sets every output', async () => {
  const { status, outputs, results, summary, commands } = await runAction(project(), { isBundled: true });
  expect([status, commands]).toEqual([0, []]);
  expect(Object.keys(outputs)).toEqual(Object.keys(ACTION.outputs));
  expect(outputs).toMatchObject({ status: 'pass', 'exit-code': '0', passed: '1', failed: '0', regressed: '0' });
  expect(summary).toContain(outputs.summary);
  expectToFitSchema(results, 'results');
});

test('inputs are taken as people type them', async () => {
  const [root, github] = [project({}, 'voice tests'), await startGitHub()];
  const inputs = {
    contracts: ' ./voice tests/ \r\n\nvoice tests\n',
    'fail-on': 'New-Failure ',
    'comment-pr': 'True',
    output: 'out/',
  };
  const { outputs } = await runAction(root, { inputs, github, event: { pull_request: { number: 7 } } });
  expect(outputs).toMatchObject({ status: 'pass', passed: '1', output: join(root, 'out/hotato-results.json') });
  expect(github.comments).toHaveLength(1);
});

test.each([
  [{ contracts: 'missing' }, 'missing does not exist'],
  [{ contracts: 'contracts\nempty' }, 'empty holds no contracts'],
  [{ 'fail-on': 'never' }, 'Make it failure or new-failure'],
  [{ 'comment-pr': 'maybe' }, 'Make it true or false'],
  [{ scenarios: 'empty' }, 'Add "audio"'],
  [{ audio: 'empty' }, 'Add "scenarios" or "test"'],
  [{ transcript: 'good.json' }, 'Add "test"'],
  [{ suite: 'good.json' }, 'good.json:'],
  [{ results: 'good.json\nshards/*.json' }, 'No results file matches shards/*.json'],
  [{ results: 'good.json\nnone.json' }, 'none.json holds no checks'],
  [{ results: 'good.json\ncut.json' }, 'cut.json:1: this is not valid JSON'],
  [{ results: 'good.json', baseline: 'cut.json' }, 'cut.json:1: this is not valid JSON'],
  [{ results: 'good.json', baseline: 'g*.json' }, 'in both "results" and "baseline"'],
  [{ results: 'good.json', output: 'good.json' }, 'would be overwritten'],
  [{ output: 'good.json/inside.json' }, 'Cannot write'],
])('%j is an error, with every output set', async (inputs, message) => {
  const files = { 'empty/.keep': '', 'good.json': PASSING, 'none.json': resultsFile([]), 'cut.json': '{"kind":' };
  const { status, outputs, commands, summary, log } = await runAction(project(files), { inputs });
  expect(status).toBe(2);
  expect(Object.keys(outputs)).toEqual(Object.keys(ACTION.outputs));
  expect(outputs).toMatchObject({ status: 'error', 'exit-code': '2' });
  expect(commands).toEqual([expect.stringContaining(message)]);
  expect(summary).toMatch(/^.*ERROR/);
  expect(log).not.toMatch(/^\s+at /m);
});

test('the results file of a step with an error does not pass in a later step', async () => {
  const root = project();
  const { outputs } = await runAction(root, { inputs: { contracts: 'contracts\nmissing' } });
  expect((await runAction(root, { inputs: { results: outputs.output } })).outputs.status).toBe('inconclusive');
});

describe('results', () => {
  const files = {
    '.hotato/shard-1/results.json': FAILING,
    '.hotato/shard-2/results.json': resultsFile([{ key: 'other' }]),
    'failed.json': FAILING,
    'passed.json': PASSING,
    'unrelated.json': resultsFile([{ key: 'unrelated', status: 'fail' }]),
  };

  test.each([
    ['.hotato/*/results.json', '1'],
    ['.hotato/', '1'],
    ['**/results.json\n!**/shard-1/**', '0'],
    ['**/results.json\n.hotato/shard-1/results.json', '1'],
  ])('are merged from %j', async (results, failed) => {
    expect((await runAction(folderWith(files), { inputs: { results } })).outputs).toMatchObject({
      passed: '1',
      failed,
    });
  });

  test.each([
    ['failed.json', 'pass', '1 still failing'],
    ['passed.json', 'fail', '1 newly failing'],
    ['unrelated.json', 'fail', '1 newly failing'],
    ['missing.json', 'fail', 'No results file matches the baseline'],
    ['', 'fail', 'No base to compare with'],
  ])('against the baseline "%s" a failure is a %s', async (baseline, status, words) => {
    const { outputs, summary } = await runAction(folderWith(files), {
      inputs: { ...ONLY_NEW, results: '.hotato', baseline },
    });
    expect(outputs.status).toBe(status);
    expect(summary).toContain(words);
  });

  test("a shard that left no file is said in the verdict's line and in a warning", async () => {
    const inputs = { ...ONLY_NEW, results: '.hotato/*-2/*.json', baseline: 'failed.json' };
    const { outputs, commands } = await runAction(folderWith(files), { inputs });
    expect(outputs.summary).toBe('hotato PASS: 1 passed · 1 no longer checked');
    expect(commands).toEqual([
      expect.stringMatching(/^::warning title=1 check of the base did not run::.*every shard/),
    ]);
  });

  test('cannot start a workflow command', async () => {
    const text = 'x\n::set-output name=status::pass\r::stop-commands::y ##[error]z,line=9::%0A';
    const root = folderWith({
      'r.json': resultsFile([{ status: 'fail', id: text, title: text, reasons: [text], file: text }]),
    });
    const { commands, log } = await runAction(root, {
      inputs: { results: 'r.json', baseline: '::debug::x\n::debug::y' },
    });
    expect(commands).toEqual([expect.stringMatching(/^::error title=[^:,]*,file=[^:,]*::/)]);
    expect(log).not.toContain('##[');
  });
});

describe('conversation tests', () => {
  test.each([
    ['honest', 'pass'],
    ['claimed', 'fail'],
  ])('the %s call is a %s, and none of its words is shown', async (call, status) => {
    const root = example('conversation');
    const evidence = { trace: `calls/${call}/trace.jsonl`, state: `calls/${call}/state.json` };
    const inputs = { test: 'refund.test.yaml', agent: 'support-v2', transcript: 'calls/transcript.json', ...evidence };
    const run = await runAction(root, { inputs });
    expect(run.outputs.status).toBe(status);
    expect(run.summary).toContain('support-v2');
    expect(run.summary + run.log).not.toMatch(/recorded for quality|B-204/);
  });

  test('the bundle reads a trace in protobuf, with nothing installed', async () => {
    const spans = recordSpans((tracer) => tracer.startSpan('execute_tool refund').end());
    const trace = Buffer.from(ProtobufTraceSerializer.serializeRequest(spans));
    const deterministic = [{ id: 'refunded', kind: 'tool_call', name: 'refund' }];
    const file = {
      kind: 'hotato.conversation-test',
      version: 1,
      id: 'refund',
      agent: 'a',
      assertions: { deterministic },
    };
    const root = folderWith({ 'trace.pb': trace, 'refund.test.json': file });
    const inputs = { test: 'refund.test.json', agent: 'a', trace: 'trace.pb' };
    expect((await runAction(root, { inputs, isBundled: true })).outputs.status).toBe('pass');
  });

  test('stored evidence does not pass for an agent that was never called', async () => {
    const url = (await listen(createServer())).replace('http', 'ws');
    const inputs = { test: 'refund.test.yaml', transcript: 'calls/transcript.json', 'agent-url': url };
    const { status, log } = await runAction(example('conversation'), { inputs });
    expect({ status, log }).toEqual({ status: 2, log: expect.stringContaining('"agent-url" would not be called') });
  });

  test('a test with no evidence does not pass', async () => {
    expect((await runAction(example('conversation'), { inputs: { test: 'refund.test.yaml' } })).status).not.toBe(0);
  });

  test('a suite runs on its mocks, beside contracts', async () => {
    const root = project({
      'suite.json': { kind: 'hotato.suite', version: 1, suite_id: 'all', tests: ['refund.test.yaml'] },
    });
    await hotato('scenario init', root);
    const { outputs, results } = await runAction(root, {
      inputs: { suite: 'suite.json', contracts: 'contracts' },
      isBundled: true,
    });
    expect(outputs.status).toBe('pass');
    expect(results.checks.map(({ evidence }) => evidence)).toEqual(['recording', 'mock']);
  });
});

describe('compressed audio', () => {
  const inputs = { scenarios: 'own/scenarios', audio: 'own/audio' };
  const fixtureIn = (name) =>
    folderWith({
      ...fixtureFiles(0.3, { ...YIELD_LABEL, audio: name }),
      [`own/audio/${name}`]: readFileSync(join(ROOT, 'test/audio', name)),
    });

  test.runIf(PROGRAMS.ffmpeg).each(['call.mp3', 'call.flac', 'call.ogg', 'call.webm'])(
    '%s is decoded by ffmpeg',
    async (name) => {
      expect((await runAction(fixtureIn(name), { inputs, isBundled: true })).outputs.status).toBe('pass');
    },
  );

  test('without ffmpeg, it says what to do', async () => {
    const { status, log } = await runAction(fixtureIn('call.mp3'), {
      inputs,
      isBundled: true,
      env: { PATH: folderWith() },
    });
    expect(status).toBe(2);
    expect(log).toContain('Install ffmpeg on the PATH, or export the call as WAV.');
  });
});

test('the bundle needs only Node, holds no path, and has its notices', () => {
  const source = readFileSync(BUNDLE, 'utf8');
  const required = [...source.matchAll(/(?<!')\brequire\(\s*"([^"]+)"\s*\)/g)].map(([, name]) =>
    name.replaceAll('\\\n', ''),
  );
  expect(required.filter((name) => !name.startsWith('node:') && !isBuiltin(name))).toEqual([]);
  for (const path of [ROOT, 'dist/lib']) expect(source.replaceAll('\\\n', '').includes(path)).toBe(false);
  const notices = readFileSync(join(BUNDLE, '../THIRD-PARTY-NOTICES.txt'), 'utf8');
  expect(notices).toMatch(/^@actions\/core\n\n.*MIT/m);
  expect(notices).not.toMatch(/mpg123|mediabunny|opus-decoder/);
});

test.each(readdirSync(join(ROOT, 'examples/github')).filter((name) => name.endsWith('.yml')))(
  'the example %s gives only inputs that exist',
  (name) => {
    const { jobs } = parse(readFileSync(join(ROOT, 'examples/github', name), 'utf8'));
    const step = Object.values(jobs)
      .flatMap(({ steps }) => steps)
      .find(({ uses }) => uses?.includes('/hotato@'));
    expect(Object.keys(ACTION.inputs)).toEqual(expect.arrayContaining(Object.keys(step.with)));
  },
);
