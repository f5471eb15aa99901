import { encodeWav, resampleRoughly } from '@hotato/core';
import { SPEECH_LEVEL, VOICE_RATE } from './voices.js';

/** What the telephone line does to a call. Levels are in dB relative to the speech. */
export interface LineEffects {
  readonly hissDb?: number;
  readonly humDb?: number;
  /** The agent's own audio on the caller's channel. */
  readonly echo?: { readonly db: number; readonly delaySec: number };
  readonly gainDb?: number;
  /** 8 kHz mu-law. */
  readonly telephone?: boolean;
}

const HUM_HZ = 60;
const TELEPHONE_HZ = 8000;

export const amplitude = (db = -Infinity): number => 10 ** (db / 20);

/** White noise with an RMS of 1, the same on every machine. */
export function noiseFrom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (Math.sqrt(3) * state) / 2 ** 31;
  };
}

export function transmit(caller: Float32Array, agent: Float32Array, line: LineEffects): Buffer {
  const { echo, gainDb = 0 } = line;
  const delay = Math.round((echo?.delaySec ?? 0) * VOICE_RATE);
  const [echoGain, gain] = [amplitude(echo?.db), amplitude(gainDb)];
  const [hiss, hum] = [amplitude(line.hissDb), amplitude(line.humDb)];
  // Plain loops, since a typed array's `map` takes several times as long.
  const heard = caller.slice();
  if (echo)
    for (let at = delay; at < heard.length; at++)
      heard[at] = (caller[at] as number) + echoGain * (agent[at - delay] as number);
  const tracks = [heard, agent.slice()].map((track, channel) => {
    if (hiss === 0 && hum === 0 && gain === 1) return track;
    const noise = noiseFrom(channel + 1);
    for (let at = 0; at < track.length; at++) {
      const mains = hum === 0 ? 0 : Math.SQRT2 * Math.sin((2 * Math.PI * HUM_HZ * at) / VOICE_RATE);
      track[at] = gain * ((track[at] as number) + SPEECH_LEVEL * ((hiss && hiss * noise()) + hum * mains));
    }
    return track;
  });
  if (!line.telephone) return encodeWav(tracks, VOICE_RATE);
  return encodeWav(
    tracks.map((samples) => resampleRoughly({ samples, sampleRate: VOICE_RATE }, TELEPHONE_HZ).samples),
    TELEPHONE_HZ,
    'mulaw',
  );
}
