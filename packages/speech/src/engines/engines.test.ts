import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { createOpenAI } from '@ai-sdk/openai';
import { encodeWav, withAudio } from '@hotato/core';
import { describe, expect, test, vi } from 'vitest';
import { listen } from '../../../../test/support/github.js';
import { folderWith } from '../../../../test/support/index.js';
import { PROGRAMS } from '../../../../test/support/programs.js';
import { resolveSpeech } from './resolve.js';

const TONE = { samples: Float32Array.from({ length: 16_000 }, (_, at) => Math.sin(at / 3) / 2), sampleRate: 8000 };
const WAV = encodeWav([TONE.samples], TONE.sampleRate);
const KEY = 'sk-proj-4fT9xQ2mLw7ZbN3cV8hK1d';
const TIMED = {
  text: 'Nein, danke.',
  words: [
    { word: 'Nein', start: 0.1, end: 0.5 },
    { word: 'danke', start: 1.2, end: 1.8 },
  ],
};

const seconds = ({ samples, sampleRate }) => samples.length / sampleRate;
const near = (text, start, end) => ({ text, start: expect.closeTo(start), end: expect.closeTo(end) });
const speak = (options, text = 'Hallo', manner = {}) => resolveSpeech(options).voice.speak(text, manner);
const recognise = (options, signal) => resolveSpeech(options).recogniser.recognise(TONE, signal);
const failure = (work) =>
  Promise.resolve()
    .then(work)
    .then(
      () => 'It did not fail.',
      ({ name, message }) => `${name}: ${message.replace(/:\d{4,5}/, ':PORT')}`,
    );

/** `answer` gives the body, or `[status, body, headers]`, or nothing to leave the request hanging. */
async function serve(answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const sent = new Response(await buffer(request), { headers: request.headers });
    const isJson = request.headers['content-type'] === 'application/json';
    const body = isJson ? await sent.json() : Object.fromEntries(await sent.formData());
    requests.push({ path: request.url, key: request.headers.authorization, body });
    const reply = answer(body);
    if (reply === undefined) return;
    const [status, content, headers] = Array.isArray(reply) ? reply : [200, reply];
    response.writeHead(status, headers).end(content?.constructor === Object ? JSON.stringify(content) : content);
  });
  return { endpoint: `${await listen(server)}/v1`, requests };
}

describe('an endpoint', () => {
  test('speaks a line, with its own key and no other', async () => {
    vi.stubEnv('HOTATO_VOICE_API_KEY', 'for-the-voice');
    vi.stubEnv('OPENAI_API_KEY', KEY);
    const { endpoint, requests } = await serve(() => WAV);
    const track = await speak({ voice: { endpoint, model: 'kokoro', voice: 'af_sky' } }, 'Hi', { speakingRate: 1.2 });
    expect(seconds(track)).toBe(2);
    const body = { model: 'kokoro', voice: 'af_sky', input: 'Hi', response_format: 'wav', speed: 1.2 };
    expect(requests).toEqual([{ path: '/v1/audio/speech', key: 'Bearer for-the-voice', body }]);
  });

  test('may stream its WAV, with no length in the header', async () => {
    const { endpoint } = await serve(() => Buffer.from(WAV).fill(255, 4, 8).fill(255, 40, 44));
    expect(seconds(await speak({ voice: { endpoint, model: 'tts-1' } }))).toBe(2);
  });

  test('recognises a WAV at 16 kHz, with the times of its words', async () => {
    const { endpoint, requests } = await serve(() => TIMED);
    expect(await recognise({ language: 'de-AT', recogniser: { endpoint, model: 'whisper', apiKey: KEY } })).toEqual({
      text: 'Nein, danke.',
      words: [near('Nein,', 0.1, 0.5), near('danke.', 1.2, 1.8)],
    });
    const body = { model: 'whisper', language: 'de', 'timestamp_granularities[]': 'word' };
    expect(requests).toMatchObject([{ path: '/v1/audio/transcriptions', key: `Bearer ${KEY}`, body }]);
    const wav = await requests[0].body.file.arrayBuffer();
    expect(withAudio(wav, (stream) => stream)).toMatchObject({ sampleRate: 16_000, channels: 1, length: 32_000 });
  });

  test('that refuses to give times is asked for plain text from then on', async () => {
    const { endpoint, requests } = await serve((body) => (body.response_format === 'json' ? { text: 'ab cd' } : [400]));
    const { recogniser } = resolveSpeech({ recogniser: { endpoint, model: 'gpt-4o-transcribe' } });
    await recogniser.recognise(TONE);
    expect((await recogniser.recognise(TONE)).words).toEqual([near('ab', 0, 1), near('cd', 1, 2)]);
    expect(requests.map(({ body }) => body.response_format)).toEqual(['verbose_json', 'json', 'json']);
  });

  test('whose word times are unusable falls back on those of its segments', async () => {
    const words = [{ word: 'ja', start: 1200, end: 1500 }];
    const { endpoint } = await serve(() => ({ text: 'ja', words, segments: [{ text: 'ja', start: 1, end: 1.5 }] }));
    expect((await recognise({ recogniser: { endpoint, model: 'whisper' } })).words).toEqual([near('ja', 1, 1.5)]);
  });

  test('that misbehaves is explained, and its key is never printed', async () => {
    const elsewhere = await serve(() => WAV);
    const replies = {
      'a refused key': [401, { error: { message: 'Incorrect API key: sk-proj-***hK1d' } }],
      'an echoed key': [404, { detail: `No such model for ${KEY}` }],
      'a redirect': [307, '', { location: elsewhere.endpoint }],
      'an error sent as a success': { error: 'busy' },
      'a web page': '<html>',
      'other JSON': { result: 'ja' },
      'a flood': Buffer.alloc(65 * 2 ** 20),
      'no answer': undefined,
    };
    const messages = {};
    for (const [name, reply] of Object.entries(replies)) {
      const engine = { endpoint: (await serve(() => reply)).endpoint, model: 'm', apiKey: KEY };
      const options = { voice: engine, recogniser: engine, timeoutSec: reply ? 60 : 0.05 };
      messages[name] = [await failure(() => speak(options)), await failure(() => recognise(options))];
    }
    expect(elsewhere.requests).toEqual([]);
    expect(messages).toMatchInlineSnapshot(`
      {
        "a flood": [
          "HotatoError: The voice's reply is over the limit of 64 MB. Check its endpoint and model.",
          "HotatoError: The recogniser's reply is over the limit of 1 MB. Check its endpoint and model.",
        ],
        "a redirect": [
          "HotatoError: http://127.0.0.1:PORT answered 307, a redirect, which is never followed. Give the final URL as the endpoint.",
          "HotatoError: http://127.0.0.1:PORT answered 307, a redirect, which is never followed. Give the final URL as the endpoint.",
        ],
        "a refused key": [
          "HotatoError: http://127.0.0.1:PORT answered 401. Set apiKey to a key that it accepts.",
          "HotatoError: http://127.0.0.1:PORT answered 401. Set apiKey to a key that it accepts.",
        ],
        "a web page": [
          "HotatoError: What the voice gave is not an audio file that hotato can read. It must give WAV, MP3, Opus or FLAC: raw samples need a WAV header.",
          "HotatoError: http://127.0.0.1:PORT answered 200. Check the recogniser's model and endpoint.",
        ],
        "an echoed key": [
          "HotatoError: http://127.0.0.1:PORT answered 404 (No such model for [key]). Check the voice's model, voice and endpoint.",
          "HotatoError: http://127.0.0.1:PORT answered 404 (No such model for [key]). Check the recogniser's model and endpoint.",
        ],
        "an error sent as a success": [
          "HotatoError: http://127.0.0.1:PORT answered 200 (busy). Check the voice's model, voice and endpoint.",
          "HotatoError: http://127.0.0.1:PORT answered 200 (busy). Check the recogniser's model and endpoint.",
        ],
        "no answer": [
          "HotatoError: The voice did not answer in 0.05 s. Allow longer with timeoutSec in the speech options.",
          "HotatoError: The recogniser did not answer in 0.05 s. Allow longer with timeoutSec in the speech options.",
        ],
        "other JSON": [
          "HotatoError: http://127.0.0.1:PORT answered 200. Check the voice's model, voice and endpoint.",
          "HotatoError: The reply from http://127.0.0.1:PORT has no "text". Check the recogniser's model and endpoint.",
        ],
      }
    `);
  });

  test('is given up on when the call is', async () => {
    const call = new AbortController();
    const { endpoint } = await serve(() => call.abort(new Error('Hung up.')));
    await expect(recognise({ recogniser: { endpoint, model: 'm' } }, call.signal)).rejects.toThrow('Hung up.');
  });
});

describe('an AI SDK model', () => {
  const openAiAt = ({ endpoint }) => createOpenAI({ baseURL: endpoint, apiKey: KEY });

  test('speaks a line', async () => {
    const server = await serve(() => WAV);
    const options = { voice: openAiAt(server).speech('tts-1'), egressOptIn: true };
    expect(seconds(await speak(options, 'Hi', { speakingRate: 0.8 }))).toBe(2);
    expect(server.requests).toMatchObject([{ body: { input: 'Hi', response_format: 'wav', speed: 0.8 } }]);
  });

  test('may give its audio in base64', async () => {
    const doGenerate = async () => ({ audio: WAV.toString('base64') });
    const voice = { specificationVersion: 'v2', provider: 'own.speech', modelId: 'm', doGenerate };
    expect(seconds(await speak({ voice, egressOptIn: true }))).toBe(2);
  });

  test('is told the language, and gives the times of words', async () => {
    const server = await serve(() => TIMED);
    const recogniser = openAiAt(server).transcription('whisper-1');
    const { words } = await recognise({ recogniser, language: 'de', egressOptIn: true });
    expect(words).toEqual([near('Nein,', 0.1, 0.5), near('danke.', 1.2, 1.8)]);
    expect(server.requests).toMatchObject([{ body: { language: 'de', 'timestamp_granularities[]': 'word' } }]);
  });

  test('that fails is explained, and its key is never printed', async () => {
    const fail = async (status, message) => {
      const voice = openAiAt(await serve(() => [status, { error: { message } }])).speech('tts-1');
      return failure(() => speak({ voice, egressOptIn: true }));
    };
    expect([
      await fail(401, 'Incorrect API key: sk-proj-***hK1d'),
      await fail(404, `${KEY} cannot use gpt-4o-mini-tts-2025-03-20.`),
    ]).toMatchInlineSnapshot(`
      [
        "HotatoError: The AI SDK model tts-1 was answered with 401. Give it a key that its server accepts.",
        "HotatoError: The AI SDK model tts-1 failed: [key] cannot use gpt-4o-mini-tts-2025-03-20.",
      ]
    `);
  });
});

describe('a function', () => {
  test('speaks with bytes or with a path, and is told how', async () => {
    const voice = vi.fn(() => WAV);
    expect(seconds(await speak({ voice, language: 'de' }))).toBe(2);
    expect(voice).toHaveBeenCalledWith('Hallo', { language: 'de', speakingRate: 1, signal: expect.anything() });
    const path = join(folderWith({ 'line.wav': WAV }), 'line.wav');
    expect(seconds(await speak({ voice: async () => path }))).toBe(2);
  });

  test('recognises with text alone, or with words', async () => {
    expect(await recognise({ recogniser: () => ' ja ' })).toEqual({ text: 'ja', words: [near('ja', 0, 2)] });
    expect(await recognise({ recogniser: () => '' })).toEqual({ text: '', words: [] });
    const words = [{ text: 'ja', start: 0.5, end: 1, confidence: 0.4 }];
    expect(await recognise({ recogniser: async () => ({ text: 'ja', words }) })).toEqual({ text: 'ja', words });
  });

  test('that gives something else is explained', async () => {
    const thrower = () => Promise.reject(new Error(`No route to https://tts.example/speak?key=${KEY}`));
    expect({
      nothing: await failure(() => speak({ voice: () => {} })),
      silence: await failure(() => speak({ voice: () => encodeWav([new Float32Array(800)], 8000) })),
      'raw samples': await failure(() => speak({ voice: () => WAV.subarray(44) })),
      'an error': await failure(() => speak({ voice: thrower })),
      'no text': await failure(() => recognise({ recogniser: () => ({ transcript: 'ja' }) })),
      milliseconds: await failure(() =>
        recognise({ recogniser: () => ({ text: 'ja', words: [{ text: 'ja', start: 500, end: 900 }] }) }),
      ),
    }).toMatchInlineSnapshot(`
      {
        "an error": "HotatoError: The voice's function failed: No route to https://tts.example/…",
        "milliseconds": "HotatoError: The "words" from the recogniser's function must be a list of { text, start, end }, in seconds (not milliseconds) from the start of the WAV.",
        "no text": "HotatoError: The recogniser's function gave no text. Return the text, or { text, words }. For audio with no words, return ''.",
        "nothing": "HotatoError: The voice gave no audio. Have it return the bytes of an audio file, or its path.",
        "raw samples": "HotatoError: What the voice gave is not an audio file that hotato can read. It must give WAV, MP3, Opus or FLAC: raw samples need a WAV header.",
        "silence": "HotatoError: The voice gave silence for a line. Check that it can speak that text, in that language.",
      }
    `);
  });
});

describe('espeak-ng', () => {
  test.skipIf(!PROGRAMS.espeak)('speaks another language unasked, at the rate given', async () => {
    const line = ['Ich möchte die Bestellung zurückgeben.'];
    const usual = await speak({ language: 'de' }, ...line);
    expect(seconds(await speak({ language: 'de' }, ...line, { speakingRate: 1.5 }))).toBeLessThan(0.8 * seconds(usual));
    expect((await speak({ voice: 'espeak-ng' }, ...line)).samples).not.toEqual(usual.samples);
  });

  test.skipIf(!PROGRAMS.espeak).each(['--version', '-w out.wav', '[[0]]'])('reads out %s as text', async (text) => {
    expect(seconds(await speak({ voice: 'espeak-ng' }, text))).toBeGreaterThan(0.6);
  });

  test.skipIf(!PROGRAMS.espeak)('says when it lacks a language', async () => {
    expect(await failure(() => speak({ language: 'xx' }))).toMatchInlineSnapshot(
      `"HotatoError: espeak-ng has no voice for "xx". Pick a language from "espeak-ng --voices", or give another "voice" in the speech options."`,
    );
  });

  test('says how to install it', async () => {
    vi.stubEnv('PATH', folderWith());
    expect(await failure(() => speak({ language: 'de' }))).toMatchInlineSnapshot(
      `"HotatoError: espeak-ng is not installed, so nothing can speak "de". Install it ("apt install espeak-ng" or "brew install espeak-ng"), or give another "voice" in the speech options."`,
    );
  });
});

describe('the options', () => {
  // These engines are resolved, which connects to nothing, and are never asked.
  const openai = createOpenAI({ apiKey: KEY });
  const remote = { endpoint: 'https://speech.example/v1', model: 'm' };

  test('pick the built-in recogniser for English alone', async () => {
    expect(resolveSpeech().isBuiltIn).toBe(true);
    expect(resolveSpeech({ language: 'en-GB', voice: 'espeak-ng' }).isBuiltIn).toBe(true);
    expect(resolveSpeech({ recogniser: () => '' }).isBuiltIn).toBe(false);
    expect(resolveSpeech({ language: 'de' }).isBuiltIn).toBe(false);
    expect(await failure(() => recognise({ language: 'de' }))).toMatchInlineSnapshot(
      `"HotatoError: The built-in recogniser knows English only, so it cannot tell what was said in "de". Give a "recogniser" in the speech options: an AI SDK transcription model, { endpoint, model } or a function."`,
    );
  });

  test("give a recogniser a name that tells its words from another's, and holds no secret", () => {
    const local = { endpoint: `http://localhost:9/${KEY}/v1`, model: 'm', apiKey: KEY };
    const names = [
      { recogniser: local },
      { recogniser: local, language: 'de' },
      { recogniser: { ...local, model: 'n' } },
      { recogniser: { ...local, endpoint: 'http://localhost:9/v2' } },
      ...['a', 'b'].map((text) => ({ recogniser: () => text })),
    ].map((options) => resolveSpeech(options).recogniser.name);
    expect(new Set(names).size).toBe(names.length);
    expect(names.join()).not.toContain(KEY);
  });

  test('let nothing leave the machine without the opt-in', async () => {
    const all = [
      { voice: remote },
      { recogniser: remote },
      { voice: openai.speech('tts-1') },
      { recogniser: openai.transcription('whisper-1') },
    ];
    for (const options of all) expect(() => resolveSpeech({ ...options, egressOptIn: true })).not.toThrow();
    expect(await Promise.all(all.map((options) => failure(() => resolveSpeech(options))))).toMatchInlineSnapshot(`
      [
        "HotatoError: https://speech.example is not on this machine, and would be sent the caller's lines. Allow that with egressOptIn: true in the speech options, or use a local voice.",
        "HotatoError: https://speech.example is not on this machine, and would be sent the call's audio. Allow that with egressOptIn: true in the speech options (or the flag --transcribe-egress-opt-in), or use a local recogniser.",
        "HotatoError: The AI SDK model tts-1 may not be on this machine, and would be sent the caller's lines. Allow that with egressOptIn: true in the speech options, or use a local voice.",
        "HotatoError: The AI SDK model whisper-1 may not be on this machine, and would be sent the call's audio. Allow that with egressOptIn: true in the speech options (or the flag --transcribe-egress-opt-in), or use a local recogniser.",
      ]
    `);
  });

  test('are refused when they are wrong', async () => {
    const all = [
      { recognizer: () => '' },
      { language: 'German' },
      { language: 'de', voice: 'slt' },
      { voice: 'espeak' },
      { recogniser: 'whisper-1' },
      { recogniser: { endpoint: 'http://localhost:9' } },
      { voice: { baseURL: 'http://localhost:9', model: 'm' } },
      { voice: { endpoint: 'localhost:9', model: 'm' } },
      { voice: openai.transcription('whisper-1') },
      { recogniser: openai('gpt-4o') },
      { voice: { specificationVersion: 'v1' } },
    ];
    expect(await Promise.all(all.map((options) => failure(() => resolveSpeech(options))))).toMatchInlineSnapshot(`
      [
        "HotatoError: speech has no option "recognizer". Did you mean "recogniser"?",
        "HotatoError: "language" in speech must be a language tag, such as "de" or "pt-BR", not the text that was given.",
        "HotatoError: The built-in voices speak English only. For "de", leave "voice" out to use espeak-ng, or give an engine of your own.",
        "HotatoError: "voice" in speech must be one of rms, slt, awb, kal16, espeak-ng, or else an AI SDK speech model, { endpoint, model } or a function, not 'espeak'.",
        "HotatoError: "recogniser" in speech must be an AI SDK transcription model, { endpoint, model } or a function, not the text that was given.",
        "HotatoError: "model" is missing from the recogniser. Give it { endpoint, model }.",
        "HotatoError: the voice has no option "baseURL". Use one of: endpoint, model, apiKey, voice.",
        "HotatoError: The voice's endpoint must be a URL that starts with http:// or https://.",
        "HotatoError: The voice is not a speech model. Make one with your provider's speech(), as in openai.speech(…).",
        "HotatoError: The recogniser is not a transcription model. Make one with your provider's transcription(), as in openai.transcription(…).",
        "HotatoError: The voice is an AI SDK model of a specification that hotato does not know: it knows v2, v3, v4. Call the model from a function of your own.",
      ]
    `);
  });
});
