import { packageFile } from '@hotato/base';
import { readTracks, resample, type Track, withAudio } from '@hotato/core';
import classLines from './class-lines.json' with { type: 'json' };
import lines from './lines.json' with { type: 'json' };

/** What a clip was synthesised from: by one of flite's voices in English, or by espeak-ng in another language. */
export interface BankLine {
  readonly voice?: string;
  readonly language?: string;
  readonly text?: string;
  readonly phones?: string;
}

export const VOICE_RATE = 16_000;
/** The RMS level of every clip. */
export const SPEECH_LEVEL = 0.08;

export const BANK_LINES: Readonly<Record<string, BankLine>> = { ...lines, ...classLines };
export const CLIP_NAMES: readonly string[] = Object.keys(BANK_LINES);
/** The clips of the battery. Seeds choose among these, so the list cannot grow. */
export const VOICE_NAMES: readonly string[] = Object.keys(lines);

/** What a clip says. A hum has only its name. */
export const readClipWords = (name: string): string => BANK_LINES[name]?.text ?? name;

const loaded = new Map<string, Float32Array>();

/** A clip from the voice bank. It starts and ends with sound. */
export function voice(name: string): Float32Array {
  let samples = loaded.get(name);
  if (!samples) {
    const [track] = withAudio(packageFile('corpus', 'voices', `${name}.wav`), (stream) => readTracks(stream, [0]));
    samples = resample(track as Track, VOICE_RATE).samples;
    loaded.set(name, samples);
  }
  return samples;
}

export function rms(samples: Float32Array): number {
  return Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
}
