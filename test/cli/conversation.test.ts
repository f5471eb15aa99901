import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  example,
  expectToFitSchema,
  folderWith,
  hotato,
  hotatoJson,
  interruption,
  node,
  ROOT,
} from '../support/index.js';
import { screen } from '../support/screen.js';

const SAID = { id: 'said', kind: 'phrase', regex: 'hello', dimension: 'conversation' };
const CALLED = { id: 'called', kind: 'tool_call', name: 'refund', dimension: 'outcome' };
const RUBRIC = { id: 'kind', kind: 'judge_rubric', criterion: 'It is kind.', evidence: ['transcript'] };
const TRANSCRIPT = { 'said.json': [{ role: 'agent', text: 'Hello.' }] };
const testOf = (deterministic, rest = {}) => ({
  kind: 'hotato.conversation-test',
  version: 1,
  id: 't',
  assertions: { deterministic },
  ...rest,
});
const scenarioOf = (rest = {}) => ({
  kind: 'hotato.scenario',
  version: 1,
  id: 's',
  caller: { script: [{ say: 'hello' }] },
  ...rest,
});
const CLAIMED =
  'test run refund.test.yaml --transcript calls/transcript.json --trace calls/claimed/trace.jsonl --state calls/claimed/state.json';

describe('the example', () => {
  test('passes in Vitest', () => {
    const { status, output } = node([join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run'], example('conversation'));
    expect(output).toContain('2 passed');
    expect(status).toBe(0);
  });

  test("fails its README's command for the refund that was only claimed", async () => {
    const folder = example('conversation');
    expect(readFileSync(join(folder, 'README.md'), 'utf8')).toContain(CLAIMED);
    const { status, json } = await hotatoJson(CLAIMED, folder);
    expect(json.dimensions.outcome).toEqual({
      pass: 0,
      fail: 2,
      inconclusive: 0,
      ids: ['refund-issued', 'refund-stored'],
    });
    expect(json).toMatchObject({
      kind: 'hotato.test-run',
      origin: 'real',
      agent: 'support',
      success: { passed: false },
    });
    expect(status).toBe(1);
  });
});

test("the matcher works in Jest's sandbox, with inline tests, lists, asynchronous state and a judge", () => {
  const source = `const { loadCall, runConversationTest } = require('hotato');
    const saying = (text, state) => loadCall({ transcript: [{ role: 'agent', text }], state });
    const testOf = (deterministic, rubric) => ({ id: 't', assertions: { deterministic, rubric } });
    const hello = testOf([${JSON.stringify(SAID)}], [${JSON.stringify(RUBRIC)}]);
    test('a failure', () => {
      expect(() => expect(saying('no')).toPassConversationTest(hello)).toThrow(/FAIL said[^]*Expected: someone says .hello.[^]*never said/);
    });
    test('missing evidence under .not', () => {
      expect(() => expect(saying('no')).not.toPassConversationTest(testOf([${JSON.stringify(CALLED)}]))).toThrow('There is no trace');
    });
    test('lists', () => {
      const calls = ['hello', 'hello', 'hello', 'no'].map((text) => saying(text));
      expect(calls).toPassConversationTest(hello, { passRate: 0.75 });
      expect(() => expect(calls).toPassConversationTest(hello)).toThrow('3 of 4 runs passed');
      expect(() => expect([]).not.toPassConversationTest(hello)).toThrow('empty list');
      expect(() => expect(calls).toPassConversationTest(hello, { passRate: 0 })).toThrow('above 0');
    });
    test('a database', async () => {
      const stored = testOf([{ id: 'a', kind: 'state', resource: 'orders', filters: { id: 1 }, expect: { on: '1970-01-01T00:00:00.000Z' } }]);
      const call = saying('hello', async (resource, { id }) => (id === 1 ? { on: new Date(0) } : null));
      expect(() => expect(call).toPassConversationTest(stored)).toThrow('runConversationTest');
      expect(() => expect(runConversationTest(stored, call)).toPassConversationTest()).toThrow('Await it');
      const result = await runConversationTest(stored, call);
      expect(result).toPassConversationTest();
      expect(result).toPassConversationTest(stored);
      expect(() => expect(result).toPassConversationTest(hello)).toThrow('another test');
    });
    test('a judge', async () => {
      const judge = { provider: () => ({ verdict: 'fail', rationale: 'Curt.', turns: [0] }) };
      expect(await runConversationTest(hello, saying('hello'), { judge })).toPassConversationTest();
      expect(await runConversationTest(hello, saying('hello'), { judge, gateJudge: true })).not.toPassConversationTest();
    });`;
  const { status, output } = node(
    [join(ROOT, 'node_modules/jest/bin/jest.js')],
    example('jest', { 'agent.test.js': source }),
  );
  expect(output).toContain('5 passed');
  expect(status).toBe(0);
});

describe('missing evidence', () => {
  const lenient = { success: { required: ['no_deterministic_fail'] } };
  test.each([
    [1, 'by default', {}],
    [0, 'where the file asks only for no failure', lenient],
    [1, 'where the file asks only about rubrics', { success: { required: ['no_rubric_failure'] } }],
    [1, 'under the policy fail', { ...lenient, inconclusive_policy: 'fail' }],
    [2, 'under the policy refuse', { inconclusive_policy: 'refuse' }],
  ])('gives a test exit %i %s', async (code, _, rest) => {
    const folder = folderWith({ ...TRANSCRIPT, 't.json': testOf([SAID, CALLED], rest) });
    expect((await hotato('test run t.json --transcript said.json', folder)).status).toBe(code);
  });

  test('gets through a bare assert run, which says so', async () => {
    const folder = folderWith({ 'a.json': { version: 1, assertions: [CALLED] } });
    expect(screen(await hotato('assert run --assertions a.json', folder))).toMatchInlineSnapshot(`
      "INCONCLUSIVE called (tool_call, outcome)
        Expected: refund is called
        Seen:     There is no trace. Supply one with --trace, or "trace" in loadCall().

      hotato assert: 0 passed, 0 failed, 1 inconclusive
      Inconclusive checks do not fail this run. To gate on them, add --inconclusive-policy fail.

      Strength of the evidence: 0 of 4 ("none"), since there is nothing to go on.
      [exit 0]"
    `);
    expect((await hotato('assert run --assertions a.json --inconclusive-policy refuse', folder)).status).toBe(2);
  });

  test('a test with only advisory rubrics has no verdict', async () => {
    const folder = folderWith({ ...TRANSCRIPT, 't.json': testOf([], { assertions: { rubric: [RUBRIC] } }) });
    expect((await hotato('test run t.json --transcript said.json', folder)).status).toBe(2);
  });
});

test('a misspelt key is named with its file, its line and the right key', async () => {
  const folder = folderWith({
    'a.yaml':
      '\uFEFFversion: 1\r\nassertions:\r\n  - id: a\r\n    kind: phrase\r\n    regex: hi\r\n    absnet: true\r\n',
  });
  const { status, stderr } = await hotato('assert run --assertions a.yaml', folder);
  expect(stderr).toBe('hotato: a.yaml:6: assertions[0] has an unknown key, "absnet". Did you mean "absent"?\n');
  expect(status).toBe(2);
});

test('timing kinds agree with run, and paths start from the file', async () => {
  const assertions = (bound) => [
    { id: 'turn', kind: 'turn_taking', expect: 'yield', at: 2, within: bound },
    { id: 'field', kind: 'latency', field: 'verdict.seconds_to_yield', max: bound },
    { id: 'present', kind: 'outcome', all_of: [{ field_present: 'verdict.seconds_to_yield' }] },
    { id: 'contract', kind: 'timing_contract', bundle: '../contracts/cut-in.hotato' },
    { id: 'pack', kind: 'policy', pack_path: 'packs\\own.yaml' },
  ];
  const folder = folderWith({
    ...TRANSCRIPT,
    'call.wav': interruption(),
    'never.wav': interruption({ stopAfter: null }),
    'tests/packs/own.yaml': 'name: own\nversion: 1\nrules: [{ id: greets, type: required_disclosure, regex: hello }]',
  });
  await hotato('contract create --stereo call.wav --id cut-in --onset 2 --expect yield --out contracts', folder);
  const measured = (await hotatoJson('run --stereo call.wav', folder)).json.events[0].verdict.seconds_to_yield;
  const statuses = async (bound, audio) => {
    writeFileSync(join(folder, 'tests/a.json'), JSON.stringify({ version: 1, assertions: assertions(bound) }));
    const { json } = await hotatoJson(
      `assert run --assertions tests/a.json --stereo ${audio} --transcript said.json`,
      folder,
    );
    return json.results.map(({ status }) => status[0]).join('');
  };
  expect(await statuses(measured, 'call.wav')).toBe('PPPPP');
  expect(await statuses(measured - 0.01, 'call.wav')).toBe('FFPPP');
  appendFileSync(join(folder, 'contracts/cut-in.hotato/audio/event.wav'), '\0\0');
  expect(await statuses(3, 'never.wav')).toBe('FFFFP');
});

describe('a mock', () => {
  const suite = {
    kind: 'hotato.suite',
    version: 1,
    suite_id: 'all',
    inconclusive_policy: 'refuse',
    tests: ['t/good.json', 't/bad.json', 't/open.json'],
  };
  const files = {
    'suite.json': suite,
    's.json': scenarioOf({
      variation_matrix: { noise: ['clean', 'cafe'] },
      agent_mock: { tools: [{ name: 'refund' }] },
    }),
    't/good.json': testOf([SAID, CALLED], { id: 'good', scenario: '../s.json' }),
    't/bad.json': testOf([{ ...CALLED, absent: true }], { id: '<bad> & "worse"', scenario: '../s.json' }),
    't/open.json': testOf([{ id: 'a', kind: 'state', resource: 'orders' }], { id: 'open', scenario: '../s.json' }),
  };

  test('is named as one in every format', async () => {
    const folder = folderWith(files);
    const outputs = [];
    for (const command of [
      'suite run suite.json --junit j.xml --out out --force',
      'test run t/good.json',
      'simulate s.json',
      'conversation verify out',
    ])
      outputs.push((await hotato(command, folder)).stdout, (await hotato(`${command} --format json`, folder)).stdout);
    for (const name of ['j.xml', 'out/conversation.json']) outputs.push(readFileSync(join(folder, name), 'utf8'));
    for (const output of outputs) expect(output).toContain('and no agent');
    expect(outputs.at(-2)).toContain('name="&#60;bad&#62; &#38; &#34;worse&#34; (mock, no agent)"');
    expectToFitSchema(JSON.parse(outputs.at(-1)), 'conversation');
  });

  test("runs under its suite's policy", async () => {
    const { status, json } = await hotatoJson('suite run suite.json --agent v1 --no-registry', folderWith(files));
    expect(json.counts).toEqual({ tests: 3, runs: 6, passed_tests: 1, failed_tests: 1, refused_tests: 1 });
    expect(json.tests.map((each) => each.status)).toEqual(['pass', 'fail', 'refuse']);
    expect(status).toBe(2);
  });

  test('never fills in for part of a real call', async () => {
    const { status, json } = await hotatoJson(
      'test run t/good.json --transcript said.json',
      folderWith({ ...files, ...TRANSCRIPT }),
    );
    expect([status, json.origin, json.dimensions.outcome.inconclusive]).toEqual([1, 'real', 1]);
  });
});

describe('simulate', () => {
  test("runs the documented scenario's every combination", async () => {
    const [, yaml] = /```yaml\n(kind: hotato.scenario.*?)```/s.exec(
      readFileSync(join(ROOT, 'docs/reference/conversation-tests.md'), 'utf8'),
    );
    const folder = folderWith({ 's.yaml': yaml });
    expect((await hotatoJson('simulate s.yaml --out out', folder)).json.counts.runs).toBe(16);
    expect(readFileSync(join(folder, 'out/run-16/transcript.json'), 'utf8')).toMatch(
      /Order B-204.*What can.*Send another/s,
    );
  });

  test.each([
    [{ branches: { root: 'a', nodes: { a: { say: 'x', next: ['a'] } } } }, 'would never end'],
    [{ branches: { root: 'ask', nodes: { asks: { say: 'x' } } } }, 'Did you mean "asks"?'],
    [{ variables: { name: ['a'] }, caller: { script: [{ say: '{nmae}' }] } }, 'Did you mean "name"?'],
    [{ variation_matrix: { repetitions: 1e9 } }, 'more than 10000 runs'],
  ])('refuses %j', async (rest, message) => {
    expect(await hotato('simulate s.json', folderWith({ 's.json': scenarioOf(rest) }))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

test('a saved run verifies, gives the same verdict again, and shows any difference', async () => {
  const folder = example('conversation');
  const first = (await hotatoJson(`${CLAIMED} --out out`, folder)).json;
  expect((await hotato('conversation verify out', folder)).status).toBe(0);
  const again = (
    await hotatoJson(
      'test run refund.test.yaml --transcript out/transcript.json --trace out/trace.jsonl --state out/state.json',
      folder,
    )
  ).json;
  expect(again.assertions).toEqual(first.assertions);
  expect(screen(await hotato(`${CLAIMED} --out out`, folder))).toMatchInlineSnapshot(`
    "[stderr] hotato: out holds an earlier run. Choose another folder, or replace it with --force.
    [exit 2]"
  `);
  expect(screen(await hotato(`${CLAIMED} --out calls --force`, folder))).toMatchInlineSnapshot(`
    "[stderr] hotato: calls holds files that hotato did not write. Choose a new or empty folder.
    [exit 2]"
  `);

  appendFileSync(join(folder, 'out/result.json'), ' ');
  rmSync(join(folder, 'out/state.json'));
  writeFileSync(join(folder, 'out/extra.txt'), '');
  expect(await hotatoJson('conversation verify out', folder)).toMatchObject({
    status: 2,
    json: { changed: ['result.json'], missing: ['state.json'], unlisted: ['extra.txt'] },
  });
});

test('what init writes is valid, passes its next command, and is not overwritten', async () => {
  const folder = example('conversation');
  for (const command of ['scenario init first', 'assert init --from-trace calls/honest/trace.jsonl']) {
    const { next } = (await hotatoJson(command, folder)).json;
    expect((await hotato(next.replace('hotato ', ''), folder)).status).toBe(0);
    expect((await hotato(command, folder)).stderr).toContain('already exists');
  }
  expect(
    (await hotato('assert run --assertions assertions.yaml --trace calls/claimed/trace.jsonl', folder)).status,
  ).toBe(1);
  expect(screen(await hotato('scenario validate .', folder))).toMatchInlineSnapshot(`
    "OK assertions.yaml (assertion file)
    OK first.scenario.yaml (scenario)
    OK first.test.yaml (conversation test)
    OK refund.test.yaml (conversation test)

    4 files checked, 0 invalid
    [exit 0]"
  `);
  appendFileSync(join(folder, 'first.scenario.yaml'), 'sead: 1\n');
  expect(screen(await hotato('scenario validate first.test.yaml', folder))).toMatchInlineSnapshot(`
    "INVALID first.scenario.yaml:34: the top level has an unknown key, "sead". Did you mean "seed"?

    1 file checked, 1 invalid
    [exit 2]"
  `);
});
