import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadCall, transcribe } from '@hotato/api';
import { encodeWav, resample } from '@hotato/core';
import { VOICE_RATE } from '@hotato/corpus';
import * as matchers from '@hotato/matchers';
import { builtInVoice } from '@hotato/speech';
import { describe, expect, test } from 'vitest';
import { expectToFitSchema, folderWith, hotato, hotatoJson } from '../support/index.js';
import { screen } from '../support/screen.js';
import { callWith, check, line, sketch, speak } from '../support/talk.js';

expect.extend(matchers);

/** Each line is [role, words, start], and perhaps the time at which it is cut off. */
async function record(durationSec, ...lines) {
  const tracks = {
    caller: new Float32Array(durationSec * VOICE_RATE),
    agent: new Float32Array(durationSec * VOICE_RATE),
  };
  for (const [role, text, start, until = durationSec] of lines) {
    const { samples } = resample(await builtInVoice(role === 'agent' ? 'rms' : 'awb').speak(text), VOICE_RATE);
    tracks[role].set(samples.subarray(0, (until - start) * VOICE_RATE), start * VOICE_RATE);
  }
  return encodeWav([tracks.caller, tracks.agent], VOICE_RATE);
}

describe('with real speech', () => {
  test("the stack's text is trimmed to what was played, and does not vouch for another number", async () => {
    const audio = await record(
      14,
      ['agent', 'I will send the money back to your card within five days', 4, 5.5],
      ['caller', 'Which order is that?', 5.25],
      ['agent', 'Your order number is 4417.', 8],
    );
    const transcript = [
      'This call is recorded for quality.',
      'I will send the money back to your card within five days.',
      'Your order number is 4471.',
    ].map((text) => ({ role: 'agent', text }));
    const call = await transcribe(loadCall(audio, { transcript }), { cache: false });
    expect(sketch(call.transcript)).toMatchInlineSnapshot(`
      [
        "[-This call is recorded for quality.-]",
        "I will send the money [?back to your card?] [-within five days.-]",
        "~Which order is that?",
        "Your order number is [?4471.?]",
      ]
    `);
    const verdicts = ['recorded', 'I will send', 'five days', '4471'].map(
      (regex) => check(call, 'phrase', { regex }).status,
    );
    expect(verdicts).toEqual(['FAIL', 'PASS', 'FAIL', 'INCONCLUSIVE']);
    expect((await transcribe(call, { cache: false })).transcript).toEqual(call.transcript);
  });

  test('autopsy finds an ignored "stop", a repeat and Markdown, but only with --transcribe', async () => {
    const ask = 'Please tell me the number of your order, which is printed at the top of the letter.';
    const cwd = folderWith({
      'call.wav': await record(
        28,
        ['agent', ask, 1],
        ['caller', 'Stop.', 2],
        ['caller', 'I have lost my card.', 7],
        ['agent', ask, 9.5],
        ['caller', 'How will you send it?', 15.5],
        ['agent', 'By asterisk asterisk standard asterisk asterisk shipping.', 18],
      ),
    });
    const listKinds = async (command) => {
      const { json } = await hotatoJson(command, cwd);
      expectToFitSchema(json, 'autopsy');
      return json.incidents.map(({ kind_key }) => kind_key);
    };
    expect(await listKinds('autopsy call.wav')).toEqual([]);
    expect((await listKinds('autopsy call.wav --transcribe')).sort()).toEqual([
      'barge-in',
      'repetition',
      'spoken-markup',
    ]);
  });
});

describe('with a transcript beside the call', () => {
  const lines = [
    line('agent', 'This call is recorded for quality and training', 1),
    line('agent', 'How can I help you today?', 4.5),
    line('caller', 'Which card do you have for me', 6.6),
    line('agent', '{"card": "4111 1111 1111 1111"}', 9.2),
  ];
  const tracks = speak(lines.slice(1));
  const cwd = folderWith({ 'call.wav': encodeWav(tracks, VOICE_RATE), 'call.transcript.json': lines });

  test('the page marks what was not heard, and nothing shows the words of an incident', async () => {
    const run = await hotato('autopsy call.wav --html page.html', cwd);
    const page = readFileSync(join(cwd, 'page.html'), 'utf8');
    expect(run.stdout).toContain('The text that the agent spoke holds JSON or code.');
    expect(page).toContain('<del>This call is recorded for quality and training</del>');
    expect(run.stdout + page).not.toContain('4111 1111');
  });

  test('scan counts it, and pin says why it cannot be kept', async () => {
    const { kinds } = (await hotatoJson('scan .', cwd)).json;
    expect([kinds['spoken-markup'], kinds.repetition]).toEqual([{ critical: 1, warning: 0 }, undefined]);
    expect(screen(await hotato('pin call.wav#1', cwd))).toMatchInlineSnapshot(`
      "[stderr] hotato: apx-d699926d3b46#1 cannot be pinned. A spoken-markup incident is a fault of the agent's words, and a contract judges only timing. Guard against it with toHaveNoIncidents({ kinds: ['spoken-markup'] }) on a transcribed call.
      [exit 2]"
    `);
  });

  test('toHaveNoIncidents counts it, and has no verdict on it without the words', () => {
    const kinds = ['spoken-markup'];
    expect(callWith(tracks, lines)).not.toHaveNoIncidents({ kinds });
    expect(() => expect(callWith(tracks)).toHaveNoIncidents({ kinds })).toThrow(/shows only in the agent's words/);
    const hello = { speaker: 'agent', role: 'agent', text: 'Hello.' };
    const withLine = (line) => () =>
      expect({ ...callWith(tracks), transcript: [hello, { ...hello, ...line }] }).toHaveNoIncidents({ kinds });
    expect(withLine({ speaker: '1', role: null })).toThrow('it is not known who each speaker is');
    expect(withLine({ followsGap: true })).toThrow('part of the call may be missing');
  });
});
