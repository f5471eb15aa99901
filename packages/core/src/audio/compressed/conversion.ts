import { join } from 'node:path';
import type { HotatoError } from '@hotato/base';
import { invalidAudio } from '../stream.js';

export interface Conversion {
  /** What messages call the recording. */
  readonly name: string;
  readonly from: string;
  /** The folder that gets a WAV for each track. */
  readonly to: string;
}

/** What a decoder did. The decoder process prints it. */
export interface DecoderReport {
  /** None if nothing could be decoded. */
  readonly tracks: number;
  readonly cutOff?: boolean;
  readonly damaged?: boolean;
  readonly isTooLong?: boolean;
}

/** Later tracks of a container are not read. */
export const MAX_TRACKS = 8;

export const trackPath = (folder: string, track: number): string => join(folder, `track-${track}.wav`);

export function runAndWait(program: string, args: string[]): import('node:child_process').SpawnSyncReturns<string> {
  const { spawnSync }: typeof import('node:child_process') = require('node:child_process');
  return spawnSync(program, args, { encoding: 'utf8', maxBuffer: 1 << 26, windowsHide: true });
}

export function undecodable(name: string, format: string): HotatoError {
  return invalidAudio(
    name,
    `it starts as ${format.toUpperCase()} but no audio could be decoded. Export or download it again.`,
  );
}
