import { noiseFrom, rms } from '@hotato/corpus';

export const RATE = 8000;
export const HOP = RATE / 100;

/** A number from 0 up to 1. */
export type Random = () => number;

export function randomFrom(seed: number): Random {
  const noise = noiseFrom(Math.imul(seed + 1, 0x9e3779b1));
  return () => 0.5 + noise() / (2 * Math.sqrt(3));
}

export const between = (random: Random, from: number, to: number): number => from + random() * (to - from);
export const pick = <Item>(random: Random, items: readonly Item[]): Item =>
  items[Math.floor(random() * items.length)] as Item;
export const toSamples = (seconds: number): number => Math.round(seconds * RATE);

export function atLevel(samples: Float32Array, level: number): Float32Array {
  const gain = level / rms(samples);
  return samples.map((sample) => sample * gain);
}

/** Adds `sound` to `track` from `atSec` on, as far as it fits. */
export function mixInto(track: Float32Array, sound: Float32Array, atSec: number, gain = 1): Float32Array {
  const first = toSamples(atSec);
  const end = Math.min(track.length, first + sound.length);
  for (let at = Math.max(0, first); at < end; at++)
    track[at] = (track[at] as number) + gain * (sound[at - first] as number);
  return track;
}
