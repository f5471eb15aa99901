import { mkdirSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readContract, updateContract } from '@hotato/contracts';
import { describe, expect, test } from 'vitest';
import { checkout, pullRequest, resultsFile, runAction } from '../support/action.js';
import { contractWith } from '../support/contracts.js';
import { addFiles, example, fixtureFiles, folderWith, YIELD_LABEL } from '../support/index.js';

const runOn = ({ remote, merge, event }, inputs) => runAction(checkout(remote, merge), { event, inputs });
const pin = (stopAfter) => (repository) => contractWith({ parent: join(repository, 'contracts'), stopAfter });
const bind = (folder, within) => updateContract(readContract(folder), { within });
function move(repository, from, to) {
  mkdirSync(dirname(join(repository, to)), { recursive: true });
  renameSync(join(repository, from), join(repository, to));
  return join(repository, to);
}

describe('a loosened check is in the first line, is no fix, and fails under fail-on-loosened', () => {
  const eased = { ...YIELD_LABEL, expected: { yield: true, max_time_to_yield_sec: 2 } };
  const withFixture = (repository) => addFiles(repository, fixtureFiles(1.5));
  const easeFixture = (folder) => addFiles(folder, { 'scenarios/cut-in.json': eased });

  test.each([
    [
      'a fixture',
      withFixture,
      (root) => easeFixture(join(root, 'own')),
      { scenarios: 'own/scenarios', audio: 'own/audio' },
    ],
    [
      'a fixture whose folders moved',
      withFixture,
      (root) => easeFixture(move(root, 'own', 'tests/new')),
      { scenarios: 'tests/new/scenarios', audio: 'tests/new/audio' },
    ],
    [
      'a contract whose folder moved',
      pin(1.5),
      (root) => bind(join(move(root, 'contracts', 'tests/voice'), 'cut-in.hotato'), 2),
      { contracts: 'tests/voice' },
    ],
    [
      'a contract that moved in under a new name',
      pin(1.5),
      (root) => bind(move(root, 'contracts/cut-in.hotato', 'voice/new.hotato'), 2),
      { contracts: 'voice' },
    ],
  ])('%s', async (_, base, head, inputs) => {
    const { outputs, summary, commands } = await runOn(pullRequest({ base, head }), {
      ...inputs,
      'fail-on-loosened': 'true',
    });
    expect(outputs).toMatchObject({
      status: 'fail',
      'exit-code': '1',
      summary: 'hotato FAIL: 1 passed · terms changed in 1 check: 1 loosened',
    });
    expect(summary).toContain('**Against the base:** 1 passing with no proof of a fix, 1 with changed terms.');
    expect(commands[0]).toMatch(/^::error title=cut-in.*::The bound on time to yield rose from 1\.00 s to 2\.00 s\.$/);
  });

  test.each([
    ['without the input', 'pass', 2, 'false', '1 loosened'],
    ['a tighter bound', 'pass', 0.8, 'true', '1 tightened'],
  ])('%s is a %s', async (_, status, within, failOnLoosened, words) => {
    const pull = pullRequest({ base: pin(0.3), head: (root) => bind(join(root, 'contracts/cut-in.hotato'), within) });
    const { outputs } = await runOn(pull, { 'fail-on-loosened': failOnLoosened });
    expect(outputs).toMatchObject({ status, summary: `hotato PASS: 1 passed · terms changed in 1 check: ${words}` });
  });

  test('a folder that only moved keeps its old failure, and lists nothing', async () => {
    const pull = pullRequest({ base: pin(1.5), head: (root) => move(root, 'contracts', 'voice') });
    const { outputs } = await runOn(pull, { contracts: 'voice', 'fail-on': 'new-failure', 'fail-on-loosened': 'true' });
    expect(outputs.summary).toBe('hotato PASS: 1 failed (0 new), 0 passed');
  });
});

describe('a baseline does not stand in for the base', () => {
  const LOOSENED = { 'fail-on-loosened': 'true', baseline: 'base.json' };

  test.each([
    ['of contracts, if it has none', resultsFile([{}])],
    ['if its run did not finish', resultsFile([{ source: 'runner', status: 'inconclusive' }])],
    ['if it is empty', resultsFile([])],
  ])('%s', async (_, baseline) => {
    const folder = folderWith({ 'base.json': baseline });
    pin(0.3)(folder);
    const { outputs, summary } = await runAction(folder, { inputs: LOOSENED, eventName: 'pull_request' });
    expect(outputs.status).not.toBe('pass');
    expect(summary).toContain('would go unseen');
  });

  test('if it is older than the terms there', async () => {
    const within = (bound) => ({ ...YIELD_LABEL, expected: { yield: true, max_time_to_yield_sec: bound } });
    const { remote, merge, event } = pullRequest({
      base: (root) => addFiles(root, { 'own/scenarios/cut-in.json': within(0.8) }),
      head: (root) => addFiles(root, { 'own/scenarios/cut-in.json': within(2) }),
    });
    // The job records the audio, so the base has labels alone.
    const workspace = checkout(remote, merge);
    const old = {
      key: 'fixture:cut-in',
      id: 'cut-in',
      source: 'fixture',
      evidence: 'recording',
      label: { expect: 'yield', within: 2 },
    };
    addFiles(workspace, { ...fixtureFiles(1.5, within(2)), 'base.json': resultsFile([old]) });
    const { outputs } = await runAction(workspace, {
      event,
      inputs: { ...LOOSENED, scenarios: 'own/scenarios', audio: 'own/audio' },
    });
    expect(outputs.summary).toBe('hotato FAIL: 1 passed · terms changed in 1 check: 1 loosened');
  });
});

describe('tolerances', () => {
  const timed = (value, more) => ({
    label: { expect: 'yield', within: 2 },
    measurements: [{ name: 'time_to_yield', value, bound: 2 }],
    ...more,
  });
  const failing = (value) => timed(value, { status: 'fail' });
  const run = (base, head, inputs, options) =>
    runAction(
      folderWith({
        'head.json': resultsFile(head),
        ...(base && { 'base.json': resultsFile(base) }),
        'limits.yaml': 'seconds_to_yield: +0.1',
      }),
      {
        inputs: {
          results: 'head.json',
          baseline: 'base.json',
          'fail-on': 'new-failure',
          tolerances: 'seconds_to_yield: "+10%"',
          ...inputs,
        },
        ...options,
      },
    );

  test('without them, a slowdown is news and no failure', async () => {
    const { outputs, summary } = await run([timed(0.26)], [timed(1.71)], { tolerances: 'none' });
    expect(outputs.summary).toBe('hotato PASS: 1 passed · 1 slower');
    expect(summary).not.toContain('<details>');
  });

  test.each([
    ['a slowdown', [timed(0.26)], [timed(1.71)], 'hotato FAIL: 1 passed · 1 beyond the tolerances'],
    [
      'a slowdown, by a file',
      [timed(0.26)],
      [timed(1.71)],
      'hotato FAIL: 1 passed · 1 beyond the tolerances',
      { tolerances: 'limits.yaml' },
    ],
    ['a small rise', [timed(0.26)], [timed(0.28)], 'hotato PASS: 1 passed'],
    [
      'a failure that gets worse',
      [failing(2.5)],
      [failing(2.6)],
      'hotato FAIL: 1 failed (0 new), 0 passed · 1 beyond the tolerances',
    ],
    [
      'a check that no longer runs',
      [timed(0.3), timed(0.3)],
      [timed(0.3)],
      'hotato FAIL: 1 passed · 1 no longer checked',
    ],
    ['a measure that no check has', [{}], [{}], 'hotato INCONCLUSIVE: 1 passed'],
    ['an unknown measure', [{}], [{}], 'hotato ERROR: 1 passed', { tolerances: 'speed: "+1%"' }],
    ['an empty value', [{}], [{}], 'hotato ERROR: 1 passed', { tolerances: '' }],
  ])('%s', async (_, base, head, summary, inputs) => {
    expect((await run(base, head, inputs)).outputs.summary).toBe(summary);
  });

  test.each([
    ['pull_request', 'inconclusive'],
    ['push', 'pass'],
  ])('with no baseline, a %s is %s', async (eventName, status) => {
    expect((await run(undefined, [timed(0.3)], {}, { eventName })).outputs.status).toBe(status);
  });
});

test('an agent-url that is given but empty is an error, and "none" is no agent', async () => {
  const folder = folderWith();
  pin(0.3)(folder);
  const { outputs, summary } = await runAction(folder, { inputs: { 'agent-url': '' } });
  expect(outputs).toMatchObject({ status: 'error', passed: '0' });
  expect(summary).toContain('"agent-url" is given but empty');
  expect((await runAction(folder, { inputs: { 'agent-url': 'none' } })).outputs.status).toBe('pass');
});

test('a min-evidence that is given but empty does not let any evidence pass', async () => {
  const folder = folderWith();
  pin(0.3)(folder);
  const { outputs, summary } = await runAction(folder, { inputs: { 'min-evidence': '' } });
  expect(outputs.status).toBe('error');
  expect(summary).toContain('"min-evidence" is given but empty');
});

test('a file is left out of a folder of results by its path from the workspace', async () => {
  const folder = folderWith({ 'out/a.json': resultsFile([{}]), 'out/coverage.json': {} });
  const { outputs } = await runAction(folder, { inputs: { results: 'out\n!out/coverage.json' } });
  expect(outputs).toMatchObject({ status: 'pass', passed: '1' });
});

test('evidence that is given but empty does not leave a test to its mock', async () => {
  const { outputs, summary } = await runAction(example('conversation'), {
    inputs: { test: 'refund.test.yaml', transcript: '' },
  });
  expect(outputs.status).toBe('error');
  expect(summary).toContain('"transcript" is given but empty');
});

test('the comment links to the run, and says which assertion failed and how', async () => {
  const inputs = {
    test: 'refund.test.yaml',
    transcript: 'calls/transcript.json',
    trace: 'calls/claimed/trace.jsonl',
    state: 'calls/claimed/state.json',
  };
  const { summary } = await runAction(example('conversation'), { inputs, env: { GITHUB_RUN_ID: '42' } });
  expect(summary).toMatchInlineSnapshot(`
    "## ❌ hotato FAIL: 1 failed, 0 passed

    **No base to compare with.** To compare "test" with the base, give its results file as "baseline".

    **Evidence:** stored transcript or trace (1 check). A stored transcript or trace does not change when the agent does.

    **Strength of the evidence:** 1 of 4 ("asserted"), since a transcript, trace or state was taken as it was given. From weakest to strongest, the evidence tiers are none, asserted, measured, paired and attested.

    [See the run](http://127.0.0.1/acme/agent/actions/runs/42) for its log and artifacts.

    ### Failures

    |  | Check | Measured | Bound |
    | :-- | :-- | :-- | :-- |
    | ❌ | <code>refund</code> | refund-issued (tool_result) failed. issue_refund was never called. The agent called lookup_order. refund-stored (state) failed. In orders, status is not as expected. |  |
    "
  `);
});

test('a backtick is shown as it is, with no backslash', async () => {
  const folder = folderWith({ 'head.json': resultsFile([{ status: 'fail', reasons: ['No `clear` arrived.'] }]) });
  const { summary } = await runAction(folder, { inputs: { results: 'head.json' } });
  expect(summary).toContain('No &#x60;clear&#x60; arrived.');
});
