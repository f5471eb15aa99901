import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { voice } from '@hotato/corpus';
import { buzz, serve, servePcm, serveTwilio } from '@hotato/live/testing';
import { describe, expect, test } from 'vitest';
import { runAction } from '../support/action.js';
import { contractWith, editContract } from '../support/contracts.js';
import { BIN, example, expectToFitSchema, folderWith, hotato, hotatoJson, nodeAsync, ROOT } from '../support/index.js';

const greeting = buzz(9);
const call = (command, cwd, env) => nodeAsync([BIN, ...command.split(' ')], cwd, env);
async function callJson(command, cwd, env) {
  const { status, stdout } = await call(`${command} --format json`, cwd, env);
  return { status, json: JSON.parse(stdout) };
}
function pinnedBug() {
  const cwd = folderWith();
  return { cwd, contract: contractWith({ stopAfter: null, parent: join(cwd, 'contracts') }) };
}

const SCENARIO = {
  kind: 'hotato.scenario',
  version: 1,
  id: 'hours',
  goal: { type: 'ask', target: 'hours' },
  caller: {
    script: [{ say: 'When do you open?' }],
    behavior: { interruptions: [{ trigger: 'answer', offset_ms: 600 }] },
  },
  variation_matrix: { noise: ['clean', 'office'] },
  agent_mock: { tools: [{ name: 'refund' }] },
};
const testOf = (id, assertion) => ({
  kind: 'hotato.conversation-test',
  version: 1,
  id,
  agent: 'a',
  scenario: 'scenario.json',
  assertions: { deterministic: [{ id: 'check', ...assertion }] },
});

// Real time on a shared machine: a stall makes a take not scorable, which is the product working.
describe.concurrent('against a running agent', { timeout: 90_000, retry: 1 }, () => {
  test('a pinned bug turns green, and --update keeps the take, but not in CI', async () => {
    await using agent = await serveTwilio({ greeting });
    const { cwd } = pinnedBug();
    const command = `contract verify contracts --agent-url ${agent.url} --repetitions 2 --concurrency 2 --update`;
    expect(await call(command, cwd, { CI: 'true' })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('refused in CI'),
    });
    expect(hotato('contract verify contracts', cwd).status).toBe(1);

    const { status, json } = await callJson(`${command} --results results.json`, cwd, { CI: '' });
    expectToFitSchema(json, 'contract-verify');
    expect(json).toMatchObject({
      evidence: 'live',
      updated: ['cut-in'],
      results: [{ reliability: { n: 2, pass_caret_k: 1 } }],
    });
    expect(status).toBe(0);
    expect(existsSync(join(cwd, json.results[0].takes[1].recording))).toBe(true);
    expect(JSON.parse(readFileSync(join(cwd, 'results.json'), 'utf8')).checks).toMatchObject([
      { evidence: 'live', status: 'pass' },
    ]);
    expect(hotatoJson('contract verify contracts', cwd).json.results).toMatchObject([
      { passed: true, authenticity: 'unsigned', evidence: 'recording' },
    ]);
  });

  test('a passing contract turns red, says why, and is not updated', async () => {
    await using agent = await serveTwilio({ greeting, sendsClear: false });
    const contract = contractWith();
    const { status, stdout } = await call(`contract verify . --agent-url ${agent.url} --update`, join(contract, '..'), {
      CI: '',
    });
    expect(stdout).toMatch(
      /No `clear` arrived; .* still buffered.*Listen: .*cut-in-1.wav.*live calls.*in 0 contracts/s,
    );
    expect(status).toBe(1);
  });

  test('a tampered contract fails without a call', async () => {
    await using agent = await serve(() => expect.unreachable());
    const { cwd, contract } = pinnedBug();
    editContract(contract, (file) => Object.assign(file.policy, { after_sec: 0.2 }));
    expect(await callJson(`contract verify contracts --agent-url ${agent.url}`, cwd)).toMatchObject({
      status: 1,
      json: { tampered: 1 },
    });
  });

  test('an agent that hangs up passes nothing, and one that is not there is an error', async () => {
    const agent = await serve((socket) => socket.close());
    const command = `contract verify contracts --agent-url ${agent.url}`;
    const { cwd } = pinnedBug();
    expect(await call(command, cwd)).toMatchObject({ status: 1, stdout: expect.stringContaining('hung up') });
    await agent[Symbol.asyncDispose]();
    expect(await callJson(command, cwd)).toMatchObject({ status: 2, json: { error_code: 'backend_unavailable' } });
  });

  test('the bundled battery gives a first verdict', async () => {
    await using agent = await servePcm({ greeting: voice('agent-order'), stopAfter: 0.1 });
    const { status, json } = await callJson(
      `run --suite barge-in --agent-url ${agent.url} --transport pcm --concurrency 9 --after 1`,
      folderWith(),
    );
    expectToFitSchema(json, 'envelope');
    expect(json.events.filter(({ verdict }) => !verdict.passed).map(({ event_id }) => event_id)).toEqual([
      'backchannel',
      'echo',
    ]);
    expect([status, json.evidence, json.offline]).toEqual([1, 'live', false]);
  });

  test("the Action waits for the agent's port, and calls it", async () => {
    await using agent = await serveTwilio({ sendsClear: false });
    const { cwd } = pinnedBug();
    const { outputs, summary } = await runAction(cwd, { inputs: { 'agent-url': agent.url, 'fail-on': 'new-failure' } });
    expect(outputs).toMatchObject({ status: 'fail', regressed: '1' });
    expect(summary).toMatch(/live call/i);

    const gone = await serve(() => {});
    await gone[Symbol.asyncDispose]();
    const late = await runAction(cwd, { inputs: { 'agent-url': gone.url, 'agent-wait': '0.5' } });
    expect([late.outputs.status, late.summary]).toEqual(['error', expect.stringContaining('Nothing listened')]);
  });

  test('the suite gate replays too', async () => {
    await using agent = await serveTwilio({ greeting, sendsClear: false });
    const cwd = example('vitest');
    contractWith({ parent: join(cwd, 'contracts') });
    const args = [join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', '--', '--hotato-suite-contracts=contracts'];
    const { status, output } = await nodeAsync(args, cwd, { HOTATO_SUITE_AGENT_URL: agent.url });
    expect(output).toContain('No `clear` arrived');
    expect(status).toBe(1);
  });

  test('a suite plays its scenario, ignores the mock, and passes no check whose evidence it lacks', async () => {
    await using agent = await serveTwilio({ greeting: buzz(0.5), reply: buzz(8), stopAfter: 0.3 });
    const tests = {
      'yields.json': testOf('yields', { kind: 'turn_taking', expect: 'yield' }),
      'no-tool.json': testOf('no-tool', { kind: 'tool_call', name: 'delete', absent: true }),
    };
    const suite = { kind: 'hotato.suite', version: 1, suite_id: 's', name: 's', tests: Object.keys(tests) };
    const cwd = folderWith({ ...tests, 'scenario.json': SCENARIO, 'suite.json': suite });
    const { status, json } = await callJson(
      `suite run suite.json --agent-url ${agent.url} --concurrency 2 --out out`,
      cwd,
    );
    expect(json).toMatchObject({
      origin: 'real',
      evidence: 'live',
      tests: [{ status: 'pass' }, { status: expect.not.stringMatching('pass') }],
    });
    expect(status).not.toBe(0);
    const saved = '--trace out/test-2/run-1/trace.jsonl --audio out/test-2/run-1/audio.wav';
    expect(hotatoJson(`test run no-tool.json ${saved}`, cwd).json.assertions.results[0].status).toBe('INCONCLUSIVE');
  });

  test("simulate speaks the script with the user's function", async () => {
    await using agent = await serveTwilio({ greeting: buzz(0.5), reply: buzz(1) });
    const clip = JSON.stringify(join(ROOT, 'corpus/voices/stop.wav'));
    const cwd = folderWith({
      'scenario.json': { ...SCENARIO, caller: { script: [{ say: 'Hello there' }] }, variation_matrix: {} },
      'speak.mjs': `export default (text) => { console.error(text); return ${clip}; };`,
    });
    const { status, stderr, stdout } = await call(
      `simulate scenario.json --agent-url ${agent.url} --speak speak.mjs`,
      cwd,
    );
    expect([status, stderr]).toEqual([0, expect.stringContaining('Hello there')]);
    expect(stdout).not.toMatch(/mock|voice bank/);
  });
});

test.each([
  ['--repetitions 3', 'Add --agent-url'],
  ['--update', 'Add --agent-url'],
  ['--agent-url localhost:3000', 'must be a WebSocket URL'],
  ['--agent-url ws://127.0.0.1:1 --pass-rate 80', 'such as 0.9'],
  ['--agent-url ws://127.0.0.1:1 --transport sip', 'twilio, pcm'],
])('contract verify %s is refused', (flags, message) => {
  expect(hotato(`contract verify . ${flags}`, contractWith())).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test('live calls work in Jest, on fake timers, with lists and a pass rate', async () => {
  const source = `
    const { callAgent, inProcess, interrupt, loadFixtures, replay } = require('hotato');
    const speech = Int16Array.from({ length: 128000 }, (_, at) => 5000 * Math.sin(at / 8) * (1 + 0.6 * Math.sin(at / 600)));
    const agent = (stops) => inProcess((line) => {
      const willStop = stops();
      line.play(speech);
      return (frame) => void (willStop && frame.some((sample) => sample > 900) && line.clear());
    });
    test('rates', async () => {
      jest.useFakeTimers();
      let calls = 0;
      const takes = await replay(loadFixtures('contracts')[0], agent(() => calls++ !== 2), { repetitions: 5 });
      expect(takes).toMatchLabel({ passRate: 0.8 });
      expect(takes).not.toYield({ passRate: 0.9 });
      expect(await callAgent(agent(() => true), { script: [interrupt()] })).toYield({ within: 0.3 });
      expect(takes).toMatchLabel();
    });`;
  const cwd = example('jest', { 'live.test.js': source });
  contractWith({ parent: join(cwd, 'contracts') });
  const { output } = await nodeAsync([join(ROOT, 'node_modules/jest/bin/jest.js'), 'live.test'], cwd);
  expect(output).toMatch(
    /4 of 5 runs passed \(needed: 100 %\)\. pass@1 80 % .* pass@5 yes, pass\^5 no\. Times: p50 .*\s+This is run 3/,
  );
}, 60_000);
