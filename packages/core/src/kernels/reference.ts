import { type BiquadCoefficients, filterBankFor } from './bands.js';
import type { Extreme, Windows } from './series.js';
import type { ResamplingFilter } from './waves.js';

/** What meter.wat computes for one band of one channel, written for reading. Tests hold the two together. */
export function referenceEnergies(samples: Float32Array, sampleRate: number, band: 'low' | 'high'): number[] {
  const bank = filterBankFor(sampleRate);
  const [highPass, lowPass] = [createBiquad(bank[band][0]), createBiquad(bank[band][1])];
  const frames: number[] = [];
  let energy = 0;
  let steps = 0;
  for (let end = bank.stride; end <= samples.length; end += bank.stride) {
    const sum = samples.subarray(end - bank.stride, end).reduce((total, sample) => total + sample);
    energy += lowPass(highPass(sum)) ** 2;
    steps += 1;
    if (100 * end >= (frames.length + 1) * sampleRate) {
      frames.push(energy / steps);
      energy = 0;
      steps = 0;
    }
  }
  return frames;
}

function createBiquad([b0, b1, b2, a1, a2]: BiquadCoefficients): (x: number) => number {
  let s1 = 0;
  let s2 = 0;
  return (x) => {
    const y = b0 * x + s1;
    s1 = b1 * x + s2 - a1 * y;
    s2 = b2 * x - a2 * y;
    return y;
  };
}

const dot = (one: ArrayLike<number>, other: ArrayLike<number>): number =>
  Array.from(one).reduce((sum, value, at) => sum + value * (other[at] as number), 0);

const measureCosine = (one: ArrayLike<number>, other: ArrayLike<number>): number =>
  dot(one, other) / Math.sqrt(Math.max(dot(one, one) * dot(other, other), 1e-24));

const listStretches = (wave: Float32Array, length: number): Float32Array[] =>
  Array.from({ length: wave.length - length + 1 }, (_, shift) => wave.subarray(shift, shift + length));

const listWindows = (levels: Float32Array, { count, width, step, lead }: Windows): Float32Array[] =>
  Array.from({ length: count }, (_, at) =>
    levels.subarray(Math.max(0, at * step - lead), Math.max(0, at * step - lead + width)),
  );

/** What the functions of the same names in waves.ts and series.ts compute. */
export const reference = {
  correlate: (piece: Float32Array, wave: Float32Array): number[] =>
    listStretches(wave, piece.length).map((stretch) => dot(piece, stretch)),

  matchWave: (piece: Float32Array, wave: Float32Array): number[] =>
    listStretches(wave, piece.length).map((stretch) => measureCosine(piece, stretch)),

  highPass(wave: Float32Array, pole: number): Float32Array {
    let out = 0;
    return wave.map((sample, at) => {
      out = pole * (out + sample - (wave[at - 1] ?? sample));
      return out;
    });
  },

  applyFilter: ({ step, phases, reach, taps }: ResamplingFilter, samples: Float32Array): Float32Array =>
    new Float32Array(Math.round(samples.length / step)).map((_, at) => {
      const place = Math.round(at * step * phases);
      const [first, row] = [Math.floor(place / phases) - (reach - 1), (place % phases) * 2 * reach];
      const inputs = Array.from({ length: 2 * reach }, (_, tap) => samples[first + tap] ?? 0);
      return dot(inputs, taps.subarray(row));
    }),

  findMediansOfFive: (levels: Float32Array): Float32Array =>
    new Float32Array(Math.floor(levels.length / 5)).map(
      (_, at) => levels.slice(5 * at, 5 * at + 5).sort()[2] as number,
    ),

  findExtremes: (levels: Float32Array, extreme: Extreme, windows: Windows): number[] =>
    listWindows(levels, windows).map((window) => (extreme === 'highest' ? Math.max : Math.min)(...window)),

  measureSpreads(levels: Float32Array, windows: Windows): Record<'meanDb' | 'spreadDb', number[]> {
    const average = (values: Float32Array): number =>
      values.length < windows.width ? Infinity : values.reduce((sum, value) => sum + value) / values.length;
    const all = listWindows(levels, windows);
    return {
      meanDb: all.map(average),
      spreadDb: all.map((window) => Math.sqrt(average(window.map((db) => (db - average(window)) ** 2)))),
    };
  },

  addRinging: (levels: Float32Array, fallDb: number, gainDb: number): Float32Array =>
    levels.map(
      (_, at) => gainDb + Math.max(...levels.subarray(0, at + 1).map((db, from) => db - fallDb * (at - from))),
    ),

  matchSlopes(pairs: readonly Float32Array[][], frames: readonly number[], maxLag: number, steepest: number): number[] {
    const listSlopes = (side: number, lag: number): number[] =>
      pairs.flatMap((pair) =>
        frames.map((frame) => {
          const [before = 0, , after = 0] = pair[side]?.subarray(frame + lag - 1) ?? [];
          return Math.max(-steepest, Math.min(steepest, after - before));
        }),
      );
    return Array.from({ length: maxLag + 1 }, (_, lag) => measureCosine(listSlopes(0, 0), listSlopes(1, lag)));
  },
};
