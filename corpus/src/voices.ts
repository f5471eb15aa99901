import { packageFile } from '@hotato/base';
import { readTracks, type Track, withAudio } from '@hotato/core';
import lines from './lines.json' with { type: 'json' };

export const SAMPLE_RATE = 16_000;
/** The RMS level of every clip. */
export const SPEECH_LEVEL = 0.08;

export const VOICE_NAMES: readonly string[] = Object.keys(lines);

/** What a clip says. A hum has only its name. */
export const wordsOf = (name: string): string =>
  (lines as Record<string, { voice: string; text?: string }>)[name]?.text ?? name;

const loaded = new Map<string, Float32Array>();

/** A clip from the voice bank. It starts and ends with sound. */
export function voice(name: string): Float32Array {
  let samples = loaded.get(name);
  if (!samples) {
    const [track] = withAudio(packageFile('corpus', 'voices', `${name}.wav`), (stream) => readTracks(stream, [0]));
    samples = (track as Track).samples;
    loaded.set(name, samples);
  }
  return samples;
}

export function rms(samples: Float32Array): number {
  return Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
}
