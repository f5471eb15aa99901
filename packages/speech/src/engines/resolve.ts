import type { HotatoError } from '@hotato/base';
import { builtInRecogniser } from '../built-in.js';
import type { Recogniser, Voice } from '../engine.js';
import { checkSpeechOptions, chooseRecogniser, chooseVoice, refuseLanguage } from './choose.js';
import type { SpeechOptions } from './options.js';

export interface Engines {
  readonly recogniser: Recogniser;
  readonly voice: Voice;
  /** Whether the recogniser is the built-in one. */
  readonly isBuiltIn: boolean;
  /** Set where no recogniser knows the language. `recogniser` rejects with it, and a test of timing alone goes on. */
  readonly cannotRecognise?: HotatoError;
}

/** Refuses wrong options, and an engine that may be off this machine without the opt-in. It loads nothing. */
export function resolveSpeech(options: SpeechOptions = {}): Engines {
  checkSpeechOptions(options);
  const voice = chooseVoice(options);
  const cannotRecognise = refuseLanguage(options);
  if (cannotRecognise) {
    const recogniser = { name: 'none', recognise: () => Promise.reject(cannotRecognise) };
    return { voice, recogniser, isBuiltIn: false, cannotRecognise };
  }
  const own = chooseRecogniser(options);
  return { voice, recogniser: own ?? builtInRecogniser(), isBuiltIn: !own };
}
