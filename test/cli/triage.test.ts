import { readdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeWav, readTracks, withAudio } from '@hotato/core';
import { renderCall, VOICE_RATE } from '@hotato/corpus';
import { describe, expect, test } from 'vitest';
import { answered, deaf, falseStop, quick as good, mono } from '../support/calls.js';
import { expectToFitSchema, folderWith, hotato, hotatoJson, interruption } from '../support/index.js';
import { screen } from '../support/screen.js';

const talkedOver = renderCall({
  durationSec: 9,
  caller: [{ clip: 'long-story', at: 1 }],
  agent: [{ clip: 'agent-hours', at: 2.5 }],
});

async function autopsy(wav, flags = '') {
  const folder = folderWith({ 'call.wav': wav });
  const { status, json } = await hotatoJson(`autopsy call.wav ${flags}`.trim(), folder);
  expectToFitSchema(json, 'autopsy');
  return { folder, status, json, found: json.incidents.map(({ severity, kind_key }) => `${severity} ${kind_key}`) };
}

describe('autopsy', () => {
  test.each([
    ['a quick yield', good],
    ['a hold through "mhm"', interruption({ clip: 'mhm', stopAfter: null })],
    ['a prompt answer, and a recording that runs on', answered(0.5)],
  ])('%s is no incident', async (_, wav) => {
    expect(await autopsy(wav, '--fail-on warning')).toMatchObject({ status: 0, found: [] });
  });

  test.each([
    ['CRITICAL barge-in', deaf],
    ['WARNING false-stop', falseStop],
    ['CRITICAL talk-over', talkedOver],
    ['WARNING latency-spike', answered(3)],
    ['CRITICAL dead-air', answered(7)],
  ])('a %s is one incident, whose contract fails for the same reason', async (incident, wav) => {
    const { folder, json, found } = await autopsy(wav);
    expect(found).toEqual([incident]);
    expect((await hotato(['pin', json.incidents[0].id], folder)).status).toBe(0);
    const verified = await hotato('contract verify contracts', folder);
    expect(verified.status).toBe(1);
    expect(verified.stdout).toContain(
      incident.includes('false-stop') ? 'should have talked through' : json.incidents[0].detail,
    );
  });

  test('echo is a warning, and cannot be pinned', async () => {
    const { folder, found } = await autopsy(interruption({ replyAt: 5.2, line: { echo: { db: -12, delaySec: 0.2 } } }));
    expect(found).toEqual(['WARNING echo-suspected']);
    expect(screen(await hotato('pin call.wav#1', folder))).toMatchInlineSnapshot(`
      "[stderr] hotato: apx-b9814055aaeb#1 cannot be pinned. Echo is a fault of the line, not of one moment. To test that the agent ignores it, use "hotato contract create --stereo FILE --onset SECONDS --expect hold --id ID --out contracts".
      [exit 2]"
    `);
  });

  test('a stop for a short sound offers both labels, and passes as the other', async () => {
    const { folder, json } = await autopsy(falseStop);
    expect(screen(await hotato('autopsy call.wav', folder))).toMatchInlineSnapshot(`
      "call.wav (apx-3727d181ba1e, 7.00 s): 0 critical, 1 warning

      #1 WARNING false-stop at 2.00 s
        The agent broke off 0.44 s after a sound of 0.28 s, and 2.56 s of silence followed. Only you can know what the sound meant: for "mhm" it should have held, and for "stop" it was right to yield.

                  1s        2s        3s        4s        5s        6s
          caller  ··········███···············································
          agent   ██████████████··························█████████████·······
                            ▲ 2.00 s

        Try: raise the length of speech, or the number of words, that counts as an interruption. Risk: it may then miss a one-word "stop".
        If it was "mhm": hotato pin 'apx-3727d181ba1e#1' --expect hold
        If it was "stop": hotato pin 'apx-3727d181ba1e#1' --expect yield

      Saved in hotato-output/apx-3727d181ba1e.json
      Listen: hotato-output/apx-3727d181ba1e.html
      [exit 0]"
    `);
    await hotato(['pin', json.incidents[0].id, '--expect', 'yield'], folder);
    expect((await hotato('contract verify contracts', folder)).status).toBe(0);
  });

  test('a mono mix shows silences with a confidence, and gets no verdict', async () => {
    const { folder, status, json, found } = await autopsy(mono, '--fail-on critical');
    expect({ status, found }).toEqual({ status: 2, found: ['WARNING dead-air'] });
    expect(json).toMatchObject({ mode: 'mono', scorable: false });
    expect(json.incidents[0].confidence).toBeGreaterThan(0);
    expect(screen(await hotato('pin call.wav#1', folder))).toMatchInlineSnapshot(`
      "[stderr] hotato: apx-dc42963062c1#1 cannot be pinned. A mono mix gets no verdict. Export the call with one party on each channel.
      [exit 2]"
    `);
  });

  test('fails only when asked to, and a silent party is no clean call', async () => {
    expect((await autopsy(deaf)).status).toBe(0);
    expect((await autopsy(deaf, '--fail-on critical')).status).toBe(1);
    expect((await autopsy(interruption({ clip: null }))).status).toBe(2);
  });
});

describe('pin', () => {
  test('follows a recording that has moved, and refuses one that has changed', async () => {
    const { folder, json } = await autopsy(deaf);
    const pin = `pin ${json.id}#1`;
    renameSync(join(folder, 'call.wav'), join(folder, 'moved.wav'));
    expect(screen(await hotato(pin, folder))).toMatchInlineSnapshot(`
      "[stderr] hotato: call.wav, the recording of apx-05426ac1f5a6, is not there. If it has moved, name it with --stereo.
      [exit 2]"
    `);
    writeFileSync(join(folder, 'call.wav'), good);
    expect(screen(await hotato(pin, folder))).toMatchInlineSnapshot(`
      "[stderr] hotato: call.wav is no longer the recording of apx-05426ac1f5a6. Examine it again, with "hotato autopsy FILE" or "hotato investigate FILE".
      [exit 2]"
    `);
    expect((await hotato(`${pin} --stereo moved.wav`, folder)).status).toBe(0);
    expect(screen(await hotato(`${pin} --stereo moved.wav`, folder))).toMatchInlineSnapshot(`
      "[stderr] hotato: contracts/barge-in-05426a-1.hotato already exists. Choose another name, or replace it with --force.
      [exit 2]"
    `);
  });

  test('keeps the channels that the autopsy was given', async () => {
    const tracks = withAudio(deaf, (audio) => readTracks(audio, [1, 0]));
    const swapped = encodeWav(
      tracks.map(({ samples }) => samples),
      VOICE_RATE,
    );
    const { folder, json } = await autopsy(swapped, '--caller-channel 1 --agent-channel 0');
    expect((await hotato(`pin ${json.id}#1`, folder)).stdout).toContain(json.incidents[0].detail);
  });

  test.each([
    ['call.wav', 'names no incident'],
    ['call.wav#2', 'incidents 1 to 1'],
    ['apx-000000000000#1', 'Run "hotato autopsy FILE"'],
  ])('%s is refused with the next step', async (reference, message) => {
    expect(await hotato(['pin', reference], folderWith({ 'call.wav': deaf }))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });

  test('fixture promote makes a plain fixture that fails', async () => {
    const folder = folderWith({ 'call.wav': answered(3) });
    expect((await hotato('fixture promote call.wav#1 --id slow', folder)).status).toBe(0);
    expect(readdirSync(join(folder, 'fixtures/scenarios'))).toEqual(['slow.json']);
    expect((await hotato('run --scenarios fixtures/scenarios --audio fixtures/audio', folder)).status).toBe(1);
  });
});

describe('scan', () => {
  const calls = {
    'calls/good.wav': good,
    'calls/slow.wav': answered(3),
    'calls/week 2/deaf.wav': deaf,
    'calls/week 2/same.wav': deaf,
    'calls/mono.wav': mono,
    'calls/empty.wav': '',
    'calls/._good.wav': 'left by macOS',
  };

  test('scores each two-channel call once, and says what it left out', async () => {
    const folder = folderWith(calls);
    const { status, json } = await hotatoJson('scan calls', folder);
    expectToFitSchema(json, 'scan');
    expect(status).toBe(0);
    expect(json.stability).toMatchObject({ calls: 3, healthy: 2 });
    expect(json.counts).toMatchObject({ mono: 1, unreadable: 1, duplicates: 1 });
    expect(json.worst.map(({ kind_key }) => kind_key)).toEqual(['barge-in', 'latency-spike', 'dead-air']);
    expect(json.unreadable[0].reason).toContain('empty');
    expect((await hotato('pin hotato-output/scan.json#1', folder)).stdout).toContain(json.worst[0].detail);
  });

  test('adds to the trend only when something changed', async () => {
    const folder = folderWith({ 'calls/good.wav': good });
    const trend = async () => (await hotatoJson('analyze calls', folder)).json.trend.map(({ stability }) => stability);
    expect([await trend(), await trend()]).toEqual([[1], [1]]);
    writeFileSync(join(folder, 'calls/deaf.wav'), deaf);
    expect(await trend()).toEqual([1, 0.5]);
  });

  test.each(['aiff', 'aac', 'amr', 'caf', 'au'])('does not pass over a recording named .%s', async (extension) => {
    const folder = folderWith({ 'calls/good.wav': good, [`calls/deaf.${extension}`]: deaf });
    expect((await hotato('scan calls --fail-on critical', folder)).status).toBe(1);
  });

  test('follows links to folders, and not in a circle', async () => {
    const folder = folderWith({ 'calls/good.wav': good, 'archive/deaf.wav': deaf });
    symlinkSync(join(folder, 'archive'), join(folder, 'calls/older'), 'junction');
    symlinkSync(join(folder, 'calls'), join(folder, 'archive/newer'), 'junction');
    expect(screen(await hotato('scan calls --fail-on critical', folder))).toMatchInlineSnapshot(`
      "Voice Stability Score: 50 %. 1 of 2 two-channel calls had no critical incident (95 % interval 9.5 % to 90.5 %).

      Incidents
        barge-in        1 critical, 0 warnings

      Time to yield  p50 0.44 s, p90 0.44 s, p95 0.44 s (1 measured)
      Response gap   p50 0.87 s, p90 0.87 s, p95 0.87 s (1 measured)

      Worst calls
        calls/older/deaf.wav: 1 critical, 0 warnings
          CRITICAL barge-in at 2.00 s. The agent never stopped. It talked over the caller for 2.33 s (allowed: stop within 1.00 s).
          Pin it: hotato pin 'apx-05426ac1f5a6#1'

      Saved in hotato-output/scan.json
      Listen: hotato-output/scan.html
      [exit 1]"
    `);
  });

  test('as a gate, never passes with a file unread or nothing scored', async () => {
    const folder = folderWith({ 'some/good.wav': good, 'some/empty.wav': '', 'none/empty.wav': '', 'notes/a.txt': '' });
    expect((await hotato('scan --stereo some/good.wav --fail-on critical', folder)).status).toBe(0);
    for (const command of ['some --fail-on critical', 'none', 'notes'])
      expect((await hotato(`scan ${command}`, folder)).status).toBe(2);
  });
});
