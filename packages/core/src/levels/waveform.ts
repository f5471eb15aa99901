import { resampleRoughly } from '../audio/resample.js';
import type { AudioStream } from '../audio/stream.js';
import { readTracks, type Track } from '../audio/tracks.js';
import { correlate } from '../kernels/waves.js';

export const WAVE_HZ = 8000;
export const toWaveSamples = (seconds: number): number => Math.round(seconds * WAVE_HZ);

/** Reads `length` samples of one channel at 8 kHz, with silence where the file has none. It needs the file open. */
export type Waveform = (fromSec: number, length: number) => Float32Array;

export function waveformOf(stream: AudioStream, channel: number): Waveform {
  return (fromSec, length) => {
    const missing = Math.min(length, Math.max(0, toWaveSamples(-fromSec)));
    const [track] = readTracks(stream, [channel], Math.max(0, fromSec), fromSec + length / WAVE_HZ) as [Track];
    const { samples } = resampleRoughly(track, WAVE_HZ);
    if (missing === 0 && samples.length >= length) return samples.subarray(0, length);
    const wave = new Float32Array(length);
    wave.set(samples.subarray(0, length - missing), missing);
    return wave;
  };
}

/** Takes out what the `order` samples before each one predict, which leaves rumble and vowels no more weight than the rest. */
export function whiten(wave: Float32Array, order: number): Float32Array {
  const padded = new Float32Array(wave.length + order);
  padded.set(wave);
  const [power = 0, ...lagged] = correlate(wave, padded);
  // Levinson's recursion. The added power keeps it from raising a band that the line has emptied.
  let error = 1.001 * power + 1e-20;
  let weights: number[] = [];
  for (const [step, product] of lagged.entries()) {
    const known = weights.reduce((sum, weight, at) => sum + weight * (lagged[step - 1 - at] as number), 0);
    const reflection = (product - known) / error;
    weights = [...weights.map((weight, at, all) => weight - reflection * (all[step - 1 - at] as number)), reflection];
    error *= 1 - reflection ** 2;
  }
  padded.fill(0, 0, order).set(wave, order);
  return correlate(Float32Array.from([...weights.map((weight) => -weight).reverse(), 1]), padded);
}
