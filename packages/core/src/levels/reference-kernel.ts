import { type Biquad, filterBankFor } from './bands.js';

/** What kernel.wat computes for one band of one channel, written for reading. Tests hold the two together. */
export function referenceEnergies(samples: Float32Array, sampleRate: number, band: 'low' | 'high'): number[] {
  const bank = filterBankFor(sampleRate);
  const [highPass, lowPass] = [filterOf(bank[band][0]), filterOf(bank[band][1])];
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

function filterOf([b0, b1, b2, a1, a2]: Biquad): (x: number) => number {
  let s1 = 0;
  let s2 = 0;
  return (x) => {
    const y = b0 * x + s1;
    s1 = b1 * x + s2 - a1 * y;
    s2 = b2 * x - a2 * y;
    return y;
  };
}

/** What kernel.wat computes as `correlate`. */
export function referenceCorrelation(piece: Float32Array, wave: Float32Array): number[] {
  return Array.from({ length: wave.length - piece.length + 1 }, (_, shift) =>
    piece.reduce((sum, sample, at) => sum + sample * (wave[at + shift] as number), 0),
  );
}
