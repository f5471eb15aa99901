import { type Samples, scaleOf } from '../audio/stream.js';
import { FULL_SCALE } from '../audio/tracks.js';
import { METER_BASE64 } from '../generated/meter.js';
import { filterBankFor } from './bands.js';
import { defineKernel } from './memory.js';

const loadKernel = defineKernel<'widen' | 'countAbove' | 'measure' | 'toDecibels'>(METER_BASE64);

/** Takes the levels of the next frames in one of the kernel's four lanes. They are valid until it returns. */
type OnLevels = (lane: number, frameDb: Float32Array, firstFrame: number) => void;

export interface Meter {
  /** Takes the next interleaved samples. */
  push(samples: Samples, onLevels: OnLevels): void;
  /** What it has counted so far. `clipped` is the samples at full scale. */
  total(): { readonly frames: number; readonly clipped: number; readonly areNumbers: boolean };
}

/** Just under the loudest mu-law sample. */
export const CLIP_LEVEL = 0.975;
/** The level of digital silence, below anything 16-bit audio can hold. */
export const SILENCE_DB = -120;

const PAIRS_PER_PASS = 16_384;
const LANES = 4;
// Byte offsets in the kernel's memory.
const HIGHEST = 208;
const STATE_END = 256;
const ENERGIES = 0x1000;
const ROWS = 0x4000;
const ROW_BYTES = 4096;
const INTEGERS = 0x8000;
const FLOATS = 0x19000;

/** Measures two channels of a stream. There is one kernel, so a new meter ends the one before. */
export function createMeter(sampleRate: number, channels: number, [first, second]: readonly [number, number]): Meter {
  const kernel = loadKernel(0);
  const { buffer } = kernel.memory;
  const integers = new Int16Array(buffer, INTEGERS);
  const floats = new Float32Array(buffer, FLOATS);
  const { stride, low, high } = filterBankFor(sampleRate);
  const [lows, highs] = [low, high].map(([[gain, , , ...highPass], [otherGain, , , ...lowPass]]) => [
    ...highPass,
    ...lowPass,
    (gain * otherGain) ** 2,
  ]) as [number[], number[]];
  const coefficients = lows.flatMap((value, at) => [value, value, highs[at] as number, highs[at] as number]);
  new Float32Array(buffer, 0, STATE_END / 4).fill(0).set(coefficients);

  /** Pairs at the start of `floats` that did not fill a step. */
  let waiting = 0;
  let frames = 0;
  let clipped = 0;

  /** Puts the pairs in `floats`, after those that wait. Returns how many samples are at full scale. */
  function load(samples: Samples): number {
    const isPair = channels === 2 && first === 0 && second === 1;
    const [start, end] = [2 * waiting, 2 * (waiting + samples.length / channels)];
    if (isPair && samples.BYTES_PER_ELEMENT === 2) {
      integers.fill(0, samples.length, samples.length + 8).set(samples);
      return kernel.widen(INTEGERS, INTEGERS + samples.byteLength, FLOATS + 4 * start, CLIP_LEVEL * FULL_SCALE);
    }
    if (isPair) floats.set(samples, start);
    else pickPair(samples, channels, first, second, floats.subarray(start));
    floats.fill(0, end, end + 8);
    return kernel.countAbove(FLOATS + 4 * start, FLOATS + 4 * end, CLIP_LEVEL ** 2);
  }

  function measure(samples: Samples, onLevels: OnLevels): void {
    clipped += load(samples);
    const pairs = waiting + samples.length / channels;
    waiting = pairs % stride;
    if (waiting === pairs) return;
    const end = kernel.measure(FLOATS, FLOATS + 8 * (pairs - waiting), ENERGIES, stride, sampleRate);
    floats.copyWithin(0, 2 * (pairs - waiting), 2 * pairs);
    kernel.toDecibels(ENERGIES, end, ROWS, SILENCE_DB);
    const count = (end - ENERGIES) / (4 * LANES);
    for (let lane = 0; lane < LANES; lane++)
      onLevels(lane, new Float32Array(buffer, ROWS + lane * ROW_BYTES, count), frames);
    frames += count;
  }

  return {
    push(samples, onLevels) {
      const length = channels * PAIRS_PER_PASS;
      for (let at = 0; at < samples.length; at += length) measure(samples.subarray(at, at + length), onLevels);
    },
    total: () => ({ frames, clipped, areNumbers: new Float32Array(buffer, HIGHEST, LANES).every(Number.isFinite) }),
  };
}

function pickPair(samples: Samples, channels: number, first: number, second: number, into: Float32Array): void {
  const scale = scaleOf(samples);
  for (let at = 0, to = 0; at < samples.length; at += channels, to += 2) {
    into[to] = scale * (samples[at + first] as number);
    into[to + 1] = scale * (samples[at + second] as number);
  }
}
