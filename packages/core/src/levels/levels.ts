import { type AudioStream, invalidAudio } from '../audio/stream.js';
import { createMeter } from './kernel.js';

export const FRAMES_PER_SEC = 100;
export const HOP_SEC = 1 / FRAMES_PER_SEC;
/** The level of digital silence, below anything 16-bit audio can hold. */
export const SILENCE_DB = -120;

/** One channel's level in each 10 ms frame, in dB below full scale: the low band, then the high band. */
export type Levels = readonly [Float32Array, Float32Array];

const MIN_RATE_HZ = 4000;
const MAX_RATE_HZ = 768_000;
const SILENCE_ENERGY = 10 ** (SILENCE_DB / 10);
const DB_PER_NEPER = 10 / Math.LN10;

export const toFrames = (seconds: number): number => Math.round(seconds * FRAMES_PER_SEC);

/** Also gives the share of samples at full scale. */
export function measureLevels(
  stream: AudioStream,
  pair: readonly [number, number],
): { levels: [Levels, Levels]; clippedShare: number } {
  const { name, sampleRate, channels, length } = stream;
  if (sampleRate < MIN_RATE_HZ || sampleRate > MAX_RATE_HZ) {
    throw invalidAudio(
      name,
      `its sample rate, ${sampleRate} Hz, is outside ${MIN_RATE_HZ} to ${MAX_RATE_HZ} Hz. Export it again.`,
    );
  }
  const room = Math.floor((length * FRAMES_PER_SEC) / sampleRate);
  const lanes = [0, 1, 2, 3].map(() => new Float32Array(room));
  let frames = 0;
  const store = (energies: Float32Array): void => {
    for (let at = 0; at < energies.length; at++) {
      const energy = energies[at] as number;
      if (!Number.isFinite(energy)) throw invalidAudio(name, 'some of its samples are not numbers. Export it again.');
      (lanes[at & 3] as Float32Array)[frames + (at >> 2)] =
        energy > SILENCE_ENERGY ? DB_PER_NEPER * Math.log(energy) : SILENCE_DB;
    }
    frames += energies.length / 4;
  };

  const meter = createMeter(sampleRate, channels, pair);
  for (const block of stream.blocks()) meter.push(block, store);
  const levelsOf = (channel: number): Levels => [
    (lanes[channel] as Float32Array).subarray(0, frames),
    (lanes[channel + 2] as Float32Array).subarray(0, frames),
  ];
  return { levels: [levelsOf(0), levelsOf(1)], clippedShare: meter.clipped / (2 * length) };
}
