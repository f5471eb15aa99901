// One file for the engines, the API and the commands, so that the model is loaded once.
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { loadCall, scoreCall, speechToText, textToSpeech, transcribe } from '@hotato/api';
import { VERSION } from '@hotato/base';
import { encodeWav, loadRecordingOrMix } from '@hotato/core';
import { rms, SPEECH_LEVEL } from '@hotato/corpus';
import { builtInRecogniser, builtInVoice, createHearing, transcribeRecording } from '@hotato/speech';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { runAction } from '../support/action.js';
import { example, expectToFitSchema, folderWith, hotato, hotatoJson, JEST, node } from '../support/index.js';
import { speakCall } from '../support/spoken.js';

const LINES = [
  ['agent', 0.5, 'We are recording this for quality.'],
  ['caller', 4, 'I would like my money back.'],
  ['agent', 6.5, 'Your number is 715-139-0767.'],
];
const stereo = await speakCall(LINES, { durationSec: 13 });
const mono = await speakCall(LINES.slice(0, 2), { durationSec: 7, isMono: true });
const plain = (text) => text.toLowerCase().replace(/[^a-z\d ]/g, '');
const phrase = (regex, role) => ({ id: 'said', kind: 'phrase', regex, role });
const assertions = (...list) => ({ version: 1, assertions: list });
const conversationTest = (...deterministic) => ({
  kind: 'hotato.conversation-test',
  version: 1,
  id: 'words',
  agent: 'support',
  assertions: { deterministic },
});

describe('the built-in voices', () => {
  test.each(['rms', 'slt', 'awb', 'kal16'])(
    '%s gives the same samples twice, at the level and pace asked for',
    async (name) => {
      const voice = builtInVoice(name);
      const text = 'Thank you for calling us today.';
      const [one, again, quick] = await Promise.all(
        [1, 1, 1.5].map((speakingRate) => voice.speak(text, { speakingRate })),
      );
      expect(Buffer.from(one.samples.buffer).equals(Buffer.from(again.samples.buffer))).toBe(true);
      expect(rms(one.samples)).toBeCloseTo(SPEECH_LEVEL, 3);
      expect(one.samples.length / quick.samples.length).toBeGreaterThan(1.35);
      expect(one.samples.length / quick.samples.length).toBeLessThan(1.65);
    },
  );

  test('text with nothing to say is no samples, and too much is refused', async () => {
    for (const text of ['', ' ', '🙂']) expect(await textToSpeech(text, { sampleRate: 8000 })).toHaveLength(0);
    await expect(textToSpeech('a '.repeat(10_001), { sampleRate: 8000 })).rejects.toThrowErrorMatchingInlineSnapshot(
      `[HotatoError: A built-in voice speaks up to 20000 characters at once, and this text has 20002. Split it up.]`,
    );
  });
});

describe('the built-in recogniser', () => {
  test.each(['Yes', 'No', 'Stop', 'Wait'])('hears the lone word %j, after any silence', async (word) => {
    const speech = await textToSpeech(word, { sampleRate: 8000 });
    const samples = new Int16Array(6 * 8000);
    samples.set(speech, 3 * 8000);
    const { text, words } = await speechToText(samples, { sampleRate: 8000 });
    expect(plain(text)).toBe(word.toLowerCase());
    expect(words[0].start).toBeCloseTo(3, 1);
  });

  test.each([
    ['nothing', 0, () => 0],
    ['silence', 2, () => 0],
    ['a beep', 0.3, (time) => Math.sin(2763 * time)],
    ['a key', 1, (time) => Math.sin(4838 * time) + Math.sin(8394 * time)],
    ['noise', 4, (time) => Math.sin(1e9 * time * time)],
  ])('invents no word for %s', async (_, seconds, wave) => {
    const samples = new Int16Array(seconds * 8000).map((_, at) => 3000 * wave(at / 8000));
    expect(await speechToText(samples, { sampleRate: 8000 })).toEqual({ text: '', words: [] });
  });

  test('speech of any length is spoken and heard whole, with its words in order', async () => {
    const days = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];
    const text = days.map((day) => `On ${day} we are open from the morning until the evening.`).join(' ');
    const samples = await textToSpeech(text, { sampleRate: 16_000 });
    const { words } = await speechToText(samples, { sampleRate: 16_000 });
    expect(words.map((word) => word.text.replace(/\W/g, '')).filter((word) => word.endsWith('day'))).toEqual(days);
    const times = words.flatMap(({ start, end }) => [start, end]);
    expect(times).toEqual(times.toSorted((one, other) => one - other));
    expect(times.at(-1)).toBeGreaterThan(samples.length / 16_000 - 0.5);
    expect(times.at(-1)).toBeGreaterThan(20);
  });

  test('a voice does not wait for it, and it stops when it is told to', async () => {
    const track = await builtInVoice().speak('We are open every day of the week.');
    const long = { ...track, samples: new Float32Array(6e6).map((_, at) => track.samples[at % track.samples.length]) };
    const controller = new AbortController();
    const heard = builtInRecogniser().recognise(long, controller.signal);
    await builtInVoice().speak('Hello.');
    controller.abort(new Error('Enough.'));
    await expect(heard).rejects.toThrow('Enough.');
    expect((await builtInRecogniser().recognise(track)).text).toContain('every day');
  });

  test('a thread that is killed fails its job, and the next job starts another', async () => {
    await builtInVoice().speak('One.');
    const spoken = builtInVoice().speak('This goes on. '.repeat(1000));
    void Worker[Symbol.for(`hotato.speech.threads@${VERSION}`)].get('voice').worker.terminate();
    await expect(spoken).rejects.toThrowErrorMatchingInlineSnapshot(
      `[HotatoError: The speech thread stopped before it had answered. Check that the machine has 700 MB of memory free for each test worker.]`,
    );
    expect((await builtInVoice().speak('Two.')).samples.length).toBeGreaterThan(0);
  });
});

describe('transcribe', () => {
  test("gives each channel's words, on the call's clock, and leaves the timing as it was", async () => {
    const call = loadCall(stereo);
    const heard = await transcribe(call, { cache: false });
    expect(heard.transcript.map(({ role, text }) => [role, plain(text)]).slice(0, 2)).toEqual(
      LINES.slice(0, 2).map(([role, , text]) => [role, plain(text)]),
    );
    for (const [at, { start, end, words }] of heard.transcript.entries()) {
      expect(start).toBeCloseTo(LINES[at][1], 0);
      expect(words.every((word) => word.start >= start && word.end <= end && word.confidence > 0)).toBe(true);
    }
    expect(scoreCall(heard, { expect: 'respond' })).toEqual(scoreCall(call, { expect: 'respond' }));
    expect(createHearing(call.recording).transcribe()).toEqual(heard.transcript);
  });

  test('the right reading weighs most, alone or among others', () => {
    const hearing = createHearing(loadCall(stereo).recording);
    const readings = [
      'We are recording this for quality.',
      'We are recording this for safety.',
      'We are recording',
      '',
    ];
    const weigh = (some) => hearing.weigh('agent', { start: 0.5, end: 3.5 }, some);
    const [right, ...wrong] = weigh(readings);
    expect(right).toBeGreaterThan(-3);
    expect(Math.max(...wrong)).toBeLessThan(right - 4);
    expect(Math.abs(weigh([readings[0]])[0] - right)).toBeLessThan(0.5);
  });

  test('words are recalled only for the same audio and engine, and a damaged file is written again', async () => {
    const [cache, recognise] = [folderWith(), vi.fn(async () => ({ text: 'Hello', words: [] }))];
    const hear = (audio, name = 'one') =>
      transcribeRecording(loadRecordingOrMix(audio), { cache, recogniser: { name, recognise } });
    const first = await hear(stereo);
    expect(await hear(stereo)).toEqual(first);
    expect(recognise).toHaveBeenCalledTimes(3);
    for (const name of readdirSync(cache)) writeFileSync(join(cache, name), '[{"text":');
    await hear(stereo);
    expect(recognise).toHaveBeenCalledTimes(6);
    await hear(stereo, 'another');
    expect(recognise).toHaveBeenCalledTimes(9);
    await hear(mono);
    expect(recognise).toHaveBeenCalledTimes(11);
  });

  test('speech with no word found in it stays, as a segment with no text', async () => {
    const recogniser = () => ({ text: 'This', words: [{ text: 'This', start: 0.2, end: 0.4 }] });
    const { transcript } = await transcribe(stereo, { recogniser });
    expect(transcript.slice(0, 2)).toMatchObject([{ text: 'This' }, { text: '', role: 'agent', isRecognised: true }]);
  });

  test('one signal on two channels is heard once, with no roles', async () => {
    const track = (await builtInVoice().speak('Good morning to you.')).samples;
    const padded = Float32Array.from({ length: 64_000 }, (_, at) => track[at - 16_000] ?? 0);
    const { transcript } = await transcribe(loadCall(encodeWav([padded, padded], 16_000)), { cache: false });
    expect(transcript).toMatchObject([{ role: null, text: expect.stringContaining('Good morning') }]);
  });

  test('it refuses a call with no audio, and a language that it would take for English', async () => {
    await expect(
      transcribe(loadCall({ transcript: [{ role: 'agent', text: 'Hi' }] })),
    ).rejects.toThrowErrorMatchingInlineSnapshot(
      `[HotatoError: the call has no audio to transcribe. Load it with its recording.]`,
    );
    await expect(transcribe(stereo, { language: 'de' })).rejects.toThrow('English only');
  });
});

describe('--transcribe', () => {
  const folder = folderWith({
    'calls/call.wav': stereo,
    'calls/broken.wav': 'no audio',
    'mono.wav': mono,
    'said.json': assertions(phrase('for quality', 'agent')),
    'anyone.json': assertions(phrase('money back')),
    'words.json': conversationTest(phrase('for quality', 'agent')),
  });
  const RUN = 'run --stereo calls/call.wav --expect respond';
  const NUMBER = /139|one\W+three\W+nine/i;

  test('run gains the words, masked, and nothing else changes', async () => {
    const { stdout, stderr } = await hotato(`${RUN} --transcribe --html page.html --format json`, folder);
    const { transcript, report_path, ...rest } = JSON.parse(stdout);
    expectToFitSchema(JSON.parse(stdout), 'envelope');
    expect(rest).toEqual((await hotatoJson(RUN, folder)).json);
    expect(transcript).toMatchObject({
      model: 'moonshine-tiny',
      language: 'en',
      segments: LINES.map(([role]) => ({ role })),
    });
    expect(transcript.text).toMatchInlineSnapshot(
      `"We are recording this for quality. I would like my money back. Your number is [redacted]."`,
    );
    expect(stderr).toBe('');
    const page = readFileSync(join(folder, 'page.html'), 'utf8');
    expect(page).toContain('money back');
    expect(page.match(/Your number[^<]*/g).join()).not.toMatch(NUMBER);
    expect(await hotato(`${RUN} --transcribe`, folder)).toMatchObject({
      stderr: '',
      stdout: expect.stringContaining('money back'),
    });
  });

  test('assert run and test run check the words, and what test run saves is masked', async () => {
    expect(
      (await hotato('assert run --assertions said.json --audio calls/call.wav --transcribe', folder)).stdout,
    ).toContain('PASS');
    expect(await hotato('test run words.json --audio calls/call.wav --transcribe --out saved', folder)).toMatchObject({
      status: 0,
    });
    const saved = readFileSync(join(folder, 'saved/transcript.masked.json'), 'utf8');
    expect(saved).toContain('money back');
    expect(saved).not.toMatch(/"(\W*139|nine\W*")|one\W+three\W+nine/i);
  });

  test("a mono call has words, but none is known to be the agent's", async () => {
    const check = async (file) =>
      (
        await hotato(
          `assert run --assertions ${file} --audio mono.wav --transcribe --inconclusive-policy refuse`,
          folder,
        )
      ).status;
    expect([await check('anyone.json'), await check('said.json')]).toEqual([0, 2]);
    const { json } = await hotatoJson('autopsy mono.wav --transcribe', folder);
    expectToFitSchema(json, 'autopsy');
    expect(json.transcript.segments).toMatchObject([{ role: null }, { role: null }]);
  });

  test('scan hears each call, and passes over a file that is none', async () => {
    const { json } = await hotatoJson('scan calls --transcribe --transcribe-cache heard', folder);
    expect(JSON.stringify(json)).toContain('broken.wav');
    expect(readdirSync(join(folder, 'heard'))).toHaveLength(2);
  });

  test('a server of your own hears another language, and no cache is kept if none is wanted', async () => {
    const server = createServer((request, response) =>
      request.resume().on('end', () => response.end('{"text":"Guten Tag"}')),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const own = folderWith({ 'calls/call.wav': stereo });
    const flags = `--transcribe-endpoint http://127.0.0.1:${server.address().port}/v1 --transcribe-model large --transcribe-language de`;
    const { json } = await hotatoJson(`${RUN} --transcribe ${flags} --no-transcribe-cache`, own);
    expect(json.transcript).toMatchObject({ model: 'large', language: 'de', text: 'Guten Tag Guten Tag Guten Tag' });
    expect(existsSync(join(own, '.hotato'))).toBe(false);
  });

  test('flags that cannot be met are refused', async () => {
    const commands = [
      'run --suite barge-in --transcribe',
      'assert run --assertions said.json --transcribe',
      `${RUN} --transcribe-language en`,
      `${RUN} --transcribe --transcribe-language de`,
      `${RUN} --transcribe --transcribe-model large-v3`,
      `${RUN} --transcribe --transcribe-endpoint http://127.0.0.1/v1`,
      `${RUN} --transcribe --transcribe-model base.en --transcribe-device cpu`,
    ];
    const said = [];
    for (const command of commands)
      said.push(await hotato(command, folder).then(({ status, stderr }) => `${status} ${stderr}`));
    expect(said.join('')).toMatchInlineSnapshot(`
      "2 hotato: --transcribe is for one recording. Leave it out, or name one with --stereo.
      2 hotato: --transcribe needs a recording. Add --audio FILE.
      2 hotato: --transcribe-language is for transcription. Add --transcribe, or leave it out.
      2 hotato: The built-in recogniser knows English only. Add --transcribe-endpoint, with the address of a server that knows that language.
      2 hotato: The only built-in model is moonshine-tiny, which knows English. Add --transcribe-endpoint, with the address of a server that has your model, or leave --transcribe-model out.
      2 hotato: --transcribe-endpoint needs the name of the server's model. Add --transcribe-model.
      0 base.en is not built in, so moonshine-tiny is used in its place.
      "
    `);
  });

  test('the Action hears a recording from its bundle, and only when it is asked to', async () => {
    const inputs = { test: 'words.json', audio: 'calls/call.wav' };
    expect((await runAction(folder, { inputs })).outputs.status).toBe('inconclusive');
    expect((await runAction(folder, { inputs: { ...inputs, speech: true }, isBundled: true })).outputs.status).toBe(
      'pass',
    );
  });
});

test('Jest blocks on the speech thread, shares it among its files, and exits with no warning', () => {
  const source = `const { transcribe } = require('hotato');
    test('weighs', async () => {
      const { hearing, transcript: [line] } = await transcribe('call.wav');
      jest.useFakeTimers();
      const [right, wrong] = hearing.weigh('agent', line, [line.text, 'Goodbye.']);
      expect(right).toBeGreaterThan(wrong);
      expect(new (require('node:worker_threads').Worker)('', { eval: true }).threadId).toBeLessThan(4);
    }, 100_000);`;
  const folder = example('jest', { 'agent.test.js': source, 'other.test.js': source, 'call.wav': mono });
  const { status, output } = node([...JEST, '--runInBand'], folder);
  expect(output).toContain('2 passed');
  expect(output).not.toMatch(/warning|did not exit/i);
  expect(status).toBe(0);
});

test('without the engines, everything that needs them gives the command, and nothing is fetched', async () => {
  const env = { HOTATO_SPEECH_DIR: join(folderWith(), 'speech') };
  const folder = folderWith({ 'call.wav': stereo });
  const { status, stderr } = await hotato('autopsy call.wav --transcribe', folder, env);
  expect([status, stderr]).toMatchInlineSnapshot(`
    [
      2,
      "hotato: The built-in speech engines are not installed. Run "hotato speech install".
    ",
    ]
  `);
  const { json } = await hotatoJson('doctor', folder, env);
  expect(json.checks.find(({ name }) => name === 'speech')).toMatchInlineSnapshot(`
    {
      "detail": "Not installed. To recognise or speak words, run "hotato speech install".",
      "name": "speech",
      "status": "absent",
    }
  `);

  vi.stubEnv('HOTATO_SPEECH_DIR', env.HOTATO_SPEECH_DIR);
  expect(createHearing(loadCall(stereo).recording).transcribe()).toMatchInlineSnapshot(`
    {
      "nextStep": "The built-in speech engines are not installed. Run "hotato speech install".",
      "reason": "The words of this call could not be recognised.",
    }
  `);
  await expect(builtInVoice().speak('Hello')).rejects.toThrow('hotato speech install');
  expect(existsSync(env.HOTATO_SPEECH_DIR)).toBe(false);
});
