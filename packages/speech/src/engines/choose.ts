import { BOOLEAN, checkOptions, HotatoError, isRecord, LANGUAGE_TAG, type OptionRule, oneOf } from '@hotato/base';
import { TIMEOUT } from '@hotato/base/http';
import { BUILT_IN_VOICES, builtInVoice } from '../built-in.js';
import type { Recogniser, Voice } from '../engine.js';
import { aiSdkRecogniser, aiSdkVoice, isAiSdkModel } from './ai-sdk.js';
import { endpointRecogniser, endpointVoice } from './endpoint.js';
import { ESPEAK, espeakVoice } from './espeak.js';
import { functionRecogniser, functionVoice } from './function.js';
import { type SpeechOptions, withoutRegion } from './options.js';

const isEngine = (value: unknown): boolean => typeof value === 'function' || isRecord(value);

const VOICE_NAMES = oneOf([...BUILT_IN_VOICES, ESPEAK]);

const RULES: Record<keyof SpeechOptions, OptionRule> = {
  language: LANGUAGE_TAG,
  voice: {
    ...VOICE_NAMES,
    accepts: (value) => VOICE_NAMES.accepts(value) || isEngine(value),
    wanted: `${VOICE_NAMES.wanted}, or else an AI SDK speech model, { endpoint, model } or a function`,
  },
  recogniser: { accepts: isEngine, wanted: 'an AI SDK transcription model, { endpoint, model } or a function' },
  egressOptIn: BOOLEAN,
  timeoutSec: TIMEOUT,
};

export const checkSpeechOptions = (options: SpeechOptions): void => checkOptions('speech', options, RULES);

const isEnglish = ({ language = 'en' }: SpeechOptions): boolean => /^eng?$/.test(withoutRegion(language) ?? '');

export function chooseVoice(options: SpeechOptions): Voice {
  const { voice, language } = options;
  if (typeof voice === 'function') return functionVoice(voice, options);
  if (typeof voice === 'object')
    return isAiSdkModel(voice) ? aiSdkVoice(voice, options) : endpointVoice(voice, options);
  if (voice === ESPEAK || (voice === undefined && !isEnglish(options))) return espeakVoice(options);
  if (isEnglish(options)) return builtInVoice(voice);
  throw new HotatoError(
    'mode_conflict',
    `The built-in voices speak English only. For "${language}", leave "voice" out to use espeak-ng, or give an engine of your own.`,
  );
}

/** Undefined where the built-in recogniser is to listen. */
export function chooseRecogniser(options: SpeechOptions): Recogniser | undefined {
  const { recogniser } = options;
  if (typeof recogniser === 'function') return functionRecogniser(recogniser, options);
  if (recogniser === undefined) return undefined;
  return isAiSdkModel(recogniser) ? aiSdkRecogniser(recogniser, options) : endpointRecogniser(recogniser, options);
}

/** The built-in recogniser hears any other language as confident English, so it must not be asked. */
export function refuseLanguage(options: SpeechOptions): HotatoError | undefined {
  if (options.recogniser !== undefined || isEnglish(options)) return undefined;
  return new HotatoError(
    'missing_input',
    `The built-in recogniser knows English only, so it cannot tell what was said in "${options.language}". Give a "recogniser" in the speech options: an AI SDK transcription model, { endpoint, model } or a function.`,
  );
}
