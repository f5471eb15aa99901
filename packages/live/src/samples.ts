import { type OptionRule, wholeNumberBetween } from '@hotato/base';

export const FRAMES_PER_SEC = 50;
export const FULL_SCALE = 32768;

export const SAMPLE_RATE: OptionRule = {
  accepts: (value) => wholeNumberBetween(8000, 48_000).accepts(value) && (value as number) % FRAMES_PER_SEC === 0,
  wanted: 'a rate in hertz from 8000 to 48000 that is a multiple of 50',
};

export function toPcm(samples: Float32Array): Int16Array {
  const pcm = new Int16Array(samples.length);
  for (let i = 0; i < pcm.length; i++)
    pcm[i] = Math.max(-FULL_SCALE, Math.min(FULL_SCALE - 1, Math.round((samples[i] as number) * FULL_SCALE)));
  return pcm;
}

export function powerOf(samples: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < samples.length; i++) sum += (samples[i] as number) ** 2;
  return sum / samples.length;
}

/** A copy of a stretch, with silence where it lies outside `samples`. */
export function copyPadded(samples: Float32Array, from: number, to: number): Float32Array {
  const padded = new Float32Array(to - from);
  if (to > 0) padded.set(samples.subarray(Math.max(0, from), to), Math.max(0, -from));
  return padded;
}

/** One party's side of a call, which grows as the call goes on. What was never written is silence. */
export class Tape {
  #samples = new Float32Array(1 << 17);

  write(pcm: Int16Array, at: number): void {
    const samples = this.#reach(at + pcm.length);
    for (let i = 0; i < pcm.length; i++) samples[at + i] = (pcm[i] as number) / FULL_SCALE;
  }

  read(from: number, to: number): Float32Array {
    return from >= 0 ? this.#reach(to).subarray(from, to) : copyPadded(this.#samples, from, to);
  }

  #reach(length: number): Float32Array {
    if (length > this.#samples.length) {
      const larger = new Float32Array(2 * length);
      larger.set(this.#samples);
      this.#samples = larger;
    }
    return this.#samples;
  }
}
