import { describeEachDatabase } from '@hotato/workspace/testing';
import { expect, test } from 'vitest';
import { addFiles, folderWith, hotato, hotatoJson } from '../support/index.js';
import { fixtures, toLabel } from '../support/ladder.js';
import { screen } from '../support/screen.js';
import { tunedTo } from '../support/settings.js';

const FILES = {
  ...fixtures('before', { cut: 'misses', mhm: 'holds' }),
  ...fixtures('after', { cut: 'stops', mhm: 'holds' }),
  'battery/cut.json': toLabel('cut', 'yield'),
  'battery/mhm.json': toLabel('mhm', 'hold'),
};
const TRY = 'run step --before before --after after';

async function begin(env, battery = 'battery', files = FILES) {
  const folder = folderWith(files);
  await hotato('fleet init', folder, env);
  const run = async (command) => (await hotatoJson(`fleet experiment ${command}`, folder, env)).json;
  expect(await run(`create step --battery ${battery} --min-n 1`)).toMatchObject({
    battery_hash: expect.stringMatching(/^[\da-f]{64}$/),
  });
  return { folder, run };
}

describeEachDatabase('an experiment', (database) => {
  test('keeps every trial, and only the latest can be approved, if it is an improvement', async () => {
    const { run } = await begin(database.env);
    expect((await run('approve step --approver dana')).message).toContain('"step" has not been run');
    expect(await run(TRY)).toMatchObject({
      ...{ verdict: 'improved', refusal: null, evidence_tier: 'paired', exit_code: 0 },
      verified: { battery_unchanged: true, scored_again: 4, taken_as_saved: 0 },
    });
    expect(await run('approve step --approver dana')).toMatchObject({ approved: true, deployed: false });
    expect(await run('run step --before after --after before')).toMatchObject({ verdict: 'regressed', exit_code: 1 });
    expect((await run('approve step --approver lee')).message).toContain('is "regressed"');
    expect(await run('show step')).toMatchObject({
      approved: false,
      trials: [{ approval: { approver: 'dana' } }, { approval: null }],
    });
    expect((await run('create step --battery after')).message).toContain('its battery is frozen');
    await hotato('fleet init -w other', undefined, database.env);
    expect((await run('show step -w other')).message).toContain('has no experiment "step"');
  });
});

const inFolder = { HOTATO_FLEET_HOME: 'store' };
const loose = toLabel('cut', 'yield', { max_time_to_yield_sec: 2 });
const easy = { cut: 'misses', mhm: 'holds', easy: 'lags' };

test.each([
  ['a label of the battery is edited', 'battery', { 'battery/cut.json': loose }, 'cut.json was changed'],
  ['a file is added to it', 'battery', { 'battery/new.json': toLabel('new', 'hold') }, 'new.json was added'],
  ['its audio is replaced', 'before', fixtures('before', { cut: 'lags' }), 'cut.example.wav was changed'],
  [
    'both sides get a looser bound',
    'battery',
    { 'before/scenarios/cut.json': loose, 'after/scenarios/cut.json': loose },
    'cut has another label',
  ],
  [
    'both sides get another check',
    'battery',
    { ...fixtures('before', easy), ...fixtures('after', { ...easy, easy: 'stops' }) },
    'easy is not in',
  ],
])('a trial is refused if %s', async (_, battery, changes, reason) => {
  const { folder, run } = await begin(inFolder, battery);
  addFiles(folder, changes);
  expect(await run(TRY)).toMatchObject({
    ...{ verdict: 'refused', exit_code: 2, verified: { battery_unchanged: false } },
    refusal: { kind: 'changed_battery', reason: expect.stringContaining(reason) },
  });
});

test('a trial is refused if both sides were scored with thresholds that the battery lacks', async () => {
  const { folder, run } = await begin(inFolder);
  const tryWith = async (flags) => {
    for (const side of ['before', 'after'])
      await hotato(`run --scenarios ${side}/scenarios --audio ${side}/audio --results ${side}.json${flags}`, folder);
    return run('run step --before before.json --after after.json');
  };
  expect((await tryWith('')).verdict).toBe('improved');
  expect((await tryWith(' --threshold minTurnSec=0.45')).refusal.reason).toMatchInlineSnapshot(
    `"cut is not judged as in the frozen battery. The threshold minTurnSec went from 0.7 to 0.45. Restore it, or create another experiment."`,
  );
});

test("the trial's own refusals stand, and a policy is frozen with the battery", async () => {
  const { folder, run } = await begin(inFolder, 'battery', {
    ...FILES,
    'policy.json': { target: { improve: { failed_count: -2 } } },
  });
  expect((await run('run step --before before --after before')).refusal.kind).toBe('same_audio');
  await run('create strict --battery battery --min-n 1 --policy policy.json');
  addFiles(folder, { 'policy.json': { target: { improve: { failed_count: 'decrease' } } } });
  expect((await run('run strict --before before --after after')).verdict).toBe('inconclusive');
  expect(screen(await hotato(`fleet experiment ${TRY}`, folder, inFolder))).toMatchInlineSnapshot(`
    "Before:  before  2 fixtures
    After:   after   2 fixtures

    FIXED       cut  Time to yield: never → 0.31 s (allowed: 1.00 s)
    STILL PASS  mhm

    hotato fix trial step: IMPROVED. Fixed: 1 of the 1 check that failed. None got worse.

    A trial shows what changed between the two sides. It cannot show that the patch was applied, or was the cause.

    It is kept as trial 2. The battery is unchanged, and 4 verdicts came from scoring the audio again.

    Strength of the evidence: 3 of 4 ("paired"), since an earlier and a later call were compared, but the call is a stored recording.
    [exit 0]"
  `);
});

test('propose lists the settings for a diagnosis, and none where no threshold will do', async () => {
  const folder = folderWith({ ...FILES, ...fixtures('both', { cut: 'misses', mhm: 'flinches' }) });
  expect(screen(await hotato('fleet experiment propose before --stack vapi', folder))).toMatchInlineSnapshot(`
    "The agent talked through an interruption. Lower stopSpeakingPlan.numWords by one step. The agent was not inspected, so its present value is not known.

    Try one at a time:
      1. stopSpeakingPlan.numWords: lower it
         It is the likeliest.
      2. stopSpeakingPlan.voiceSeconds: lower it
         It is used only while numWords is 0.

    Risk:
      It may then stop for "mhm".

    Nothing was changed.
    [exit 0]"
  `);
  expect((await hotatoJson('fleet experiment propose both --stack vapi', folder)).json).toMatchObject({
    decision: 'do_not_tune_single_threshold',
    proposals: [],
  });
});

test('from a result of tuning, it lists the winner and then up to five that nothing has ruled out', async () => {
  const trial = (minWords, passed, failed = 0, failures = []) => ({
    ...{
      settings: { minWords },
      passed,
      failed,
      inconclusive: 0,
      passes: [],
      failures: [],
      undecided: [],
      results: [],
    },
    inferred: { passes: [], failures },
  });
  const tune = {
    ...tunedTo({ minWords: 2 }),
    trials: [trial(0, 1, 1), trial(1, 1), trial(2, 2), trial(3, 2)],
    untried: [trial(4, 0, 0, ['misses']), ...[5, 6, 7, 8].map((words) => trial(words, 0))],
  };
  const { json } = await hotatoJson('fleet experiment propose tune.json', folderWith({ 'tune.json': tune }));
  expect(json.proposals.map(({ changes, confirmed }) => `${changes[0].to} ${confirmed}`)).toEqual([
    '2 true',
    ...[3, 1, 5, 6, 7].map((words) => `${words} false`),
  ]);
});
