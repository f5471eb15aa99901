import { existsSync } from 'node:fs';
import {
  type AudioStream,
  copyPadded,
  type Role,
  readTracks,
  resample,
  type Side,
  toPcm,
  withAudio,
} from '@hotato/core';

/** Where a call's audio is. It is plain data, so that it can be sent to a thread. */
export interface StoredAudio {
  readonly sides: Readonly<Record<Role, Side & { readonly input: string }>>;
  /** Both parties in one signal, which is on the agent's side. */
  readonly isMix: boolean;
}

/** How a call is played: as 16-bit samples, with the caller on the left and the agent on the right. */
interface PcmLayout {
  readonly sampleRate: number;
  readonly channels: number;
  readonly frames: number;
}

/** The interleaved samples from frame `first` up to frame `last`. */
type ReadPcm = (first: number, last: number) => Int16Array;

/** Every browser plays these. */
const RATES = { min: 8000, max: 48_000 };
/** A whole number of samples at every common rate, and longer than the resampler's reach. */
const MARGIN_SEC = 0.04;

export const listPlayedSides = ({ sides, isMix }: StoredAudio): StoredAudio['sides'][Role][] =>
  isMix ? [sides.agent] : [sides.caller, sides.agent];

export const isStored = (audio: StoredAudio): boolean => listPlayedSides(audio).every(({ input }) => existsSync(input));

export function layOutPcm(audio: StoredAudio): PcmLayout {
  const sides = listPlayedSides(audio);
  const sampleRate = Math.min(RATES.max, Math.max(RATES.min, ...sides.map((side) => side.sampleRate)));
  const frames = Math.max(...sides.map((side) => Math.round((side.samples * sampleRate) / side.sampleRate)));
  return { sampleRate, channels: sides.length, frames };
}

/** Opens each of a call's files once, for the length of `use`. Opening a compressed one decodes all of it. */
export function withPcm<T>(audio: StoredAudio, use: (read: ReadPcm) => T): T {
  const sides = listPlayedSides(audio);
  const { sampleRate, channels } = layOutPcm(audio);
  const streams = new Map<string, AudioStream>();
  const read: ReadPcm = (first, last) => {
    const pcm = new Int16Array((last - first) * channels);
    for (const [lane, { input, channel }] of sides.entries()) {
      const samples = toPcm(readChannel(streams.get(input) as AudioStream, channel, sampleRate, first, last));
      for (let at = 0; at < samples.length; at++) pcm[at * channels + lane] = samples[at] as number;
    }
    return pcm;
  };
  const openRest = (): T => {
    const path = sides.find(({ input }) => !streams.has(input))?.input;
    if (path === undefined) return use(read);
    return withAudio(path, (stream) => {
      streams.set(path, stream);
      return openRest();
    });
  };
  return openRest();
}

/** It reads a little more on each side, from a time that both rates share, so that stretches join without a click. */
function readChannel(stream: AudioStream, channel: number, rate: number, first: number, last: number): Float32Array {
  const fromSec = MARGIN_SEC * Math.max(0, Math.floor(first / rate / MARGIN_SEC) - 1);
  const [track] = readTracks(stream, [channel], fromSec, last / rate + MARGIN_SEC);
  const skipped = Math.round(fromSec * rate);
  return copyPadded(resample(track as NonNullable<typeof track>, rate).samples, first - skipped, last - skipped);
}
