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

/** Writes a sample to every `step`th place of `pcm`, from `first` on. */
export function writePcm(samples: Float32Array, pcm: Int16Array, first = 0, step = 1): Int16Array {
  for (let at = 0; at < samples.length; at++) {
    // This is Math.round, whose own branch costs more than all the rest.
    const sample = Math.floor((samples[at] as number) * FULL_SCALE + 0.5);
    pcm[first + at * step] = sample < -FULL_SCALE ? -FULL_SCALE : sample >= FULL_SCALE ? FULL_SCALE - 1 : sample;
  }
  return pcm;
}

export const toPcm = (samples: Float32Array): Int16Array => writePcm(samples, new Int16Array(samples.length));

/** A copy of a stretch, with silence where it lies outside `samples`. */
export function copyPadded(samples: Float32Array, from: number, to: number): Float32Array {
  const padded = new Float32Array(to - from);
  if (to > 0) padded.set(samples.subarray(Math.max(0, from), to), Math.max(0, -from));
  return padded;
}
