import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readContract, updateContract } from '@hotato/contracts';
import { encodeWav, readTracks, withAudio } from '@hotato/core';
import { describe, expect, test } from 'vitest';
import { resultsFile, runAction } from '../support/action.js';
import { contractWith, editContract } from '../support/contracts.js';
import { projectWithAgent } from '../support/explored.js';
import { addFiles, expectToFitSchema, folderWith, hotato, hotatoJson, interruption } from '../support/index.js';
import { homeAt, person } from '../support/keys.js';
import { fixtures, PATCH, toLabel } from '../support/ladder.js';
import { screen } from '../support/screen.js';
import { steppedAgent } from '../support/stepped-agent.js';

const SAYS = { id: 'says', kind: 'phrase', regex: 'refunded' };
const STOPS = { id: 'stops', kind: 'turn_taking', expect: 'yield', at: 2 };
const CALLS = { id: 'calls', kind: 'tool_call', name: 'issue_refund' };
const toTest = (deterministic, more) => ({
  ...{ kind: 'hotato.conversation-test', version: 1, id: 'refund', assertions: { deterministic } },
  ...more,
});

const folder = folderWith({
  'call.wav': interruption(),
  'late.wav': interruption({ stopAfter: 1.5 }),
  'silent.wav': interruption({ clip: null }),
  'call.json': [{ role: 'agent', text: 'It is refunded.' }],
  'claims-heard.json': [{ role: 'agent', text: 'It is refunded.', start: 0.2, end: 2, is_recognised: true }],
  'says.json': toTest([SAYS, STOPS]),
  'stops.json': toTest([STOPS]),
  'forgives.json': toTest([STOPS, CALLS], { success: { required: ['no_deterministic_fail'] } }),
  'checks.json': { version: 1, assertions: [SAYS] },
  'lacking.json': { version: 1, assertions: [STOPS, CALLS] },
  'patch.json': PATCH,
  'tolerances.json': { seconds_to_yield: '+10%' },
  'policy.json': { target: { improve: { failed_count: 'no_worse' } } },
  ...fixtures('before', { cut: 'misses', mhm: 'holds' }),
  ...fixtures('after', { cut: 'stops', mhm: 'holds' }),
  ...fixtures('pair', { cut: 'misses', twin: 'stops' }),
});
const copy = (from, to, files = {}) => {
  cpSync(join(folder, from), join(folder, to), { recursive: true });
  addFiles(join(folder, to), files);
};
const read = (name, cwd = folder) => readFileSync(join(cwd, name));
copy('after', 'eased', { 'scenarios/cut.json': toLabel('cut', 'yield', { max_time_to_yield_sec: 3 }) });
copy('pair', 'swapped', {
  'audio/cut.example.wav': read('pair/audio/twin.example.wav'),
  'audio/twin.example.wav': read('after/audio/cut.example.wav'),
});
const toMulaw = (wav) =>
  withAudio(wav, (stream) => {
    const tracks = readTracks(stream, [0, 1]);
    return encodeWav(
      tracks.map(({ samples }) => samples),
      tracks[0].sampleRate,
      'mulaw',
    );
  });
const [cutCopy, mhmCopy] = ['cut', 'mhm'].map((id) => toMulaw(read(`after/audio/${id}.example.wav`)));
copy('after', 'copied', { 'audio/cut.example.wav': cutCopy, 'audio/mhm.example.wav': mhmCopy });
copy('swapped', 'disguised', { 'audio/cut.example.wav': toMulaw(read('swapped/audio/cut.example.wav')) });
addFiles(folder, { 'fewer/scenarios/cut.json': toLabel('cut', 'yield') });
addFiles(folder, { 'fewer/audio/cut.example.wav': read('after/audio/cut.example.wav') });
contractWith({ parent: join(folder, 'contracts') });
editContract(contractWith({ parent: join(folder, 'edited') }), (file) => Object.assign(file.label, { rationale: 'x' }));
await hotato('scenario init booking --out booking.test.yaml', folder);
for (const side of ['before', 'after'])
  await hotato(`run --scenarios ${side}/scenarios --audio ${side}/audio --results ${side}.json`, folder);

const TRIAL = 'fix trial patch.json --name step --min-n 1';

/** The tier, and the states that hold it there. */
async function grade(command, cwd = folder, env = {}) {
  const { json } = await hotatoJson(command, cwd, env);
  expect(json.message).toBeUndefined();
  expectToFitSchema(json.evidence_detail, 'evidence');
  return [json.evidence_tier, ...json.evidence_detail.limited_by.map(({ state }) => state)].join(' ');
}

test.each([
  ['none no_verdict', 'run --stereo silent.wav --onset 2'],
  ['none no_verdict', 'test run forgives.json --stereo call.wav'],
  ['none untrusted', 'contract verify edited'],
  ['none same_audio', 'compare --before call.wav --after call.wav'],
  ['none same_audio', 'verify --before pair --after swapped'],
  ['none same_audio', `${TRIAL} --before before --after before.json`],
  ['none same_audio', 'compare --before after/audio/cut.example.wav --after copied/audio/cut.example.wav'],
  ['none same_audio', 'verify --before pair --after disguised'],
  ['none changed_terms', 'verify --before before --after eased'],
  ['asserted bundled', 'run --suite barge-in'],
  ['asserted mock', 'test run booking.test.yaml'],
  ['asserted supplied', 'assert run --assertions checks.json --transcript call.json'],
  ['asserted supplied', 'test run says.json --stereo call.wav --transcript call.json'],
  ['asserted supplied', 'test run says.json --stereo call.wav --transcript claims-heard.json'],
  ['asserted saved', 'prove --saved after.json'],
  ['asserted saved', 'verify --before before.json --after after'],
  ['asserted unpaired', 'verify --before before --after fewer'],
  ['asserted unpaired', `${TRIAL} --before before --after fewer`],
  ['measured single', 'run --stereo call.wav'],
  ['measured single', 'run --stereo late.wav'],
  ['measured single', 'test run stops.json --stereo call.wav --transcript call.json'],
  ['measured single', 'contract verify contracts'],
  ['paired recording unsigned', 'compare --before late.wav --after call.wav'],
  ['paired recording unsigned', 'verify --before before --after after'],
  ['paired recording unsigned', 'verify --before before --after after --min-n 5'],
  ['paired recording unsigned', `${TRIAL} --before before.json --after after.json`],
])('%s: hotato %s', async (expected, command) => {
  expect(await grade(command)).toBe(expected);
});

test('copies in another format show nothing about a change', async () => {
  expect((await hotatoJson('verify --before after --after copied', folder)).json).toMatchObject({
    ...{ status: 'inconclusive', evidence_tier: 'none', exit_code: 2 },
    pairs: [{ same_evidence: true }, { same_evidence: true }],
  });
});

describe('a live replay', () => {
  const alice = person('alice');
  const cwd = folderWith({ 'call.wav': interruption({ stopAfter: null }), 'call.json': read('call.json') });
  const create = (out, env = homeAt()) =>
    hotato(`contract create --stereo call.wav --onset 2 --expect yield --id cut-in --out ${out}`, cwd, env);

  test('is attested only if a signature over the very terms that it used was checked', async () => {
    await create('plain');
    await create('signed', alice.env);
    const live = `--agent-url ${(await steppedAgent()).url}`;
    const trusting = `contract verify signed --trusted-keys ${alice.keys}`;
    expect(await grade(`contract verify plain ${live}`, cwd)).toBe('paired unsigned');
    expect(await grade(`contract verify signed ${live}`, cwd)).toBe('paired unchecked');
    expect((await hotatoJson(`${trusting} ${live} --min-evidence attested`, cwd)).json).toMatchObject({
      evidence_tier: 'attested',
      exit_code: 0,
    });
    expect(await grade(trusting, cwd)).toBe('measured single');
    expect(await grade(`${trusting} ${live} --after 0.7`, cwd)).toBe('measured moved');
    expect(await grade(`${trusting} ${live} --repetitions 2 --pass-rate 0.5`, cwd)).toBe('paired overridden');
  });

  test('of a contract whose assertion reads a supplied transcript is asserted', async () => {
    const contract = contractWith({ parent: join(cwd, 'asserting') });
    editContract(contract, (file) => Object.assign(file, { assertions: { version: 1, assertions: [SAYS] } }));
    updateContract(readContract(contract), {});
    const command = `contract verify asserting --transcript call.json --agent-url ${(await steppedAgent()).url}`;
    expect(await grade(command, cwd)).toBe('asserted supplied');
  });

  test('below the tier stores no take', async () => {
    await create('kept');
    const command = `contract verify kept --agent-url ${(await steppedAgent()).url} --update --min-evidence attested`;
    expect((await hotatoJson(command, cwd, { CI: '' })).json).toMatchObject({ updated: [], exit_code: 1 });
  });
});

test('a search of the live agent is measured, and gets no verdict where more is asked', async () => {
  const { cwd } = projectWithAgent({ replies: [[2.5], [2.5]] });
  const command = 'explore --say opening-hours --sounds interruption --calls 4 --min-evidence paired';
  expect((await hotatoJson(command, cwd)).json).toMatchObject({
    ...{ status: 'inconclusive', failures: [], gaps: [], exit_code: 2 },
    evidence_tier: 'measured',
  });
});

describe('--min-evidence', () => {
  const NO_PASS = { status: 'inconclusive', passed: false };
  const WEAK = expect.stringContaining('is below attested');
  test.each([
    ['run --stereo call.wav', 'envelope', 'measured', 'paired', 2, { summary: { passed: 0, not_scorable: 1 } }],
    [
      'run --stereo call.wav --no-fail',
      'envelope',
      'measured',
      'paired',
      2,
      { events: [{ verdict: { passed: false } }] },
    ],
    ['contract verify contracts', 'contract-verify', 'measured', 'paired', 1, { results: [NO_PASS] }],
    ['test run stops.json --stereo call.wav', 'test-run', 'measured', 'paired', 2, { success: { passed: false } }],
    ['suite run suite.json', 'suite-run', 'asserted', 'measured', 2, { counts: { passed_tests: 0 } }],
    [
      'assert run --assertions checks.json --transcript call.json --inconclusive-policy report',
      ...['assert-run', 'asserted', 'measured', 2, { results: [{ status: 'INCONCLUSIVE' }] }],
    ],
    ['compare --before late.wav --after call.wav', 'compare', 'paired', 'attested', 2, { passed: false, reason: WEAK }],
    [
      'verify --before before --after after',
      'verify',
      'paired',
      'attested',
      2,
      { ...NO_PASS, pairs: [{ reason: WEAK }, { reason: WEAK }] },
    ],
    ['verify --before before.json --after after --policy policy.json', 'verify', 'asserted', 'paired', 2, NO_PASS],
    [`${TRIAL} --before before --after after`, 'fix-trial', 'paired', 'attested', 1, { verdict: 'inconclusive' }],
    ['prove --contracts contracts', 'prove', 'measured', 'paired', 2, NO_PASS],
    [
      'baseline check tolerances.json after.json again.json',
      'baseline',
      'none',
      'asserted',
      2,
      { status: 'inconclusive' },
    ],
  ])('holds %s to it', async (command, schema, own, higher, exitCode, withdrawn) => {
    addFiles(folder, {
      'again.json': read('after.json'),
      'suite.json': {
        kind: 'hotato.suite',
        version: 1,
        suite_id: 'all',
        name: 'All',
        tests: ['booking.test.yaml'],
      },
    });
    expect((await hotatoJson(`${command} --min-evidence ${own}`, folder)).json).toMatchObject({ exit_code: 0 });
    const { status, json } = await hotatoJson(`${command} --min-evidence ${higher} --results held.json`, folder);
    expectToFitSchema(json, schema);
    expect(json).toMatchObject({ ...withdrawn, evidence_tier: own, exit_code: exitCode });
    expect(status).toBe(exitCode);
    for (const check of JSON.parse(read('held.json')).checks)
      expect([check.status, check.reason_codes[0], check.evidence_tier]).toEqual([
        'inconclusive',
        'weak-evidence',
        own,
      ]);
  });

  test('leaves a failure a failure, and lets nothing excuse one that is too weak', async () => {
    const exitOf = async (command) => (await hotato(command, folder)).status;
    expect(await exitOf('run --stereo late.wav --min-evidence paired')).toBe(1);
    expect(await exitOf('run --stereo late.wav --no-fail --min-evidence measured')).toBe(0);
    expect(await exitOf('run --stereo late.wav --no-fail --min-evidence paired')).toBe(2);
    expect(await exitOf('assert run --assertions lacking.json --stereo call.wav')).toBe(0);
    expect(await exitOf('assert run --assertions lacking.json --stereo call.wav --min-evidence asserted')).toBe(2);
    expect(await exitOf('test run forgives.json --stereo call.wav --min-evidence asserted')).toBe(2);

    const cwd = folderWith({
      'old.json': resultsFile([{ status: 'fail' }]),
      'new.json': resultsFile([{ status: 'fail' }]),
    });
    const inputs = { results: 'new.json', baseline: 'old.json', 'fail-on': 'new-failure' };
    expect((await runAction(cwd, { inputs: { ...inputs, 'min-evidence': 'asserted' } })).status).toBe(0);
    expect((await runAction(cwd, { inputs: { ...inputs, 'min-evidence': 'measured' } })).status).toBe(2);
  });

  test('says what holds the checks down, and what to do', async () => {
    expect(
      screen(
        await hotato('run --scenarios before/scenarios --audio before/audio --min-evidence attested', folder),
      ).replace(/\nFAIL[\s\S]*\n(?=hotato suite)/, '\n'),
    ).toMatchInlineSnapshot(`
      "NO VERDICT mhm: The agent kept talking through the sound at 2.00 s.

      hotato suite before/scenarios: 0 passed, 1 failed, 1 with no verdict

      Strength of the evidence: 2 of 4 ("measured"), since hotato scored the audio itself, but there is no earlier call to compare with.
      2 checks are below attested, so this cannot pass:
      - There is no earlier call to compare with. Replay a contract or a fixture of your own with --live, or compare two calls with the command "verify".
      - The call is a stored recording. Replay the moment as a contract, with the command "contract verify" and --live.
      - Nobody has signed its terms. Sign it as a contract with the command "contract sign", and name the public keys with --trusted-keys.
      [exit 1]"
    `);
    expect(
      screen(await hotato('verify --before before.json --after after --min-evidence paired', folder)),
    ).toMatchInlineSnapshot(`
      "Before:  before.json  2 saved results
      After:   after        2 fixtures

      NO VERDICT  cut  Time to yield: never → 0.31 s (allowed: 1.00 s)
      NO VERDICT  mhm

      hotato verify: NO VERDICT. 1 fixed, 1 still pass

      Strength of the evidence: 1 of 4 ("asserted"), since a saved result was not scored again.
      2 checks are below paired, so this cannot pass:
      - A saved result was not scored again. Score the recordings, fixtures or contracts themselves, or write the results file in the workflow run that reads it.
      [exit 2]"
    `);
    expect(screen(await hotato('contract verify contracts --min-evidence high', folder))).toMatchInlineSnapshot(`
      "[stderr] hotato: --min-evidence cannot be [hidden, in case it is a secret]. Allowed choices are none, asserted, measured, paired, attested. Add --help to see the usage.
      [exit 2]"
    `);
  });
});

describe('a results file', () => {
  const CLAIM = {
    evidence_tier: 'attested',
    evidence_vector: {
      capture_origin: 'live',
      score_integrity: 'scored_here',
      pairing_integrity: 'paired',
      label_authority: 'signed',
    },
  };
  const claiming = (vector, run) => ({
    ...resultsFile([{ ...CLAIM, evidence_vector: { ...CLAIM.evidence_vector, ...vector } }]),
    workflow_run: run,
  });

  test.each([
    ['claims the top tier', claiming(), undefined, 'asserted saved'],
    ['is of another workflow run', claiming({}, '41'), '42', 'asserted saved'],
    ['is read outside its workflow run', claiming({}, '42'), '', 'asserted saved'],
    ['is of this workflow run', claiming({}, '42'), '42', 'paired same_workflow_run'],
    ['names a state that is not known', claiming({ capture_origin: 'constructor' }, '42'), '42', 'asserted saved'],
    ['admits to less', claiming({ pairing_integrity: 'same_audio' }), undefined, 'none same_audio'],
  ])('that %s', async (_, file, run, expected) => {
    expect(await grade('prove --saved r.json', folderWith({ 'r.json': file }), { GITHUB_RUN_ID: run ?? '' })).toBe(
      expected,
    );
  });

  test('meets min-evidence in the Action only in the workflow run that scored it', async () => {
    const [cwd, env] = [folderWith({ 'call.wav': interruption() }), { GITHUB_RUN_ID: '42' }];
    const act = async (results, more = {}) =>
      (await runAction(cwd, { inputs: { results, 'min-evidence': 'measured' }, env, ...more })).outputs.status;
    await hotato('run --stereo call.wav --results fresh.json', cwd, env);
    await hotato('run --stereo call.wav --results cached.json', cwd, { GITHUB_RUN_ID: '41' });
    await hotato('prove --saved cached.json --results copied.json', cwd, env);
    expect([await act('fresh.json'), await act('cached.json'), await act('copied.json')]).toEqual([
      'pass',
      'inconclusive',
      'inconclusive',
    ]);
  });

  test.each([
    ['the run that it follows', '41', 'pass'],
    ['its own run', '42', 'pass'],
    ['any other', '40', 'inconclusive'],
  ])("in a workflow that comments on a fork's run, of %s", async (_, run, status) => {
    const { outputs } = await runAction(folderWith({ 'r.json': claiming({}, run) }), {
      inputs: { results: 'r.json', 'min-evidence': 'measured', 'comment-pr': 'false' },
      env: { GITHUB_RUN_ID: '42' },
      eventName: 'workflow_run',
      event: { workflow_run: { id: 41, event: 'pull_request' } },
    });
    expect(outputs.status).toBe(status);
  });
});

test('a release keeps the strongest tier that a pass was recorded with, and release compare gates on it', async () => {
  const run = (command) => hotatoJson(`${command} --registry store`, folder);
  const SCORE = 'run --scenarios after/scenarios --audio after/audio';
  await run(`${SCORE} --release v1`);
  await run('release record after.json --release v2 --required');
  expect((await run('release compare v1 v2 --min-evidence measured')).json).toMatchObject({
    ...{ answer: 'no_verdict', evidence_tier: 'asserted', exit_code: 2 },
    candidate: { release: { counts: { pass: 0, inconclusive: 2 } } },
    required_suites: [{ status: 'inconclusive' }],
    obstacles: [
      { code: 'required_suite' },
      { code: 'weak_evidence', next_step: expect.not.stringContaining('discard') },
    ],
  });
  await run(`${SCORE} --release v2`);
  expect((await run('release compare v1 v2 --min-evidence measured')).json).toMatchObject({
    evidence_tier: 'measured',
    exit_code: 0,
  });
  await run(`${SCORE} --release v2 --min-evidence paired`);
  expect((await run('release compare v1 v2')).json.obstacles).toMatchObject([
    { code: 'weak_evidence', next_step: expect.stringContaining('drop run 4') },
  ]);
});

test('an experiment below the tier is kept as inconclusive, and cannot be approved', async () => {
  const run = async (command) => (await hotatoJson(`fleet ${command} --registry fleet`, folder)).json;
  await run('init');
  await run('experiment create step --battery before --min-n 1');
  expect(await run('experiment run step --before before --after after --min-evidence attested')).toMatchObject({
    ...{ verdict: 'inconclusive', evidence_tier: 'paired', exit_code: 1 },
    evidence: { tier: 3, tier_name: 'paired' },
  });
  expect(await run('experiment approve step --approver dana')).toMatchObject({ exit_code: 2 });
});
