import { checkOptions, checkValue, type OptionRule, wholeNumberBetween } from '@hotato/base';
import { FULL_SCALE, resample, toPcm } from '@hotato/core';
import { type Recognition, resolveSpeech, SPEAKING_RATE, type SpeechOptions } from '@hotato/speech';

/** The rate of the samples, and the engine that hears them. */
export interface SpeechToTextOptions extends SpeechOptions {
  readonly sampleRate: number;
}

/** The rate of the samples, and the engine that makes them. */
export interface TextToSpeechOptions extends SpeechToTextOptions {
  /** From 0.25 to 4. The default is 1, the voice's own pace. */
  readonly speakingRate?: number;
}

/** `resolveSpeech` checks these. */
const CHECKED_LATER: OptionRule = { accepts: () => true, wanted: 'a speech option' };
export const RECOGNISER_RULES = {
  language: CHECKED_LATER,
  recogniser: CHECKED_LATER,
  egressOptIn: CHECKED_LATER,
  timeoutSec: CHECKED_LATER,
};
const RULES = { ...RECOGNISER_RULES, voice: CHECKED_LATER, sampleRate: CHECKED_LATER };
const SAMPLE_RATE = wholeNumberBetween(8000, 192_000);

/**
 * Speaks any text, as 16-bit mono samples. With a built-in voice, the same text always gives the same samples.
 * @example
 * const samples = await textToSpeech('Your refund for order 4471 is on its way.', { sampleRate: 8000, voice: 'slt' });
 */
export async function textToSpeech(text: string, options: TextToSpeechOptions): Promise<Int16Array> {
  checkValue('The first argument of textToSpeech()', text, {
    accepts: (value) => typeof value === 'string',
    wanted: 'the text to speak',
  });
  checkOptions('textToSpeech()', options, { ...RULES, speakingRate: SPEAKING_RATE });
  const { sampleRate, speakingRate, ...speech } = options;
  checkValue('"sampleRate" in textToSpeech()', sampleRate, SAMPLE_RATE);
  const track = await resolveSpeech(speech).voice.speak(text, { speakingRate });
  return toPcm(resample(track, sampleRate).samples);
}

/**
 * Recognises one speaker's 16-bit mono samples. The times of the words are seconds from the first sample.
 * @example
 * const samples = await textToSpeech('I want a refund.', { sampleRate: 16_000 });
 * const { text, words } = await speechToText(samples, { sampleRate: 16_000 });
 */
export async function speechToText(samples: Int16Array, options: SpeechToTextOptions): Promise<Recognition> {
  checkValue('The first argument of speechToText()', samples, {
    // By tag, since `instanceof` fails across a test runner's realms.
    accepts: (value) => Object.prototype.toString.call(value) === '[object Int16Array]',
    wanted: 'an Int16Array of samples',
  });
  checkOptions('speechToText()', options, RULES);
  const { sampleRate, ...speech } = options;
  checkValue('"sampleRate" in speechToText()', sampleRate, SAMPLE_RATE);
  const track = { samples: new Float32Array(samples).map((sample) => sample / FULL_SCALE), sampleRate };
  return resolveSpeech(speech).recogniser.recognise(track);
}
