import { pickChannel } from '../kernels/waves.js';
import type { AudioStream } from './stream.js';

/** The samples of one channel. Full scale is 1. */
export interface Track {
  readonly samples: Float32Array;
  readonly sampleRate: number;
}

/** Reads some channels between two times, holding nothing else in memory. */
export function readTracks(
  stream: AudioStream,
  channels: readonly number[],
  fromSec = 0,
  toSec = Infinity,
  allocate: (length: number, index: number) => Float32Array = (length) => new Float32Array(length),
): Track[] {
  const { sampleRate, channels: step } = stream;
  const first = Math.round(fromSec * sampleRate);
  const last = Math.min(stream.length, Math.round(toSec * sampleRate));
  const tracks = Array.from(channels, (_, index) => ({
    samples: allocate(Math.max(0, last - first), index),
    sampleRate,
  }));
  if (last <= first) return tracks;
  let at = 0;
  for (const block of stream.blocks(first, last)) {
    const wanted = block.subarray(0, step * (last - first - at));
    tracks.forEach(({ samples }, index) => void samples.set(pickChannel(wanted, step, channels[index] as number), at));
    at += wanted.length / step;
  }
  return tracks;
}

/** One after another, with `gap` samples of silence between them. */
export function joinClips(clips: readonly Float32Array[], gap: number): Float32Array {
  const joined = new Float32Array(clips.reduce((sum, { length }) => sum + length + gap, -gap));
  let at = 0;
  for (const clip of clips) {
    joined.set(clip, at);
    at += clip.length + gap;
  }
  return joined;
}

export const FULL_SCALE = 32768;

export function toPcm(samples: Float32Array): Int16Array {
  const pcm = new Int16Array(samples.length);
  for (let i = 0; i < pcm.length; i++)
    pcm[i] = Math.max(-FULL_SCALE, Math.min(FULL_SCALE - 1, Math.round((samples[i] as number) * FULL_SCALE)));
  return pcm;
}

/** A copy of a stretch, with silence where it lies outside `samples`. */
export function copyPadded(samples: Float32Array, from: number, to: number): Float32Array {
  const padded = new Float32Array(to - from);
  if (to > 0) padded.set(samples.subarray(Math.max(0, from), to), Math.max(0, -from));
  return padded;
}
