import { asRecord, HotatoError } from '@hotato/base';
import { asSubject, egressRefused, type Service, unavailable } from '@hotato/base/http';
import type { Recogniser, Voice } from '../engine.js';
import { type AiSdkSpeechModel, type AiSdkTranscriptionModel, type EngineSettings, withoutRegion } from './options.js';
import { RECOGNISER, runForeign, VOICE_SERVICE } from './services.js';
import { toRecogniser } from './to-recogniser.js';
import { toVoice } from './to-voice.js';
import { readTimedPieces } from './word-times.js';

type Model = AiSdkSpeechModel | AiSdkTranscriptionModel;

const SPECIFICATIONS = ['v2', 'v3', 'v4'];
/** How providers end the names of their models of each kind. */
const KIND = /\.(speech|transcription|chat|responses|messages|completion|embedding|image)$/;
const PIECE = { text: 'text', start: 'startSecond', end: 'endSecond' };

export const isAiSdkModel = <T extends object>(engine: T): engine is Extract<T, Model> =>
  'specificationVersion' in engine;

export function aiSdkVoice(model: AiSdkSpeechModel, settings: EngineSettings): Voice {
  const who = checkModel(model, 'speech', settings, VOICE_SERVICE);
  // ElevenLabs has names of its own for formats, and gives MP3 by default.
  const outputFormat = nameVendor(model) === 'elevenlabs' ? undefined : 'wav';
  const language = withoutRegion(settings.language);
  return toVoice(async (text, speakingRate, abortSignal) => {
    const request = { text, outputFormat, language, abortSignal, ...(speakingRate !== 1 && { speed: speakingRate }) };
    const audio = (await runForeign(who, () => model.doGenerate(request), VOICE_SERVICE))?.audio;
    return typeof audio === 'string' ? Buffer.from(audio, 'base64') : audio;
  }, settings);
}

export function aiSdkRecogniser(model: AiSdkTranscriptionModel, settings: EngineSettings): Recogniser {
  const who = checkModel(model, 'transcription', settings, RECOGNISER);
  const options = { mediaType: 'audio/wav', timestampGranularities: ['word'], ...toProviderOptions(model, settings) };
  return toRecogniser(
    `${model.provider} ${model.modelId}`,
    async (audio, durationSec, abortSignal) => {
      const result: unknown = await runForeign(
        who,
        () => model.doGenerate({ ...options, audio, abortSignal }),
        RECOGNISER,
      );
      const { text, words, segments } = asRecord(result);
      if (typeof text !== 'string') throw unavailable(`${who} gave no text. Check that it is a transcription model.`);
      return {
        text,
        pieces: readTimedPieces(words, PIECE, durationSec) ?? readTimedPieces(segments, PIECE, durationSec),
      };
    },
    settings,
  );
}

/** Azure's models are OpenAI's, and read its options. */
const nameVendor = ({ provider }: Model): string => provider.replace(/\..*/, '').replace(/^azure$/, 'openai');

/** The specification has no language, so each provider has an option for it, and ignores those that it does not know. */
function toProviderOptions(model: Model, settings: EngineSettings): object {
  const vendor = nameVendor(model);
  const language = withoutRegion(settings.language);
  const options = {
    ...(language && { language, languageCode: language }),
    ...(vendor === 'openai' && model.modelId.includes('whisper') && { timestampGranularities: ['word'] }),
  };
  return { providerOptions: Object.keys(options).length > 0 ? { [vendor]: options } : {} };
}

/** Gives the model's name for messages. */
function checkModel(model: Model, kind: string, { egressOptIn }: EngineSettings, service: Service): string {
  const { specificationVersion, provider, modelId } = model;
  if (!SPECIFICATIONS.includes(specificationVersion)) {
    throw new HotatoError(
      'usage_error',
      `${asSubject(service)} is an AI SDK model of a specification that hotato does not know: it knows ${SPECIFICATIONS.join(', ')}. Call the model from a function of your own.`,
    );
  }
  if (typeof model.doGenerate !== 'function' || (KIND.exec(provider)?.[1] ?? kind) !== kind) {
    throw new HotatoError(
      'usage_error',
      `${asSubject(service)} is not a ${kind} model. Make one with your provider's ${kind}(), as in openai.${kind}(…).`,
    );
  }
  if (!egressOptIn) throw egressRefused(`The AI SDK model ${modelId} may not be on this machine`, service);
  return `The AI SDK model ${modelId}`;
}
