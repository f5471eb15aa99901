import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { encodeWav, readTracks, resample, sha256, withAudio } from '@hotato/core';
import { buzz } from '@hotato/live/testing';
import { describe, expect, test } from 'vitest';
import { contractWith, editContract } from '../support/contracts.js';
import { addFiles, folderWith, hotato, hotatoJson } from '../support/index.js';
import { checkedJson, fixtures, PATCH, pythonEvent, pythonRun, take, toLabel } from '../support/ladder.js';
import { PROGRAMS } from '../support/programs.js';
import { screen } from '../support/screen.js';
import { steppedAgent } from '../support/stepped-agent.js';

const BEFORE = { a: 'misses', b: 'misses', c: 'misses', mhm: 'holds' };
const AFTER = { a: 'stops', b: 'stops', c: 'stops', mhm: 'holds' };
const COMMAND = 'fix trial patch.json --name step --before before --after after';
const EARLIER_HOLD = fixtures('before', BEFORE)['before/audio/mhm.example.wav'];

const change = (after = AFTER, files = {}, before = BEFORE) =>
  folderWith({ ...fixtures('before', before), ...fixtures('after', after), 'patch.json': PATCH, ...files });
const trial = (folder, flags = '', command = COMMAND) => checkedJson(`${command} ${flags}`.trim(), folder, 'fix-trial');
const refused = (refusal_kind) => ({ verdict: 'refused', refusal_kind, exit_code: 2 });

function encodeAgain(wav, sampleRate, encoding, gain = 1) {
  const tracks = withAudio(wav, (stream) => readTracks(stream, [0, 1]));
  const samples = tracks.map((track) => resample(track, sampleRate).samples.map((sample) => gain * sample));
  return encodeWav(samples, sampleRate, encoding);
}

test('a change that fixes the misses and keeps the hold is improved', async () => {
  const folder = change();
  expect(screen(await hotato(COMMAND, folder))).toMatchInlineSnapshot(`
    "Before:  before  4 fixtures
    After:   after   4 fixtures

    FIXED       a    Time to yield: never → 0.31 s (allowed: 1.00 s)
    FIXED       b    Time to yield: never → 0.31 s (allowed: 1.00 s)
    FIXED       c    Time to yield: never → 0.31 s (allowed: 1.00 s)
    STILL PASS  mhm

    hotato fix trial step: IMPROVED. Fixed: 3 of the 3 checks that failed. None got worse.

    A trial shows what changed between the two sides. It cannot show that the patch was applied, or was the cause.

    Strength of the evidence: 3 of 4 ("paired"), since an earlier and a later call were compared, but the call is a stored recording.
    [exit 0]"
  `);
  expect(await trial(folder, '--html trial.html')).toMatchObject({
    verdict: 'improved',
    verify: { results: { fixed: 3, still_pass: 1 } },
    attribution: { attributions: { length: 3 } },
  });
  expect(readFileSync(join(folder, 'trial.html'), 'utf8')).toContain('<title>Improved · step');
});

const HOLD_FAILS = { ...BEFORE, mhm: 'flinches' };

test.each([
  ['improved', 'some are fixed', { ...AFTER, c: 'misses' }, 'Still failing: 1.'],
  ['regressed', 'the hold pays for it', { ...AFTER, mhm: 'flinches' }, 'trades a missed interruption for a false stop'],
  [
    'regressed',
    'a check gets worse among too few',
    { a: 'misses', mhm: 'holds' },
    '1 check got worse',
    { a: 'lags', mhm: 'holds' },
  ],
  [
    'inconclusive',
    'too few failed',
    AFTER,
    '2 checks failed before, and --min-n asks for 3',
    { ...BEFORE, c: 'stops' },
  ],
  ['inconclusive', 'none is fixed', { ...BEFORE, a: 'lags' }, 'No check that failed before passes now'],
  ['inconclusive', 'the hold is unscorable', { ...AFTER, mhm: 'unscorableHold' }, 'mhm: After:'],
  ['inconclusive', 'the only hold never passed', { ...AFTER, mhm: 'flinches' }, 'No hold passes after', HOLD_FAILS],
])('it is %s where %s', async (verdict, _, after, words, before) => {
  const folder = change(after, {}, before);
  const [exit_code, conclusion] = [verdict === 'improved' ? 0 : 1, expect.stringContaining(words)];
  expect(await trial(folder)).toMatchObject({ verdict, exit_code, conclusion });
});

test('a loosened bound is no fix', async () => {
  const files = { 'after/scenarios/c.json': toLabel('c', 'yield', { max_time_to_yield_sec: 2.5 }) };
  const folder = change({ ...AFTER, c: 'lags' }, files, { ...BEFORE, c: 'lags' });
  expect(await trial(folder, '--min-n 1')).toMatchObject({
    verdict: 'inconclusive',
    conclusion: expect.stringContaining('rose'),
  });
});

test('a policy and other contracts must be met as well', async () => {
  const folder = change(AFTER, { 'policy.json': { target: { improve: { failed_count: -4 } } } });
  contractWith({ parent: join(folder, 'contracts'), stopAfter: null });
  expect((await trial(folder, '--policy policy.json')).verdict).toBe('inconclusive');
  expect(await trial(folder, '--contracts contracts')).toMatchObject({
    verdict: 'regressed',
    contract_verify: { count: 1 },
  });
});

describe('it refuses', () => {
  test.each([
    ['a copy', EARLIER_HOLD],
    ['a copy in mu-law at 8 kHz', encodeAgain(EARLIER_HOLD, 8000, 'mulaw')],
    ['a copy at 48 kHz', encodeAgain(EARLIER_HOLD, 48000)],
    ["a copy of another check's audio", fixtures('before', BEFORE)['before/audio/a.example.wav']],
  ])('%s in place of a new call', async (_, audio) => {
    expect(await trial(change(AFTER, { 'after/audio/mhm.example.wav': audio }))).toMatchObject(refused('same_audio'));
  });

  test('one new call as the fix of several failures', async () => {
    const files = { 'after/audio/b.example.wav': fixtures('after', AFTER)['after/audio/a.example.wav'] };
    expect(await trial(change(AFTER, files))).toMatchObject({
      ...refused('same_audio'),
      conclusion: expect.stringContaining('b in --after has the same audio as a in --after'),
    });
  });

  test.runIf(PROGRAMS.ffmpeg)('a copy as an MP3 that starts late', async () => {
    const args = '-v error -i - -f mp3 -'.split(' ');
    const files = { 'after/audio/mhm.example.wav': execFileSync(PROGRAMS.ffmpeg, args, { input: EARLIER_HOLD }) };
    expect(await trial(change(AFTER, files))).toMatchObject(refused('same_audio'));
  });

  test('one folder as both sides', async () => {
    expect(screen(await hotato(COMMAND.replace('--after after', '--after before'), change()))).toMatchInlineSnapshot(`
      "hotato fix trial step: REFUSED. a in --after has the same audio as a in --before, so it says nothing about the change. Record or replay it again with the changed agent.

      Strength of the evidence: 0 of 4 ("none"), since the same call was used twice.
      [exit 2]"
    `);
  });

  test('a check that is dropped, that lost its audio, or that only the battery has', async () => {
    const { c: _, ...fewer } = AFTER;
    expect(await trial(change(fewer))).toMatchObject(refused('dropped_fixture'));
    const folder = change(AFTER, { 'battery/z.json': toLabel('z', 'hold') });
    expect(await trial(folder, '--battery battery')).toMatchObject(refused('dropped_fixture'));
    rmSync(join(folder, 'after/audio/c.example.wav'));
    expect(await trial(folder)).toMatchObject(refused('dropped_fixture'));
  });

  test("saved runs that were scored with other thresholds than the battery's", async () => {
    const folder = change();
    for (const side of ['before', 'after']) {
      const line = `run --scenarios ${side}/scenarios --audio ${side}/audio --threshold minStopSec=0.5 --results ${side}/audio/run.json`;
      await hotato(line, folder);
    }
    const command = 'fix trial patch.json --name step --before before/audio/run.json --after after/audio/run.json';
    expect((await trial(folder, '', command)).verdict).toBe('improved');
    expect(await trial(folder, '--battery before/scenarios', command)).toMatchObject({
      ...refused('dropped_fixture'),
      conclusion: expect.stringContaining('The threshold minStopSec went from 0.9 to 0.5.'),
    });
  });

  test('checks with no hold among them', async () => {
    expect(await trial(change({ a: 'stops' }, {}, { a: 'misses' }), '--min-n 1')).toMatchObject(
      refused('no_opposite_risk'),
    );
  });

  test('a funnel patch', async () => {
    const folder = change(AFTER, { 'patch.json': { ...PATCH, plan_decision: 'do_not_tune_single_threshold' } });
    expect(await trial(folder)).toMatchObject(refused('threshold_funnel'));
  });

  test('a contract that was edited', async () => {
    const folder = folderWith({ 'patch.json': PATCH });
    contractWith({ parent: join(folder, 'before'), stopAfter: null });
    editContract(contractWith({ parent: join(folder, 'after'), stopAfter: 1.5 }), (file) => {
      file.policy.pass_conditions.max_time_to_yield_sec = 9;
    });
    expect(await trial(folder)).toMatchObject(refused('hash_mismatch'));
  });
});

test('it warns of a call that differs from an earlier one only in its level', async () => {
  const folder = change(AFTER, { 'after/audio/mhm.example.wav': encodeAgain(EARLIER_HOLD, 16000, undefined, 0.5) });
  expect((await trial(folder)).verify.warnings).toEqual([
    expect.stringContaining('mhm in --after has the same speech'),
  ]);
});

describe('of saved runs', () => {
  const SAVED = 'fix trial patch.json --name step --before before/audio --after after/audio';

  async function saved(after) {
    const folder = change(after);
    for (const side of ['before', 'after']) {
      const { stdout } = await hotato(`run --scenarios ${side}/scenarios --audio ${side}/audio --format json`, folder);
      addFiles(folder, { [`${side}/audio/run.json`]: stdout });
    }
    return folder;
  }

  test('it checks the hash of each recording, and that it is there', async () => {
    const folder = await saved(AFTER);
    expect((await trial(folder, '', SAVED)).verdict).toBe('improved');
    addFiles(folder, { 'after/audio/a.example.wav': take('wait-hold-on', 0.3, 20) });
    expect(await trial(folder, '', SAVED)).toMatchObject(refused('hash_mismatch'));
    rmSync(join(folder, 'after/audio/a.example.wav'));
    expect(await trial(folder, '', SAVED)).toMatchObject(refused('missing_audio'));
  });

  test('it does not take a verdict on trust', async () => {
    const folder = await saved(BEFORE);
    const run = JSON.parse(readFileSync(join(folder, 'after/audio/run.json'), 'utf8'));
    for (const event of run.events) event.verdict.passed = true;
    addFiles(folder, { 'after/audio/run.json': run });
    expect(await trial(folder, '', SAVED)).toMatchObject(refused('score_mismatch'));
  });

  test('a failure that cannot be scored again is not left to max_not_scorable', async () => {
    const folder = change({ ...AFTER, d: 'unscorableYield' }, {}, { ...BEFORE, d: 'stops' });
    for (const side of ['before', 'after']) {
      const { json } = await hotatoJson(`run --scenarios ${side}/scenarios --audio ${side}/audio`, folder);
      for (const event of json.events) event.scorable = true;
      addFiles(folder, { [`${side}/audio/run.json`]: json, 'policy.json': { guardrails: { max_not_scorable: 1 } } });
    }
    expect(await trial(folder, '--policy policy.json', SAVED)).toMatchObject(refused('score_mismatch'));
  });

  test('a live call keeps the verdict that rests on its line', async () => {
    const folder = change();
    // The reply runs out, which in a recording looks like a late stop.
    for (const [side, behaviour] of [
      ['before', { stopAfter: Infinity, greeting: buzz(3.6) }],
      ['after', { stopAfter: 0.6, greeting: buzz(9) }],
    ]) {
      const { url } = await steppedAgent(behaviour);
      const saving = `--recordings calls/${side} --results ${side}.json`;
      const line = `run --scenarios before/scenarios --audio before/audio --agent-url ${url} --turn 0 ${saving}`;
      await hotato(line, folder);
    }
    const command = 'fix trial patch.json --name step --before before.json --after after.json';
    const { verdict, verify } = await trial(folder, '', command);
    expect([verdict, verify.distribution.before.seconds_to_yield]).toEqual(['improved', null]);
  });

  test("it takes the bounds that the Python tool's JSON lacks from --battery", async () => {
    const folder = change(
      { ...AFTER, a: 'lags' },
      { 'labels/a.json': toLabel('a', 'yield', { max_time_to_yield_sec: 2.5 }) },
    );
    for (const side of ['before', 'after']) {
      const events = Object.keys(BEFORE).map((id) => {
        const path = `${id}.example.wav`;
        const hash = sha256(readFileSync(join(folder, side, 'audio', path)));
        const audio_provenance = { sha256: hash, sides: [{ role: 'stereo', path, sha256: hash }] };
        return pythonEvent(id, id !== 'mhm', { passed: id === 'mhm' || side === 'after' }, { audio_provenance });
      });
      addFiles(folder, { [`${side}/audio/run.json`]: pythonRun(...events) });
    }
    expect(await trial(folder, '', SAVED)).toMatchObject(refused('score_mismatch'));
    expect((await trial(folder, '--battery labels', SAVED)).verdict).toBe('improved');
  });

  test.each([
    ['--format json', 'improved', 'calls/SIDE'],
    ['--results SIDE.json', 'refused', 'calls/shared'],
  ])('live replays saved by %s are %s with their calls in %s', async (flag, verdict, calls) => {
    const folder = change();
    for (const [side, stopAfter] of [
      ['before', Infinity],
      ['after', 0.6],
    ]) {
      const { url } = await steppedAgent({ stopAfter, greeting: buzz(9) });
      const line = `run --scenarios before/scenarios --audio before/audio --agent-url ${url} --recordings ${calls} ${flag}`;
      const { stdout } = await hotato(line.replaceAll('SIDE', side), folder);
      if (flag === '--format json') addFiles(folder, { [`${side}.json`]: stdout });
    }
    const command = 'fix trial patch.json --name step --before before.json --after after.json';
    expect((await trial(folder, '', command)).verdict).toBe(verdict);
  });
});
