import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeWav } from '@hotato/core';
import { describe, expect, test } from 'vitest';
import {
  expectToFitSchema,
  fixtureFiles,
  folderWith,
  hotato,
  hotatoJson,
  interruption,
  stopTime,
  YIELD_LABEL,
} from '../support/index.js';

const folder = folderWith({
  'good.wav': interruption({ replyAt: 5 }),
  'bad.wav': interruption({ stopAfter: null }),
  'echo.wav': interruption({ line: { echo: { db: -15, delaySec: 0.2 } } }),
  'mono.wav': encodeWav([new Float32Array(8000)], 8000),
  'page.wav': '<!doctype html>',
  'call.m4a': readFileSync('test/audio/call.m4a'),
});

describe('hotato run', () => {
  test('prints the envelope, with the measurements and the hash of the file', async () => {
    const { status, json } = await hotatoJson('run --stereo good.wav', folder);
    expectToFitSchema(json, 'envelope');
    const [event] = json.events;
    expect(event.verdict.seconds_to_yield).toBeCloseTo(stopTime(0.3) - 2, 1);
    expect(event.signals.latency.response_gap_sec).toBeCloseTo(5 - 4.33, 1);
    expect(event.audio_provenance.sha256).toBe(
      createHash('sha256')
        .update(readFileSync(join(folder, 'good.wav')))
        .digest('hex'),
    );
    expect(status).toBe(0);
  });

  test.each([
    ['run --stereo bad.wav', 1],
    ['run --stereo bad.wav --no-fail', 0],
    ['run --stereo good.wav --onset 6.9', 2],
    ['run --stereo good.wav --onset 6.9 --no-fail', 2],
    ['run --stereo good.wav --max-talk-over 0.1', 1],
    ['run --stereo good.wav --expect hold', 1],
    ['run --stereo good.wav --threshold minStopSec=3', 1],
    ['run --stereo echo.wav', 0],
    ['run --stereo echo.wav --echo-gate', 2],
    ['run --caller good.wav --agent good.wav --caller-channel 0 --agent-channel 1', 0],
    ['lab run --suite', 0],
  ])('%s exits %i', async (command, exitCode) => {
    const { status, json } = await hotatoJson(command, folder);
    expectToFitSchema(json, 'envelope');
    expect([status, json.exit_code]).toEqual([exitCode, exitCode]);
  });

  test('a long file, which another thread hashes, gets the same hash', async () => {
    const wav = interruption({ durationSec: 280 });
    const { json } = await hotatoJson('run --stereo long.wav', folderWith({ 'long.wav': wav }));
    expect(json.events[0].audio_provenance.sha256).toBe(createHash('sha256').update(wav).digest('hex'));
  });

  test('a missed interruption beside a false stop is a funnel', async () => {
    const { status, json } = await hotatoJson('run --suite barge-in-defects --stack livekit');
    expectToFitSchema(json, 'envelope');
    const fixes = Object.fromEntries(json.fix_map.map((fix) => [fix.event_id, fix]));
    expect(fixes['hard-interruption'].knob.parameter).toContain('minDuration');
    expect(fixes.backchannel).toMatchObject({ fix_class: 'engagement-control', knob: null });
    expect(json.funnel).not.toBeNull();
    expect([status, json.fix_map.length]).toEqual([1, 10]);
  });

  test('a label whose audio is missing keeps a suite from passing', async () => {
    const own = folderWith({ ...fixtureFiles(0.3), 'own/scenarios/lost.json': { ...YIELD_LABEL, id: 'lost' } });
    const { status, json } = await hotatoJson('run --scenarios own/scenarios --audio own/audio', own);
    expectToFitSchema(json, 'envelope');
    expect(json.summary).toMatchObject({ passed: 1, failed: 0, not_scorable: 1 });
    expect(status).toBe(2);
  });

  test('an id cannot start a line of its own or move the cursor', async () => {
    const label = { ...YIELD_LABEL, id: 'a\n::error::x\u001b[2J', audio: 'cut-in.example.wav' };
    const { stdout } = await hotato(
      'run --scenarios own/scenarios --audio own/audio',
      folderWith(fixtureFiles(0.3, label)),
    );
    expect(stdout).toMatch(/^PASS a ::error::x \[2J: /);
  });

  test('--dump-frames writes a row for every 10 ms', async () => {
    await hotato('run --stereo good.wav --dump-frames out/frames.json', folder);
    const { frames } = JSON.parse(readFileSync(join(folder, 'out/frames.json'), 'utf8'));
    expect(frames).toHaveLength(700);
    expect(frames[100]).toMatchObject({ t_sec: 1, caller_active: false, agent_active: true });
    expect(frames[300].caller_threshold_db).toBeGreaterThan(frames[300].caller_noise_floor_db);
  });

  test.each([
    ['run', 'missing_input'],
    ['run --caller good.wav', 'missing_input'],
    ['run --stereo good.wav --agent good.wav', 'mode_conflict'],
    ['run --caller good.wav --agent bad.wav', 'mode_conflict'],
    ['run --suite --max-time-to-yield 0.1', 'mode_conflict'],
    ['run --stereo mono.wav', 'mono_as_stereo'],
    ['run --stereo none.wav', 'file_not_found'],
    ['run --stereo page.wav', 'invalid_audio'],
    ['run --stereo .', 'io_error'],
    ['run --suite platinum', 'unknown_suite'],
    ['run --stereo good.wav --onset 2,5', 'usage_error'],
    ['run --stereo good.wav --max-time-to-yield 600', 'usage_error'],
    ['run --stereo good.wav --expect hold --max-talk-over 1', 'usage_error'],
    ['run --stereo good.wav --agent-channel 2', 'usage_error'],
    ['run --stereo good.wav --threshold minStop=1', 'usage_error'],
    ['run --stereo good.wav --onsett 2', 'usage_error'],
    ['run --stereo good.wav --dump-frames good.wav', 'file_exists'],
    ['rnu', 'usage_error'],
  ])('%s is refused as %s', async (command, code) => {
    const { status, json } = await hotatoJson(command, folder);
    expectToFitSchema(json, 'error');
    expect([status, json.error_code]).toEqual([2, code]);
  });

  test('M4A without ffmpeg says so', async () => {
    const { status, stderr } = await hotato('run --stereo call.m4a', folder, { PATH: '' });
    expect(stderr).toMatch(/^hotato: call.m4a is M4A audio, which needs ffmpeg\. [^\n]*\n$/);
    expect(status).toBe(2);
  });
});

describe('hotato fixture create', () => {
  const create = (flags, onset = 2) => hotatoJson(`fixture create --expect yield --onset ${onset} ${flags}`, folder);

  test('pins a bug so that the fixture fails', async () => {
    expect((await create('--stereo bad.wav --id talks-over --pre 1.5 --out pinned')).status).toBe(0);
    const label = JSON.parse(readFileSync(join(folder, 'pinned/scenarios/talks-over.json'), 'utf8'));
    expectToFitSchema(label, 'label');
    expect(label).toMatchObject({ caller_onset_sec: 1.5, expected: { yield: true, max_time_to_yield_sec: 1 } });
    expect((await hotato('run --scenarios pinned/scenarios --audio pinned/audio', folder)).status).toBe(1);
  });

  test('replaces a fixture only with --force', async () => {
    await create('--stereo bad.wav --id twice --out again');
    expect((await create('--stereo good.wav --id twice --out again')).json.error_code).toBe('file_exists');
    expect((await create('--stereo good.wav --id twice --out again --force')).json.event.verdict.passed).toBe(true);
  });

  test.each([
    ['--stereo good.wav --id ../escape', 'usage_error'],
    ['--stereo good.wav --id late', 'not_scorable', 6],
    ['--stereo good.wav --id short --post 0.5', 'not_scorable'],
  ])('%s writes nothing', async (flags, code, onset = 2) => {
    expect((await create(`${flags} --out refused`, onset)).json.error_code).toBe(code);
    expect(existsSync(join(folder, 'refused'))).toBe(false);
  });
});

test('a fixture is scored with the thresholds that it was pinned with', async () => {
  const folder = folderWith({ 'call.wav': interruption({ replyAt: 4.6, durationSec: 9 }) });
  await hotato(
    'fixture create --stereo call.wav --id a --onset 2 --expect yield --out own --threshold minStopSec=3',
    folder,
  );
  expect((await hotato('run --stereo own/audio/a.example.wav --onset 2', folder)).status).toBe(0);
  expect((await hotato('run --scenarios own/scenarios --audio own/audio', folder)).status).toBe(1);
});
