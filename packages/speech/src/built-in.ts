import { checkValue, oneOf } from '@hotato/base';
import { type Recogniser, SPEAKING_RATE, type Voice } from './engine.js';
import { runOnThread } from './thread/client.js';

export const BUILT_IN_VOICES = ['rms', 'slt', 'awb', 'kal16'] as const;

/** The last part counts the changes to how it decodes, so that words which an older release cached are not used. */
export const BUILT_IN_RECOGNISER = 'moonshine-tiny/en/6';

/** English, on a thread that starts and loads its model at first use. */
export function builtInRecogniser(): Recogniser {
  return {
    name: BUILT_IN_RECOGNISER,
    recognise: (track, signal) => runOnThread('recognise', { track }, signal),
    weigh: (track, readings) => runOnThread('weigh', { track, readings }),
  };
}

/** English, at 16 kHz. The same text always gives the same samples. */
export function builtInVoice(name = 'rms'): Voice {
  checkValue('The name of a built-in voice', name, oneOf(BUILT_IN_VOICES));
  return {
    async speak(text, { speakingRate = 1, signal } = {}) {
      checkValue('speakingRate', speakingRate, SPEAKING_RATE);
      const { samples, sampleRate } = await runOnThread('speak', { text, voice: name, speakingRate }, signal);
      // Under Jest, an array from another thread is no instance of the test's own Float32Array.
      return { samples: new Float32Array(samples), sampleRate };
    },
  };
}
