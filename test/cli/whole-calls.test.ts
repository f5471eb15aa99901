import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadCall, scoreCall } from '@hotato/api';
import { encodeWav, joinClips, readTracks, withAudio } from '@hotato/core';
import { nextCut, noiseFrom, renderCall, VOICE_RATE, voice } from '@hotato/corpus';
import { describe, expect, test } from 'vitest';
import { expectToFitSchema, folderWith, hotato, hotatoJson } from '../support/index.js';
import { screen } from '../support/screen.js';

const lasts = (clip) => voice(clip).length / VOICE_RATE;
const tracksOf = (wav) => withAudio(wav, (stream) => readTracks(stream, [0, 1])).map(({ samples }) => samples);

/** The parties speak in turn, each `gapSec` after the last. `restSec` of silence follows. */
function converse(turns, restSec = 1) {
  const script = { caller: [], agent: [] };
  let now = 0;
  for (const [role, clip, gapSec = 0.7] of turns) {
    script[role].push({ clip, at: Math.round(100 * (now + gapSec)) / 100 });
    now += gapSec + lasts(clip);
  }
  return renderCall({ ...script, durationSec: now + restSec, line: { hissDb: -45 } });
}
const GREETING = ['agent', 'agent-order', 0.3];
const exchange = (waitSec = 0.7) => [
  ['caller', 'just-thursday'],
  ['agent', 'agent-reply', waitSec],
];

async function autopsy(files, flags = 'call.wav') {
  const { status, json } = await hotatoJson(`autopsy ${flags}`, folderWith(files));
  expectToFitSchema(json, 'autopsy');
  return { status, json, found: json.incidents.map(({ severity, kind_key }) => `${severity} ${kind_key}`) };
}

describe('silence that runs to the end', () => {
  const endingWith = (clip) => converse([GREETING, ...exchange(), ['caller', clip]], 8);
  const saying = (text) => [{ role: 'caller', text, start: 12, end: 15 }];

  test('is shown with its advice, and its contract fails', async () => {
    const folder = folderWith({
      'call.wav': converse([GREETING, ['caller', 'opening-hours'], ['caller', 'opening-hours', 3]], 2),
    });
    expect(screen(await hotato('autopsy call.wav --fail-on critical', folder))).toMatchInlineSnapshot(`
      "call.wav (apx-d2c3403bc129, 16.91 s): 1 critical, 0 warnings

      #1 CRITICAL dead-air at 9.99 s
        The caller waited 3.00 s and got no answer (allowed: 2.00 s). The agent never spoke again, though the caller did once more.

                  6s        8s        10s       12s       14s       16s
          caller  ··········██████████···············██████████··········
          agent   ███████················································
                                      ▲ 9.99 s

        Try: Look in the agent's log at this time for a model, tool or voice request that failed or never returned. Give each request a time limit, and have the agent say something when one times out.
        Pin it: hotato pin 'apx-d2c3403bc129#1'

      Saved in hotato-output/apx-d2c3403bc129.json
      Listen: hotato-output/apx-d2c3403bc129.html
      [exit 1]"
    `);
    expect((await hotato(['pin', 'call.wav#1'], folder)).status).toBe(0);
    expect((await hotato('contract verify contracts', folder)).status).toBe(1);
  });

  test.each([
    ['a sentence that may be a goodbye', 'opening-hours', undefined, ['WARNING dead-air']],
    ['one word', 'yeah', undefined, []],
    ['a sentence that the transcript shows to be a goodbye', 'opening-hours', "No, that's all. Goodbye.", []],
    ['a question in the transcript', 'opening-hours', 'Thanks. And what are your hours?', ['CRITICAL dead-air']],
    ['one word that the transcript shows to be no goodbye', 'yeah', 'Yes.', ['WARNING dead-air']],
  ])('after %s', async (_, clip, text, incidents) => {
    const beside = text ? { 'call.transcript.json': saying(text) } : {};
    expect((await autopsy({ 'call.wav': endingWith(clip), ...beside })).found).toEqual(incidents);
  });
});

test('a transcript beside a call is in the scan’s report, and one that cannot be read costs only a warning', async () => {
  const folder = folderWith({
    'calls/a.wav': converse([GREETING, ...exchange(6)]),
    'calls/a.transcript.json': [{ role: 'caller', text: 'Only on Thursday', start: 8.1, end: 9.2 }],
    'calls/b.wav': converse([GREETING, ...exchange()]),
    'calls/b.transcript.json': '{',
  });
  const { json } = await hotatoJson('scan calls', folder);
  expect(json.counts).toMatchObject({ calls: 2, scored: 2 });
  expect(json.calls.map(({ warnings }) => warnings)).toEqual([[], [expect.stringContaining('b.transcript.json')]]);
  expect(readFileSync(join(folder, 'hotato-output/scan.html'), 'utf8')).toContain('Only on Thursday');
});

test('answers that get slower are said to, for a call and for a folder', async () => {
  const files = { 'call.wav': converse([GREETING, ...[0.5, 0.6, 0.9, 1.2, 1.5, 1.8].flatMap(exchange)]) };
  const slowdown = { early_sec: expect.closeTo(0.55, 1), late_sec: expect.closeTo(1.65, 1), slower: true };
  expect((await autopsy(files)).json.slowdown).toEqual(slowdown);
  expect((await hotatoJson('scan .', folderWith(files))).json.slowdown).toEqual(slowdown);
  expect(screen(await hotato('autopsy call.wav', folderWith(files)))).toMatchInlineSnapshot(`
    "call.wav (apx-eec2c4f64289, 33.77 s): no incidents

    Answers get slower as the call goes on: the first third took 0.55 s and the last third 1.65 s, as medians. A history that grows with each turn is the usual cause.

    Saved in hotato-output/apx-eec2c4f64289.json
    Listen: hotato-output/apx-eec2c4f64289.html
    [exit 0]"
  `);
});

describe('a folder whose channels are the wrong way round', () => {
  // The parties say about as much, so that no call shows it alone.
  const calls = [0.5, 0.6, 0.7].map((waitSec) =>
    converse([
      ['agent', 'agent-reply', 0.3],
      ['caller', 'opening-hours'],
      ['agent', 'agent-reply', waitSec],
    ]),
  );
  const swapped = () =>
    folderWith(
      Object.fromEntries(calls.map((wav, at) => [`${at}.wav`, encodeWav(tracksOf(wav).reverse(), VOICE_RATE)])),
    );

  test('is told so first, and passes no gate', async () => {
    const run = await hotato('scan . --fail-on critical', swapped());
    expect(run.stdout.split('\n')[0]).toMatchInlineSnapshot(
      `"The channels look swapped, which would make every figure below wrong: in 3 of 3 calls, the party taken for the caller behaves like the agent. Listen to one. If the agent is on channel 0, scan again with --agent-channel 0 --caller-channel 1; if it is on channel 1, say so with --agent-channel 1."`,
    );
    expect(run.status).toBe(2);
  });

  test.each([
    ['--agent-channel 0 --caller-channel 1', false],
    ['--agent-channel 1', true],
  ])('passes with %s', async (flags, looksSwapped) => {
    const { status, json } = await hotatoJson(`scan . --fail-on critical ${flags}`, swapped());
    expectToFitSchema(json, 'scan');
    expect([status, json.channel_order.looks_swapped]).toEqual([0, looksSwapped]);
  });
});

describe('two files', () => {
  const question = ['caller', 'wait-hold-on'];
  const [caller, agent] = tracksOf(
    converse([GREETING, question, ['agent', 'agent-hours'], question, ['agent', 'agent-order']]),
  );
  const examine = (one, other) =>
    autopsy(
      { 'c.wav': encodeWav([one], VOICE_RATE), 'a.wav': encodeWav([other], VOICE_RATE) },
      '--caller c.wav --agent a.wav',
    );
  const withoutSilence = (...clips) => joinClips(clips.map(voice), VOICE_RATE / 10);

  test('are scored if one only ends with its last word', async () => {
    expect(await examine(caller.subarray(0, 23 * VOICE_RATE), agent)).toMatchObject({ status: 0, found: [] });
  });

  test('are scored if the caller’s ends with an early interruption', async () => {
    const [early] = tracksOf(converse([['caller', 'wait-hold-on', 0.6]], 0));
    expect((await examine(early, agent)).found).toContain('CRITICAL barge-in');
  });

  test.each([
    [
      "the agent's has no silences",
      caller,
      withoutSilence('agent-order', 'agent-hours', 'agent-order'),
      'no silence in it',
    ],
    ["the caller's has no silences", withoutSilence('wait-hold-on', 'wait-hold-on'), agent, 'no silence in it'],
    [
      'neither has silences',
      withoutSilence('wait-hold-on', 'wait-hold-on'),
      withoutSilence('agent-order', 'agent-hours'),
      'no silence in it',
    ],
    ["the caller's starts 3 s late", caller.subarray(3 * VOICE_RATE), agent, 'if the files ended together'],
  ])('are not scorable if %s', async (_, one, other, sign) => {
    const { status, found, json } = await examine(one, other);
    expect([status, found, json.not_scorable_reason]).toEqual([2, [], expect.stringContaining(sign)]);
    const call = loadCall({ caller: encodeWav([one], VOICE_RATE), agent: encodeWav([other], VOICE_RATE) });
    expect(scoreCall(call, { expect: 'respond' }).reason).toContain('not on one clock');
  });
});

test('a hold that passes warns of a stop at a later sound', () => {
  const speech = { clip: 'agent-hours', at: 0.2 };
  const wav = renderCall({
    durationSec: 8,
    caller: [1, 4.5].map((at) => ({ clip: 'mhm', at })),
    agent: [{ ...speech, until: nextCut(speech, 4.8) }],
  });
  const { status, warnings } = scoreCall(loadCall(wav), { expect: 'hold', at: 1 });
  expect(status).toBe('pass');
  expect(warnings).toMatchInlineSnapshot(`
    [
      "The agent broke off after a later short sound, at 4.50 s. If that was no interruption either, check it as a hold too.",
    ]
  `);
});

test('a faint knock is no answer, wherever the frames fall', () => {
  const [caller, agent] = tracksOf(converse([GREETING, ['caller', 'opening-hours'], ['agent', 'agent-reply', 6]]));
  const noise = noiseFrom(3);
  for (let at = 0; at < 0.09 * VOICE_RATE; at++) agent[10.5 * VOICE_RATE + at] += 0.01 * noise();
  for (const trimmed of [0, 100, 350, 624]) {
    const call = loadCall(encodeWav([caller.subarray(trimmed), agent.subarray(trimmed)], VOICE_RATE));
    expect(scoreCall(call, { expect: 'respond' }).moment.responseGapSec).toBeCloseTo(6, 1);
  }
});

test('an agent that only ever beeps has not answered, and trust agrees with autopsy', async () => {
  const [caller] = tracksOf(converse([['caller', 'opening-hours']], 4));
  const beep = caller.map((_, at) => (at > 2.8 * VOICE_RATE && at < 3.8 * VOICE_RATE ? 0.1 * Math.sin(at / 4) : 0));
  const folder = folderWith({ 'call.wav': encodeWav([caller, beep], VOICE_RATE) });
  expect(screen(await hotato('run --stereo call.wav --expect respond', folder))).toMatchInlineSnapshot(`
    "NOT SCORABLE call.wav
      Not scorable: The agent's channel holds only tones or noise, and no voice.
      Next: Check that the agent's audio has the encoding that the line expects. A test double must play speech, or a sound that swells as speech does.

    Strength of the evidence: 0 of 4 ("none"), since the evidence is not enough for a verdict.
    [exit 2]"
  `);
  for (const command of ['autopsy', 'trust']) expect((await hotato(`${command} call.wav`, folder)).status).toBe(2);
});
