import { checkOptions, fingerprint, HotatoError, type OptionRule, TEXT } from '@hotato/base';
import {
  explainBadReply,
  type HttpReply,
  isBadRequest,
  post,
  readJsonReply,
  resolveEndpoint,
  type Service,
  unavailable,
} from '@hotato/base/http';
import type { Recogniser, Voice } from '../engine.js';
import { type EngineSettings, type RecogniserEndpoint, type VoiceEndpoint, withoutRegion } from './options.js';
import { RECOGNISER, VOICE_SERVICE } from './services.js';
import { toRecogniser } from './to-recogniser.js';
import { MAX_AUDIO_MB, toVoice } from './to-voice.js';
import { readTimedPieces } from './word-times.js';

const RULES = { endpoint: TEXT, model: TEXT, apiKey: TEXT };
const WITH_TIMES = { response_format: 'verbose_json', 'timestamp_granularities[]': 'word' };
const PLAIN = { response_format: 'json' };
const WORD = { text: 'word', start: 'start', end: 'end', confidence: 'probability' };
const SEGMENT = { text: 'text', start: 'start', end: 'end' };

export function endpointVoice(options: VoiceEndpoint, settings: EngineSettings): Voice {
  checkEndpoint(options, { ...RULES, voice: TEXT }, VOICE_SERVICE);
  const { endpoint, model, voice = 'alloy', apiKey } = options;
  const service = { ...VOICE_SERVICE, apiKey };
  const url = resolveEndpoint({ ...settings, endpoint }, 'audio/speech', service);
  return toVoice(async (input, speed, signal) => {
    const body = { model, voice, input, response_format: 'wav', ...(speed !== 1 && { speed }) };
    const reply = await post({ url, body, signal, maxReplyMb: MAX_AUDIO_MB }, service);
    if (reply.status !== 200 || reply.bytes.toString('latin1', 0, 1) === '{') throw explainBadReply(reply, service);
    return reply.bytes;
  }, settings);
}

export function endpointRecogniser(options: RecogniserEndpoint, settings: EngineSettings): Recogniser {
  checkEndpoint(options, RULES, RECOGNISER);
  const { endpoint, model, apiKey } = options;
  const service = { ...RECOGNISER, apiKey };
  const url = resolveEndpoint({ ...settings, endpoint }, 'audio/transcriptions', service);
  const language = withoutRegion(settings.language);
  let givesTimes = true;

  async function upload(wav: Uint8Array<ArrayBuffer>, signal: AbortSignal): Promise<HttpReply> {
    const send = (format: object): Promise<HttpReply> => {
      const body = new FormData();
      for (const [name, value] of Object.entries({ model, language, ...format })) if (value) body.append(name, value);
      body.append('file', new Blob([wav], { type: 'audio/wav' }), 'speech.wav');
      return post({ url, body, signal }, service);
    };
    const timed = givesTimes ? await send(WITH_TIMES) : undefined;
    if (timed && !isBadRequest(timed)) return timed;
    // Models such as gpt-4o-transcribe refuse to give times.
    const plain = await send(PLAIN);
    if (plain.status === 200) givesTimes = false;
    return plain;
  }

  return toRecogniser(
    `${url.origin} ${fingerprint(url.pathname + url.search)} ${model}`,
    async (wav, durationSec, signal) => {
      const { text, words, segments } = readJsonReply(await upload(wav, signal), service);
      if (typeof text !== 'string')
        throw unavailable(`The reply from ${url.origin} has no "text". Check the recogniser's model and endpoint.`);
      return {
        text,
        pieces: readTimedPieces(words, WORD, durationSec) ?? readTimedPieces(segments, SEGMENT, durationSec),
      };
    },
    settings,
  );
}

function checkEndpoint<T extends RecogniserEndpoint>(
  options: T,
  rules: Record<keyof T, OptionRule>,
  { name }: Service,
): void {
  checkOptions(name, options, rules);
  const missing = (['endpoint', 'model'] as const).find((key) => options[key] === undefined);
  if (missing)
    throw new HotatoError('missing_input', `"${missing}" is missing from ${name}. Give it { endpoint, model }.`);
}
