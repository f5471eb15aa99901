import { HotatoError } from '@hotato/base';

/** Interleaved samples: 16-bit integers, or floats whose full scale is 1. */
export type Samples = Int16Array | Float32Array;

export interface AudioStream {
  readonly name: string;
  readonly sampleRate: number;
  readonly channels: number;
  /** Samples per channel. */
  readonly length: number;
  readonly warnings: readonly string[];
  /** From the sample `from` to the end, or at least to `to`. Each block is valid until the next one is asked for. */
  blocks(from?: number, to?: number): Iterable<Samples>;
}

export const MAX_HOURS = 24;

export const tooLong = (name: string): HotatoError =>
  new HotatoError('input_too_large', `${name} is longer than the limit of ${MAX_HOURS} hours. Split it up.`);

export function scaleOf(samples: Samples): number {
  return samples.BYTES_PER_ELEMENT === 2 ? 1 / 32768 : 1;
}

export function invalidAudio(name: string, problem: string): HotatoError {
  return new HotatoError('invalid_audio', `Cannot read ${name}: ${problem}`);
}

export function cutOffWarning(name: string): string {
  return `${name} is cut off: it holds less audio than it declares. What is there was scored; fetch it again for the rest.`;
}
