import { loadCall, transcribe } from '@hotato/api';
import { encodeWav, resample, type Track } from '@hotato/core';
import { resolveSpeech } from '@hotato/speech';
import { drawValues } from './values.js';
import { judgeSaid, type Verdicts } from './verdicts.js';

const RATE = 8000;
const SILENCE = RATE / 2;

/** A two-channel call in 8 kHz mu-law, in which the agent says this and the caller nothing. */
export function overTelephone(speech: Track): Buffer {
  const { samples } = resample(speech, RATE);
  const agent = new Float32Array(samples.length + 2 * SILENCE);
  agent.set(samples, SILENCE);
  return encodeWav([new Float32Array(agent.length), agent], RATE, 'mulaw');
}

/** The voices take turns to say the values. */
export async function judgeSpokenValues(seed: number, count: number, voices: readonly string[]): Promise<Verdicts> {
  const verdicts: Verdicts = { right: [], wrong: [] };
  for (const [at, { sentence, right, wrong }] of drawValues(seed, count).entries()) {
    const speech = await resolveSpeech({ voice: voices[at % voices.length] }).voice.speak(sentence);
    const call = await transcribe(loadCall(overTelephone(speech)), { cache: false });
    verdicts.right.push(judgeSaid(call, right));
    verdicts.wrong.push(judgeSaid(call, wrong));
  }
  return verdicts;
}
