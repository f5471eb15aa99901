import { randomUUID } from 'node:crypto';
import { isRecord } from '@hotato/base';
import { unavailable } from '@hotato/base/http';
import type { Recogniser, Voice } from '../engine.js';
import type { EngineSettings, RecogniserFunction, VoiceFunction } from './options.js';
import { RECOGNISER, runForeign, VOICE_SERVICE } from './services.js';
import { type EngineReply, toRecogniser } from './to-recogniser.js';
import { toVoice } from './to-voice.js';
import { readTimedPieces } from './word-times.js';

const WORD = { text: 'text', start: 'start', end: 'end', confidence: 'confidence' };

export const functionVoice = (speak: VoiceFunction, settings: EngineSettings): Voice =>
  toVoice((text, speakingRate, signal) => {
    const { language } = settings;
    return runForeign("The voice's function", () => speak(text, { language, speakingRate, signal }), VOICE_SERVICE);
  }, settings);

export const functionRecogniser = (recognise: RecogniserFunction, settings: EngineSettings): Recogniser =>
  toRecogniser(
    `function ${randomUUID()}`,
    async (wav, durationSec, signal) => {
      const ask = (): unknown => recognise(wav, { language: settings.language, signal });
      return readAnswer(await runForeign("The recogniser's function", ask, RECOGNISER), durationSec);
    },
    settings,
  );

function readAnswer(answer: unknown, durationSec: number): EngineReply {
  const { text, words = [] } = isRecord(answer) ? answer : { text: answer };
  if (typeof text !== 'string') {
    throw unavailable(
      "The recogniser's function gave no text. Return the text, or { text, words }. For audio with no words, return ''.",
    );
  }
  const pieces = readTimedPieces(words, WORD, durationSec);
  if (pieces || (Array.isArray(words) && words.length === 0)) return { text, pieces };
  throw unavailable(
    'The "words" from the recogniser\'s function must be a list of { text, start, end }, in seconds (not milliseconds) from the start of the WAV.',
  );
}
