import { resampleRoughly } from '../audio/resample.js';
import type { AudioStream } from '../audio/stream.js';
import { readTracks, type Track } from '../audio/tracks.js';
import { reusable } from '../audio/wav/codecs.js';
import { correlate } from '../kernels/waves.js';

export const WAVE_HZ = 8000;
export const toWaveSamples = (seconds: number): number => Math.round(seconds * WAVE_HZ);

/** Reads `length` samples of one channel at 8 kHz, with silence where the file has none. It needs the file open. */
export type Waveform = (fromSec: number, length: number) => Float32Array;

/** What is read at another rate is garbage once it has been resampled. */
const spare = reusable(Float32Array);

export function openWaveform(stream: AudioStream, channel: number): Waveform {
  const allocate = stream.sampleRate === WAVE_HZ ? undefined : (length: number): Float32Array => spare(length).fill(0);
  return (fromSec, length) => {
    const missing = Math.min(length, Math.max(0, toWaveSamples(-fromSec)));
    const [track] = readTracks(stream, [channel], Math.max(0, fromSec), fromSec + length / WAVE_HZ, allocate) as [
      Track,
    ];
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
  const taps = findPredictionError(correlate(wave, padded));
  padded.fill(0, 0, order).set(wave, order);
  return correlate(new Float32Array(taps).reverse(), padded);
}

/** By Levinson's recursion, the filter that leaves least of a wave which has these products with itself at each lag. */
function findPredictionError(products: Float32Array): Float64Array {
  const taps = new Float64Array(products.length).fill(1, 0, 1);
  // The added power keeps it from raising a band that the line has emptied.
  let error = 1.001 * (products[0] as number) + 1e-20;
  for (let step = 1; step < taps.length; step++) {
    let left = 0;
    for (let at = 0; at < step; at++) left += (taps[at] as number) * (products[step - at] as number);
    const reflection = -left / error;
    for (let low = 0, high = step; low <= high; low++, high--) {
      const lowTap = taps[low] as number;
      const highTap = taps[high] as number;
      taps[low] = lowTap + reflection * highTap;
      taps[high] = highTap + reflection * lowTap;
    }
    error *= 1 - reflection ** 2;
  }
  return taps;
}
