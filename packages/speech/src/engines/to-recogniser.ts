import { inTime } from '@hotato/base/http';
import { encodeWav, resample, type Word } from '@hotato/core';
import type { Recogniser } from '../engine.js';
import type { EngineSettings } from './options.js';
import { RECOGNISER } from './services.js';
import { timeWords } from './word-times.js';

export interface EngineReply {
  readonly text: string;
  /** Words or whole phrases, in the order in which they were said. */
  readonly pieces?: readonly Word[];
}

export type Transcribe = (
  wav: Uint8Array<ArrayBuffer>,
  durationSec: number,
  signal: AbortSignal,
) => Promise<EngineReply>;

const SAMPLE_RATE = 16_000;
/** OpenAI refuses audio of under a tenth of a second. */
const FEWEST_SAMPLES = SAMPLE_RATE / 4;

/** A recogniser from an engine that takes a WAV, with a time limit and a time for every word. */
export const toRecogniser = (name: string, transcribe: Transcribe, settings: EngineSettings): Recogniser => ({
  name: `${name} ${settings.language ?? 'any language'}`,
  async recognise(track, signal) {
    const { samples } = resample(track, SAMPLE_RATE);
    const padded = new Float32Array(Math.max(samples.length, FEWEST_SAMPLES));
    padded.set(samples);
    // A copy, so that `wav.buffer` holds this file and nothing else.
    const wav = new Uint8Array(encodeWav([padded], SAMPLE_RATE));
    const durationSec = samples.length / SAMPLE_RATE;
    const deadline = { timeoutSec: settings.timeoutSec, signal };
    const { text, pieces } = await inTime((limit) => transcribe(wav, durationSec, limit), deadline, RECOGNISER);
    const words = timeWords(text, pieces ?? [], durationSec);
    return { text: words.map((word) => word.text).join(' '), words };
  },
});
