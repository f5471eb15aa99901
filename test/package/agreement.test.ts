import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadCall } from '@hotato/api';
import { readContract, updateContract } from '@hotato/contracts';
import { renderCall, VOICE_RATE, voice } from '@hotato/corpus';
import { toHaveNoIncidents, toHoldThrough, toYield } from '@hotato/matchers';
import { withStore } from '@hotato/workspace';
import { serveInProcess } from '@hotato/workspace/testing';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { resultsFile, runAction } from '../support/action.js';
import { contractWith, editContract } from '../support/contracts.js';
import { addFiles, example, folderWith, hotato, hotatoJson, interruption, node, ROOT } from '../support/index.js';
import { connect } from '../support/mcp.js';

expect.extend({ toHoldThrough, toYield });

const moment = fc.record({
  stopAfter: fc.constantFrom(0.2, 0.7, 1.4, null),
  within: fc.constantFrom(0.5, 1, 2, undefined),
  line: fc.record({
    gainDb: fc.integer({ min: -20, max: 0 }),
    hissDb: fc.integer({ min: -50, max: -15 }),
    telephone: fc.boolean(),
  }),
});

function matcherPasses(call, within) {
  try {
    if (within) expect(call).toYield({ at: 2, within });
    else expect(call).toHoldThrough({ at: 2 });
    return true;
  } catch (error) {
    if (error.name === 'HotatoError') throw error;
    return false;
  }
}

test('the matcher, run, a contract that was packed and unpacked, and the Action agree on a call', async () => {
  const folder = folderWith();
  const verdicts = await Promise.all(
    fc.sample(moment, { seed: 1, numRuns: 8 }).map(async ({ within, ...shape }, index) => {
      const [id, audio] = [`call-${index}`, interruption({ ...shape, clip: within ? 'wait-hold-on' : 'mhm' })];
      const own = folderWith({ 'call.wav': audio });
      const flags = `--stereo call.wav --onset 2 --expect ${within ? `yield --max-time-to-yield ${within}` : 'hold'}`;
      const { passed, seconds_to_yield } = (await hotatoJson(`run ${flags}`, own)).json.events[0].verdict;
      expect(matcherPasses(loadCall(audio), within)).toBe(passed);

      await hotato(`contract create ${flags} --id ${id} --out .`, own);
      await hotato(`contract pack ${id}.hotato`, own);
      await hotato(
        ['contract', 'unpack', `${id}.hotato.pack`, '--out', join(folder, 'contracts', `${id}.hotato`)],
        own,
      );
      rmSync(own, { recursive: true });
      return { id, passed, seconds_to_yield };
    }),
  );
  expect(new Set(verdicts.map(({ passed }) => passed)).size).toBe(2);

  const { results } = (await hotatoJson('contract verify contracts', folder)).json;
  expect(
    results.map(({ id, passed, measurement }) => ({ id, passed, seconds_to_yield: measurement.seconds_to_yield })),
  ).toEqual(verdicts);
  const { checks } = (await runAction(folder)).results;
  expect(Object.fromEntries(checks.map(({ id, status }) => [id, status]))).toEqual(
    Object.fromEntries(verdicts.map(({ id, passed }) => [id, passed ? 'pass' : 'fail'])),
  );
}, 120_000);

describe('every surface gives each kind of check the same status and tier', () => {
  const ASKED_AT = 1;
  const hissing = { hissDb: 4 };
  const asking = (agentAt, line = {}) =>
    renderCall({
      durationSec: 12,
      caller: [{ clip: 'opening-hours', at: ASKED_AT }],
      agent: [{ clip: 'agent-hours', at: agentAt }],
      line,
    });
  const askedUntil = ASKED_AT + voice('opening-hours').length / VOICE_RATE;
  const MOMENTS = {
    'yield-pass': ['pass', 'yield', 2, interruption()],
    'yield-fail': ['fail', 'yield', 2, interruption({ stopAfter: 1.5 })],
    'yield-unasked': ['inconclusive', 'yield', 2, interruption({ clip: null })],
    'hold-pass': ['pass', 'hold', 2, interruption({ clip: 'mhm', stopAfter: null })],
    'hold-fail': ['fail', 'hold', 2, interruption({ clip: 'mhm' })],
    'hold-cut-short': ['inconclusive', 'hold', 2, interruption({ clip: 'mhm', stopAfter: null, durationSec: 2.6 })],
    'respond-pass': ['pass', 'respond', ASKED_AT, asking(askedUntil + 0.5)],
    'respond-fail': ['fail', 'respond', ASKED_AT, asking(askedUntil + 3)],
    'respond-early': ['pass', 'respond', ASKED_AT, asking(askedUntil - 0.6)],
    'respond-early-found': ['pass', 'respond', null, asking(askedUntil - 0.6)],
    'respond-hiss': ['inconclusive', 'respond', ASKED_AT, asking(askedUntil + 0.5, hissing)],
    'respond-hiss-found': ['inconclusive', 'respond', null, asking(askedUntil + 0.5, hissing)],
  };
  const CATEGORIES = { yield: 'should_yield', hold: 'should_not_yield', respond: 'should_respond' };

  const SAYS = { id: 'says', kind: 'phrase', regex: 'refunded' };
  const NEVER_SAYS = { id: 'never-says', kind: 'phrase', regex: 'refunded', absent: true };
  const CALLS = { id: 'calls', kind: 'tool_call', name: 'issue_refund' };
  const TESTS = {
    'test-pass': ['pass', [SAYS]],
    'test-fail': ['fail', [NEVER_SAYS]],
    'test-no-trace': ['inconclusive', [SAYS, CALLS]],
    'test-no-trace-policy-fail': ['inconclusive', [CALLS], { inconclusive_policy: 'fail' }],
    'test-fail-and-no-trace': ['fail', [NEVER_SAYS, CALLS], { inconclusive_policy: 'refuse' }],
  };

  const SOON = { id: 'soon', kind: 'turn_taking', expect: 'yield', at: 2, within: 0.05 };
  const asserting = (assertion) => (folder) => {
    editContract(folder, (file) => Object.assign(file, { assertions: { version: 1, assertions: [assertion] } }));
    updateContract(readContract(folder), {});
  };
  const CONTRACTS = {
    'contract-pass': ['pass', 0.3],
    'contract-fail': ['fail', 1.5],
    'contract-assertion-fails': ['fail', 0.3, asserting(SOON)],
    'contract-lacks-a-trace': ['inconclusive', 0.3, asserting(CALLS)],
    'contract-tampered': [
      'fail',
      0.3,
      (folder) => editContract(folder, (file) => Object.assign(file.label, { rationale: 'Edited.' })),
    ],
    'contract-lfs-pointer': [
      'fail',
      0.3,
      (folder) => writeFileSync(join(folder, 'audio/event.wav'), 'version https://git-lfs.github.com/spec/v1\n'),
    ],
  };

  const expected = (...kinds) =>
    Object.fromEntries(kinds.flatMap(Object.entries).map(([id, [status]]) => [id, status]));
  const byId = (checks) => Object.fromEntries(checks.map(({ id, status }) => [id.split(' › ')[0], status]));
  /** The evidence tiers of some of them. */
  const TIERS = {
    'yield-pass': 'measured',
    'contract-pass': 'measured',
    'contract-tampered': 'none',
    'test-pass': 'asserted',
  };
  const expectTiers = (checks) => {
    const known = checks.filter(({ id }) => id.split(' › ')[0] in TIERS);
    expect(known.length).toBeGreaterThan(0);
    for (const { id, evidence_tier } of known) expect(evidence_tier, id).toBe(TIERS[id.split(' › ')[0]]);
    return checks;
  };
  const readChecks = (name) => JSON.parse(readFileSync(join(folder, name), 'utf8')).checks;

  const folder = example('vitest', {
    'vitest.config.ts': `import { hotato } from 'hotato/vitest/plugin';
      export default { plugins: [hotato()], test: { globals: true, reporters: ['hotato/vitest/reporter'] } };`,
    'agent.test.ts': `import { loadCall, loadFixtures } from 'hotato';
      for (const fixture of [...loadFixtures('own'), ...loadFixtures('contracts')])
        test(fixture.id, () => expect(fixture).toMatchLabel());
      for (const id of ${JSON.stringify(Object.keys(TESTS))})
        test(id, () => expect(loadCall({ transcript: 'call.json' })).toPassConversationTest(id + '.json'));`,
    'own.test.ts': `import { loadFixtures } from 'hotato';
      for (const { id, call, label: { expect: wanted, at } } of loadFixtures('own'))
        test(id, () => wanted === 'yield' ? expect(call).toYield({ at }) : wanted === 'hold' ? expect(call).toHoldThrough({ at }) : expect(call).toRespondWithin(2, { at }));`,
    'call.json': [{ role: 'agent', text: 'It is refunded.' }],
  });
  for (const [id, [, wanted, at, audio]] of Object.entries(MOMENTS)) {
    const bounds = { yield: wanted === 'yield', ...(wanted === 'respond' && { max_response_gap_sec: 2 }) };
    const label = { id, category: CATEGORIES[wanted], caller_onset_sec: at, expected: bounds };
    addFiles(folder, { [`own/scenarios/${id}.json`]: label, [`own/audio/${id}.example.wav`]: audio });
  }
  for (const [id, [, deterministic, more]] of Object.entries(TESTS))
    addFiles(folder, {
      [`${id}.json`]: { kind: 'hotato.conversation-test', version: 1, id, assertions: { deterministic }, ...more },
    });
  for (const [id, [, stopAfter, change]] of Object.entries(CONTRACTS)) {
    const contract = contractWith({ parent: join(folder, 'contracts'), id, stopAfter });
    change?.(contract);
  }

  test('the matchers and the gate, in the results file', () => {
    const gate = [
      '--hotato-suite-scenarios=own/scenarios',
      '--hotato-suite-audio=own/audio',
      '--hotato-suite-contracts=contracts',
    ];
    node([join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', '--', ...gate], folder, { HOTATO_FAILURES: 'off' });
    const checks = expectTiers(readChecks('.hotato/results.json'));
    expect(byId(checks.filter(({ file }) => file === 'agent.test.ts'))).toEqual(expected(MOMENTS, CONTRACTS, TESTS));
    expect(byId(checks.filter(({ file }) => file === 'own.test.ts'))).toEqual(expected(MOMENTS));
    expect(byId(checks.filter(({ source }) => source !== 'matcher'))).toEqual(expected(MOMENTS, CONTRACTS));
  });

  test('the command line', async () => {
    const run = async (command) => {
      await hotato(`${command} --results out.json`, folder);
      return readChecks('out.json');
    };
    expect(byId(await run('run --scenarios own/scenarios --audio own/audio'))).toEqual(expected(MOMENTS));
    expect(byId(await run('contract verify contracts'))).toEqual(expected(CONTRACTS));
    expect(byId(expectTiers(await run('prove --fixtures own --contracts contracts')))).toEqual(
      expected(MOMENTS, CONTRACTS),
    );
    for (const [id, [status, wanted, at]] of Object.entries(MOMENTS)) {
      const checks = await run(
        `run --stereo own/audio/${id}.example.wav --expect ${wanted}${at ? ` --onset ${at}` : ''}`,
      );
      expect(checks, id).toMatchObject([{ status }]);
    }
    for (const [id, [status]] of Object.entries(TESTS))
      expect(await run(`test run ${id}.json --transcript call.json`), id).toMatchObject([{ status }]);
  });

  test('a release', async () => {
    const env = { HOTATO_FLEET_HOME: join(folder, 'store') };
    await hotato('prove --fixtures own --contracts contracts --release v1', folder, env);
    for (const id of Object.keys(TESTS))
      await hotato(`test run ${id}.json --transcript call.json --release v1`, folder, env);
    const { rows } = await withStore({ home: env.HOTATO_FLEET_HOME, database: null }, (store) =>
      serveInProcess(store).json('/scenarios'),
    );
    expectTiers(rows.map(({ scenario_id, cells }) => ({ id: scenario_id, ...cells[0] })));
    expect(Object.fromEntries(rows.map(({ scenario_id, cells }) => [scenario_id, cells[0].status]))).toEqual(
      expected(MOMENTS, CONTRACTS, TESTS),
    );
  });

  test('the Action', async () => {
    const tests = Object.keys(TESTS).map((id) => `${id}.json`);
    const inputs = {
      contracts: 'contracts',
      scenarios: 'own/scenarios',
      audio: 'own/audio',
      test: tests.join('\n'),
      transcript: 'call.json',
    };
    expect(byId(expectTiers((await runAction(folder, { inputs, isBundled: true })).results.checks))).toEqual(
      expected(MOMENTS, CONTRACTS, TESTS),
    );
  });

  test('the MCP server', async ({ onTestFinished }) => {
    const { client } = await connect(folder);
    onTestFinished(() => client.close());
    const call = async (name, values) => (await client.callTool({ name, arguments: values })).structuredContent;
    expect(byId(expectTiers((await call('contract_verify', { dir: 'contracts' })).results))).toEqual(
      expected(CONTRACTS),
    );
    for (const [id, [status, wanted, at]] of Object.entries(MOMENTS)) {
      const { events } = await call('voice_eval_run', {
        stereo: `own/audio/${id}.example.wav`,
        expect: wanted,
        onset_sec: at,
      });
      expect(events, id).toMatchObject([{ status }]);
    }
    for (const [id, [status]] of Object.entries(TESTS))
      expect(await call('test_run', { test: `${id}.json`, transcript: 'call.json' }), id).toMatchObject({ status });
  });

  test.each([
    ['pass', 0, interruption({ replyAt: 5.2 })],
    ['fail', 1, interruption({ stopAfter: null })],
    ['inconclusive', 2, interruption({ clip: null })],
  ])('toHaveNoIncidents and autopsy: %s', async (status, exitCode, audio) => {
    const match = () => (toHaveNoIncidents.call({}, loadCall(audio)).pass ? 'pass' : 'fail');
    if (status === 'inconclusive') expect(match).toThrow(expect.objectContaining({ code: 'not_scorable' }));
    else expect(match()).toBe(status);
    expect((await hotato('autopsy call.wav --fail-on warning', folderWith({ 'call.wav': audio }))).status).toBe(
      exitCode,
    );
  });
});

test('a pass below the evidence tier that is asked for has no verdict on any surface', async () => {
  const folder = example('vitest', { 'agent.test.ts': `import { test } from 'vitest';\ntest('runs', () => {});` });
  contractWith({ parent: join(folder, 'contracts') });
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  const WHY = 'Its evidence tier is measured, which is below paired, since there is no earlier call to compare with.';
  const withdrawn = {
    status: 'inconclusive',
    evidence_tier: 'measured',
    reasons: expect.arrayContaining([expect.stringContaining(WHY)]),
  };

  const files = '--results r.json --junit j.xml --pr-comment c.md --step-summary s.md --html p.html';
  const command = `contract verify contracts --min-evidence paired ${files} --release v1 --registry store`;
  expect((await hotatoJson(command, folder)).json).toMatchObject({ exit_code: 1, results: [withdrawn] });
  expect(JSON.parse(read('r.json')).checks).toMatchObject([withdrawn]);
  expect(read('j.xml')).toContain(`<error type="error" message="${WHY}`);
  for (const name of ['c.md', 's.md', 'p.html']) expect(read(name), name).toContain(WHY);
  expect(read('c.md')).toMatch(/^## \S+ hotato INCONCLUSIVE/);

  await withStore({ home: join(folder, 'store'), database: null }, async (store) => {
    const pages = serveInProcess(store);
    expect(await pages.json('/')).toMatchObject({ answer: 'no_verdict', evidence_tier: 'measured' });
    const { rows } = await pages.json('/scenarios');
    expect((await pages.json(`/check/${rows[0].check_id}`)).check).toMatchObject(withdrawn);
  });

  const action = await runAction(folder, { inputs: { 'min-evidence': 'paired' } });
  expect(action).toMatchObject({ status: 2, results: { checks: [withdrawn] }, summary: expect.stringContaining(WHY) });

  const gate = ['contracts=contracts', 'min-evidence=paired', 'results=g.json'].map((flag) => `--hotato-suite-${flag}`);
  expect(node([join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', '--', ...gate], folder).status).toBe(1);
  expect(JSON.parse(read('g.json')).checks).toMatchObject([withdrawn]);
});

describe('release compare, verify and the Action agree on two results files', () => {
  const yielding = (status, within = 1, evidence = 'live') => ({
    status,
    evidence,
    reasons: ['So it went.'],
    terms: { label: { expect: 'yield', within } },
  });
  const [passes, fails, open] = [yielding('pass'), yielding('fail'), yielding('inconclusive')];

  // Where a check is dropped or loosened, verify gives no verdict and the other two fail. None of them passes.
  test.each([
    ['nothing changes', [passes], [passes], 0, 0],
    ['a failure is fixed', [fails, passes], [passes, passes], 0, 0],
    ['a pass now fails', [passes, passes], [passes, fails], 1, 1],
    ['a failure stays', [fails], [fails], 1, 1],
    ['a new check fails', [passes], [passes, fails], 1, 1],
    ['a check has no verdict', [passes], [open], 2, 2],
    ['a check is dropped', [passes, fails], [passes], 1, 2],
    ['a bound is loosened', [fails], [yielding('pass', 2)], 1, 2],
    ['a mock stands in for the agent', [passes], [yielding('pass', 1, 'mock')], 1, 2],
  ])('%s', async (_, before, after, exitCode, ofVerify) => {
    const folder = folderWith({ 'v1.json': resultsFile(before), 'v2.json': resultsFile(after) });
    for (const name of ['v1', 'v2'])
      await hotato(`release record ${name}.json --release ${name} --registry store`, folder);
    const compare = async (failOn) => {
      const { json } = await hotatoJson(`release compare v1 v2 --registry store --fail-on ${failOn}`, folder);
      const inputs = { results: 'v2.json', baseline: 'v1.json', 'fail-on': failOn, 'fail-on-loosened': true };
      expect((await runAction(folder, { inputs })).outputs['exit-code'], failOn).toBe(String(json.exit_code));
      return json;
    };
    const [strict] = [await compare('failure'), await compare('new-failure')];
    const verified = (await hotatoJson('verify --before v1.json --after v2.json', folder)).json;
    expect([strict.exit_code, verified.exit_code, strict.ready]).toEqual([exitCode, ofVerify, verified.passed]);
    expect(strict.fixed_since).toHaveLength(verified.counts.fixed);
  });
});
