import { BYTES_PER_MS, levelOf } from './audio.js';

const SPEECH_DBFS = -30;
const MIN_SPEECH_MS = 60;

/** Takes any sound that is loud enough for speech, so it cannot tell "mhm" from "stop". */
export class SpeechDetector {
  #isSpeaking = false;
  #heardMs = 0;
  #loudMs = 0;
  #quietMs = 0;

  /** Returns `{ isSpeaking, atMs }` if the caller began or finished with this audio. */
  hear(audio, endOfTurnMs) {
    const lengthMs = audio.length / BYTES_PER_MS;
    const isLoud = levelOf(audio) > SPEECH_DBFS;
    this.#heardMs += lengthMs;
    this.#loudMs = isLoud ? this.#loudMs + lengthMs : 0;
    this.#quietMs = isLoud ? 0 : this.#quietMs + lengthMs;

    const hasChanged = this.#isSpeaking ? this.#quietMs >= endOfTurnMs : this.#loudMs >= MIN_SPEECH_MS;
    if (!hasChanged) return undefined;
    this.#isSpeaking = !this.#isSpeaking;
    return { isSpeaking: this.#isSpeaking, atMs: Math.round(this.#heardMs - this.#loudMs) };
  }
}
