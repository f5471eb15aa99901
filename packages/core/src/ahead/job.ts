import { type Bytes, hashWhileReading } from '../audio/bytes.js';
import { detectFormat } from '../audio/format.js';
import { readWav } from '../audio/wav/read.js';
import { type MeasuredLevels, measureLevels } from '../levels/levels.js';
import { type Channel, describeChannel } from '../speech/channel.js';
import type { Role } from '../speech/speech.js';

/** A longer file takes so long to hash that the main thread measures it meanwhile. */
export const MAX_CLIP_BYTES = 4 * 2 ** 20;

export const JobState = { free: 0, taken: 1, done: 2 } as const;

/** What two threads share. Whichever claims a file first reads it. */
export interface SharedQueue {
  readonly paths: readonly string[];
  readonly states: Int32Array;
}

/** A recording with the caller on channel 0 and the agent on channel 1. */
export interface MeasuredClip extends MeasuredLevels {
  readonly described: Readonly<Record<Role, Channel>>;
}

export interface FileReadAhead {
  readonly sha256: string;
  /** Set if it is a short WAV with two channels or more. */
  readonly measured?: MeasuredClip;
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

function measureClip(bytes: Bytes): MeasuredClip | undefined {
  if (bytes.size > MAX_CLIP_BYTES || detectFormat(bytes) !== 'wav') return undefined;
  const stream = readWav(bytes);
  if (stream.channels < 2) return undefined;
  const { levels, clippedShare } = measureLevels(stream, [0, 1]);
  const described = { caller: describeChannel(levels[0], 'caller'), agent: describeChannel(levels[1], 'agent') };
  return { levels, clippedShare, described };
}
