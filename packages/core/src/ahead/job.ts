import { type Bytes, hashBytes, withBytes } from '../audio/bytes.js';
import { detectFormat } from '../audio/format.js';
import { readWav } from '../audio/wav/read.js';
import { type Measured, measureLevels } from '../levels/levels.js';

/** A longer file takes so long to hash that the main thread measures it meanwhile. */
export const MAX_CLIP_BYTES = 4 * 2 ** 20;

export const State = { free: 0, taken: 1, done: 2 } as const;

/** What two threads share. Whichever claims a file first reads it. */
export interface Jobs {
  readonly paths: readonly string[];
  readonly states: Int32Array;
}

export interface Reading {
  readonly sha256: string;
  /** Of the first two channels, if it is a short WAV that has them. */
  readonly measured?: Measured;
}

export const claim = ({ states }: Jobs, slot: number): boolean =>
  Atomics.compareExchange(states, slot, State.free, State.taken) === State.free;

/** Undefined if the file has a fault, which is met again and explained where the file is needed. */
export function readAhead(path: string): Reading | undefined {
  try {
    return { measured: withBytes(path, measureClip), sha256: hashBytes(path) };
  } catch {
    return undefined;
  }
}

function measureClip(bytes: Bytes): Measured | undefined {
  if (bytes.size > MAX_CLIP_BYTES || detectFormat(bytes) !== 'wav') return undefined;
  const stream = readWav(bytes);
  return stream.channels < 2 ? undefined : measureLevels(stream, [0, 1]);
}
