import { encodeWav, resample, type Track } from '@hotato/core';

const RATE = 8000;
const SILENCE = RATE / 2;

/** A two-channel call in 8 kHz mu-law, in which the agent says this and the caller nothing. */
export function overTelephone(speech: Track): Buffer {
  const { samples } = resample(speech, RATE);
  const agent = new Float32Array(samples.length + 2 * SILENCE);
  agent.set(samples, SILENCE);
  return encodeWav([new Float32Array(agent.length), agent], RATE, 'mulaw');
}
