import { encodeWav, resample } from '@hotato/core';
import { builtInVoice } from '@hotato/speech';

const RATE = 8000;

/** A mu-law call from lines of `[role, start, text]`. */
export async function speakCall(lines, { durationSec, isMono = false }) {
  const tracks = { caller: new Float32Array(durationSec * RATE), agent: new Float32Array(durationSec * RATE) };
  for (const [role, start, text] of lines) {
    const { samples } = resample(await builtInVoice(role === 'agent' ? 'rms' : 'awb').speak(text), RATE);
    tracks[isMono ? 'agent' : role].set(samples, start * RATE);
  }
  return encodeWav(isMono ? [tracks.agent] : [tracks.caller, tracks.agent], RATE, 'mulaw');
}
