import { type Bytes, hashWhileReading } from '../audio/bytes.js';
import { detectFormat } from '../audio/format.js';
import { readWav } from '../audio/wav/read.js';
import { type MeasuredLevels, measureLevels } from '../levels/levels.js';

/** A longer file takes so long to hash that the main thread measures it meanwhile. */
export const MAX_CLIP_BYTES = 4 * 2 ** 20;

export const JobState = { free: 0, taken: 1, done: 2 } as const;

/** What two threads share. Whichever claims a file first reads it. */
export interface SharedQueue {
  readonly paths: readonly string[];
  readonly states: Int32Array;
}

export interface FileReadAhead {
  readonly sha256: string;
  /** Of the first two channels, if it is a short WAV that has them. */
  readonly measured?: MeasuredLevels;
}

export const claim = ({ states }: SharedQueue, slot: number): boolean =>
  Atomics.compareExchange(states, slot, JobState.free, JobState.taken) === JobState.free;

/** Undefined if the file has a fault, which is met again and explained where the file is needed. */
export function readAhead(path: string): FileReadAhead | undefined {
  try {
    const { sha256, made } = hashWhileReading(path, measureClip);
    return { sha256, measured: made };
  } catch {
    return undefined;
  }
}

function measureClip(bytes: Bytes): MeasuredLevels | undefined {
  if (bytes.size > MAX_CLIP_BYTES || detectFormat(bytes) !== 'wav') return undefined;
  const stream = readWav(bytes);
  return stream.channels < 2 ? undefined : measureLevels(stream, [0, 1]);
}
