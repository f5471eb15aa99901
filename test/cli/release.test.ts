import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describeEachDatabase, serveInProcess } from '@hotato/workspace/testing';
import { expect, test } from 'vitest';
import { resultsFile } from '../support/action.js';
import { contractWith } from '../support/contracts.js';
import { addFiles, expectToFitSchema, folderWith, hotato, hotatoJson } from '../support/index.js';
import { fixtures } from '../support/ladder.js';
import { screen } from '../support/screen.js';
import { steppedAgent } from '../support/stepped-agent.js';

const scenario = (tool, says) => ({
  kind: 'hotato.scenario',
  version: 1,
  id: 'pay',
  caller: { script: [{ say: says }] },
  agent_mock: { tools: [{ name: tool }] },
});
const testOf = (id, deterministic) => ({
  kind: 'hotato.conversation-test',
  version: 1,
  id,
  scenario: 's.json',
  assertions: { deterministic },
});
const SUITE = {
  'suite.json': { kind: 'hotato.suite', version: 1, suite_id: 'core', required_for_release: true, tests: ['pay.json'] },
  's.json': scenario('pay', 'I want to pay.'),
  'pay.json': testOf('pay', [
    { id: 'paid', kind: 'tool_call', dimension: 'outcome', name: 'pay' },
    { id: 'no-refund', kind: 'tool_call', dimension: 'policy', name: 'refund', absent: true },
  ]),
};
const CALLS = {
  ...fixtures('before', { cut: 'stops', slow: 'lags', mhm: 'holds' }),
  ...fixtures('after', { cut: 'misses', slow: 'stops', mhm: 'holds' }),
};
const score = (side) => `run --scenarios ${side}/scenarios --audio ${side}/audio`;
const timeless = (run) => screen(run).replace(/\d{4}-\d\d-\d\d \d\d:\d\d UTC/g, '<the date and time.>');

describeEachDatabase('releases from the command line', (database) => {
  test('a suite is recorded, and compared in the fields of the Python tool', async () => {
    const folder = folderWith(SUITE);
    const run = (command) => hotatoJson(`${command} -w team`, folder, database.env);
    const first = await run('suite run suite.json --agent billing --release v1');
    expectToFitSchema(first.json, 'suite-run');
    expect(first).toMatchObject({
      status: 0,
      json: { recorded: { release_id: 'v1', agent_id: 'billing', checks: 1 } },
    });

    const saved = JSON.parse(JSON.stringify(SUITE['pay.json']));
    addFiles(folder, {
      'pay.json': { ...saved, scenario: 'other.json' },
      'other.json': scenario('refund', 'I want to pay.'),
    });
    expect((await run('suite run suite.json --agent billing --release v2')).status).toBe(1);
    const { status, json } = await run('release compare v1 v2');
    expectToFitSchema(json, 'release-compare');
    expect([status, json.ready, json.comparable, json.workspace]).toEqual([1, false, true, 'team']);
    expect(json.new_failures).toMatchObject([
      { scenario_id: 'pay', dimension: 'outcome', baseline: 'PASS', candidate: 'FAIL' },
      { scenario_id: 'pay', dimension: 'policy' },
    ]);
    expect(json.per_dimension.policy.delta).toEqual({ pass: -1, fail: 1, inconclusive: 0 });
    expect(json.required_suites).toEqual([{ suite_id: 'core', status: 'fail', mocked: true }]);
  });

  test('a command that stops leaves its release without a verdict, until it is run again', async () => {
    const folder = folderWith({ 'v1.json': resultsFile([{}]), 'v2.json': resultsFile([{}]) });
    const run = async (command) => (await hotato(command, folder, database.env)).status;
    await run('release record v1.json --release v1');
    await run('release record v2.json --release v2');
    expect([await run('release compare v1 v2'), await run('test run pay.json --release v2')]).toEqual([0, 2]);
    expect(await run('release compare v1 v2')).toBe(2);
    addFiles(folder, SUITE);
    expect([await run('suite run suite.json --release v2'), await run('release compare v1 v2')]).toEqual([0, 2]);
    expect([await run('test run pay.json --release v2 --junit j.xml'), await run('release compare v1 v2')]).toEqual([
      0, 0,
    ]);
  });

  test("the file that an earlier release's tests left is no evidence for the next, whichever command reads it", async () => {
    const folder = folderWith({ 'r.json': resultsFile([{}]) });
    const run = (command) => hotatoJson(command, folder, database.env);
    await run('release record r.json --release v1');
    for (const [index, command] of ['release record r.json', 'prove --saved r.json', 'report r.json'].entries()) {
      expect((await run(`${command} --release stale-${index}`)).json.recorded.complete).toBe(false);
      expect((await run(`release compare v1 stale-${index}`)).status).toBe(2);
    }
    expect(screen(await hotato('release record r.json --release stale', folder, database.env))).toMatchInlineSnapshot(`
      "Recorded 1 check as run 5, under the release stale of the agent "default".
      That run is not complete, so the release has no verdict until it is discarded. r.json has not been written since it was recorded under v1, so the tests may not have run.
      [exit 0]"
    `);
    addFiles(folder, { 'r.json': resultsFile([{}, {}]) });
    await run('release record r.json --release v2');
    expect((await run('release compare v1 v2 --fail-on not-ready')).status).toBe(0);
  });

  test('prove keeps a required suite required, under the name that suite run gives it', async () => {
    const folder = folderWith({ ...SUITE, ...CALLS, 's.json': scenario('refund', 'I want to pay.') });
    const run = async (command) => (await hotatoJson(command, folder, database.env)).json;
    await run('prove --suite suite.json --release v1');
    expect((await run('prove --suite suite.json --fixtures before --release v2')).recorded.checks).toBe(4);
    expect((await run('release show v2')).runs).toMatchObject([
      { state: 'finished', required_for_release: false, counts: { pass: 2, fail: 1 } },
      { state: 'finished', required_for_release: true, name: 'core' },
    ]);
    await run('suite run suite.json --release v3');
    expect(await run('release compare v1 v3')).toMatchObject({
      exit_code: 1,
      required_suites: [{ suite_id: 'core', status: 'fail' }],
    });
  });

  test("a shard whose file is missing is not made good by another machine's, and can be discarded", async () => {
    const folder = folderWith({ 'all/1.json': resultsFile([{}]), 'all/2.json': resultsFile([{ key: 'other' }]) });
    const run = (command) => hotatoJson(command, folder, database.env);
    expectToFitSchema((await run('release record all --release v1')).json, 'release-record');
    expect((await run('release record results.json --release v2')).status).toBe(2);
    addFiles(folder, { 'results.json': resultsFile([{}, { key: 'other', id: 'test-0' }]) });
    await run('release record results.json --release v2');
    expect((await run('release compare v1 v2')).json).toMatchObject({
      exit_code: 2,
      obstacles: [{ code: 'broken_run' }],
    });
    await run('release discard 2 --reason Rerun. --reviewer dana');
    expect((await run('release compare v1 v2')).json).toMatchObject({ exit_code: 0, ready: true });
    expect((await run('release show v2')).json.runs).toMatchObject([
      { discarded: { by: 'dana' } },
      { state: 'finished' },
    ]);
  });
});

test('what a user sees', async () => {
  const folder = folderWith(CALLS);
  const run = (command) => hotato(`${command} --registry store`, folder);
  await run(`${score('before')} --release v1.0`);
  expect((await run(`${score('after')} --release v1.1`)).stdout.trim().split('\n').at(-1)).toMatchInlineSnapshot(
    `"Recorded 3 checks as run 2, under the release v1.1 of the agent "default"."`,
  );
  await run('contract verify contracts --release v1.1');
  expect(screen(await run('release compare v1.0 v1.1'))).toMatchInlineSnapshot(`
    "Base:       v1.0 of default  1 run                   1 failed, 2 passed
    Candidate:  v1.1 of default  2 runs, 1 not complete  1 failed, 2 passed

    The checks that both ran, by dimension:
      conversation  1 failed, 2 passed  →  1 failed, 2 passed

    New failures (1):
      cut
        The agent never stopped. It talked over the caller for 2.33 s (allowed: stop within 1.00 s).

    Fixed (1):
      slow
        Time to yield: 1.51 s → 0.31 s (allowed: 1.00 s).
        Talk-over: 1.51 s → 0.31 s.

    Evidence: stored recording (3 checks).
    Strength of the evidence: 2 of 4 ("measured"), since hotato scored the audio itself, but there is no earlier call to compare with.

    hotato release compare: NOT READY.
    - 1 check fails in a way that v1.0 did not show.
    - Run 3, "contract verify contracts", stopped early, or is still going. Run the same command again, or discard that run.
      hotato release discard 3 --reason 'It did not complete.' --home store
    [exit 1]"
  `);
  expect((await run('release compare v1.0 v1.1 --format md')).stdout).toMatch(
    /^# v1.1 against v1.0: Not ready\n.*### Regressions/s,
  );
  addFiles(folder, fixtures('after', { cut: 'stops' }));
  expect((await run(`${score('after')} --release v1.1`)).stdout.trim().split('\n').at(-1)).toMatchInlineSnapshot(
    `"1 check passed here and not in another run of this release, and the worse result stands. See its runs: hotato release show v1.1 --agent default --home store"`,
  );
  expect(timeless(await run('release list'))).toMatchInlineSnapshot(`
    "Release  Agent    First recorded        Runs                    Checks
    v1.1     default  <the date and time.>  3 runs, 1 not complete  1 failed, 2 passed
    v1.0     default  <the date and time.>  1 run                   1 failed, 2 passed
    [exit 0]"
  `);
  expect(timeless(await run('release show v1.1'))).toMatchInlineSnapshot(`
    "The release v1.1 of the agent "default": 1 failed, 2 passed.

    Run  Name                       Started               Result
    2    run barge-in               <the date and time.>  1 failed, 2 passed
    3    contract verify contracts  <the date and time.>  It stopped early, or is still going
    4    run barge-in               <the date and time.>  3 passed
    [exit 0]"
  `);
  const refused = [];
  for (const command of [
    'compare v1.0 v11',
    'compare v1.0 v1.0',
    'compare v1.0 v1.1 --agent sales',
    'discard 9 --reason x',
    'record store',
  ])
    refused.push(screen(await run(`release ${command}`)));
  expect(refused.join('\n')).toMatchInlineSnapshot(`
    "[stderr] hotato: No release "v11" is recorded. Did you mean "v1.1" or "v1.0"?
    [exit 2]
    [stderr] hotato: Both releases are v1.0, so nothing could have changed. Name an earlier one as the base.
    [exit 2]
    [stderr] hotato: No release of the agent "sales" is recorded. Did you mean "default"?
    [exit 2]
    [stderr] hotato: The workspace "default" has no run 9. "hotato release show RELEASE" gives the numbers of a release's runs.
    [exit 2]
    [stderr] hotato: Say which release these results are of, with --release ID.
    [exit 2]"
  `);
});

test('old failures exit 0, say that this does not mean ready, and exit 1 with a stricter --fail-on', async () => {
  const failing = resultsFile([{ status: 'fail', reasons: ['It never stopped.'] }]);
  const folder = folderWith({ 'v1.json': failing, 'v2.json': failing });
  const run = (command) => hotatoJson(`release ${command} --registry store`, folder);
  for (const name of ['v1', 'v2']) await run(`record ${name}.json --release ${name}`);
  expect((await run('compare v1 v2')).json).toMatchObject({ exit_code: 0, ready: false, answer: 'no_worse' });
  expect(screen(await hotato('release compare v2 v1 --registry store', folder))).toMatchInlineSnapshot(`
    "Base:       v2 of default  1 run  1 failed, 0 passed
    Candidate:  v1 of default  1 run  1 failed, 0 passed

    The checks that both ran, by dimension:
      ungrouped  1 failed, 0 passed  →  1 failed, 0 passed

    Still failing (1):
      test-0
        It never stopped.

    The base, v2, was first recorded after v1. Check that they are the right way round.
    Evidence: live call (1 check).
    Strength of the evidence: 1 of 4 ("asserted"), since a saved result was not scored again.

    hotato release compare: NOT SHOWN TO BE READY.
    - 1 check fails that failed in v2 too.
    The exit code is 0 only because no failure is new. To exit 1 unless a release is ready, add --fail-on not-ready.
    [exit 0]"
  `);
  expect((await hotato('release compare v1 v2 --format md --registry store', folder)).stdout).not.toMatch(/PASS|✅/);
  for (const kind of ['failure', 'not-ready'])
    expect((await run(`compare v1 v2 --fail-on ${kind}`)).json).toMatchObject({ exit_code: 1, answer: 'not_ready' });
});

test.each([
  ['--registry store', 'is for recording a run'],
  ['-w team', 'is for recording a run'],
  ['--release  --registry store', 'The name of a release'],
  ['--release v1 --no-registry', 'Leave one out'],
  ['--release v1 --registry suite.json', 'suite.json'],
])('suite run %s records nothing, exits 2, and leaves no earlier pass behind', async (flags, message) => {
  const folder = folderWith({ ...SUITE, 'out.json': resultsFile([{}]) });
  const run = await hotato(`suite run suite.json --results out.json ${flags}`, folder, {
    HOTATO_FLEET_HOME: join(folder, 'store'),
  });
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(JSON.parse(readFileSync(join(folder, 'out.json'), 'utf8')).checks).toMatchObject([{ status: 'inconclusive' }]);
});

test('a release is ready once the agent has passed live, and stored audio cannot stand in for that', async () => {
  const folder = folderWith();
  contractWith({ parent: join(folder, 'contracts') });
  const run = (command) => hotatoJson(`${command} --registry store`, folder);
  for (const [release, stopAfter] of Object.entries({ v1: 2, v2: 0.3 }))
    await run(`contract verify contracts --agent-url ${(await steppedAgent({ stopAfter })).url} --release ${release}`);
  await run('contract verify contracts --release v3');
  expect((await run('release compare v1 v2')).json).toMatchObject({ ready: true, fixed_since: [{ baseline: 'FAIL' }] });
  expect((await run('release compare v2 v1')).json).toMatchObject({
    exit_code: 1,
    new_failures: [{ baseline: 'PASS' }],
  });
  expect((await run('release compare v2 v3')).json).toMatchObject({ exit_code: 1, loosened: [{}], new_failures: [] });
});

describeEachDatabase("a check's page", (database) => {
  test('plays its live call, once the commands that it prints have been run', async () => {
    const folder = folderWith();
    contractWith({ parent: join(folder, 'contracts') });
    const site = serveInProcess(await database.open());
    const { url } = await steppedAgent({ stopAfter: 2 });
    await hotato(`contract verify contracts --agent-url ${url} --release v1`, folder, database.env);
    const path = `/check/${(await site.json('/scenarios')).rows[0].check_id}`;
    for (const [, command] of (await site.html(path)).matchAll(/<code>hotato (.*?)<\/code>/g))
      expect((await hotato(command.split(' --database')[0], folder, database.env)).status).toBe(0);
    const [, link] = /href="(\/conversation\/[^"]+)">Play/.exec(await site.html(path));
    expect((await site.request(link)).status).toBe(200);
  });
});

test('a run whose store is lost during a call exits 2, and keeps its results file', async () => {
  const folder = folderWith();
  contractWith({ parent: join(folder, 'contracts') });
  const { url } = await steppedAgent({
    get stopAfter() {
      rmSync(join(folder, 'store'), { recursive: true, force: true });
      return 0.3;
    },
  });
  const run = await hotato(
    `contract verify contracts --agent-url ${url} --release v1 --registry store --results out.json`,
    folder,
  );
  expect(run).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('(1 passed) could not be recorded under v1'),
  });
  expect(JSON.parse(readFileSync(join(folder, 'out.json'), 'utf8')).checks).toMatchObject([{ status: 'pass' }]);
});

test('every command that writes a results file can record a release', async () => {
  const { commands } = (await hotatoJson('describe')).json;
  const having = (flag) =>
    commands.filter(({ flags }) => flags.some(({ name }) => name === flag)).map(({ name }) => name);
  expect(having('--release')).toEqual(expect.arrayContaining([...having('--junit'), 'suite run']));
});

test('a misspelt workspace is refused, and a run is not recorded where nobody will look', async () => {
  const folder = folderWith(CALLS);
  await hotato('fleet init --home store -w support', folder);
  const run = await hotato(`${score('before')} --release v1 --home store -w suport`, folder);
  expect(run.status).toBe(2);
  expect(screen(run)).toContain('There is no workspace "suport"');
});
