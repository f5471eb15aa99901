import type { Span, Track } from '@hotato/core';
import { cutTrack, findSound } from '../loudness.js';

/** The model skips words, and loops, in speech that is much longer. */
export const LONGEST_UTTERANCE_SEC = 15;
/** With less silence around its speech the model loses the first sound, and with much more it hears nothing. */
export const PADDING_SEC = 0.2;
/** It hears a lone word twice in a shorter clip. */
const SHORTEST_SEC = 1.2;
const SILENCE_BELOW_PEAK_DB = 40;
/** Sound that is more like itself than this, an eighth of a millisecond later, has little in it but bass. */
const MUFFLED = 0.95;
/** The share of each sample that is taken from the next, at 8 kHz. It lifts all that is above about 450 Hz. */
const EMPHASIS = 0.7;

export interface Framed {
  readonly clip: Track;
  /** Where the sound is in the track that was given. The clip starts `MARGIN_SEC` before that. */
  readonly sound: Span;
}

/** A track's sound, with the silence around it and the treble that the model hears best. Undefined if it has no sound. */
export function frameSound(track: Track): Framed | undefined {
  const sound = findSound(track, SILENCE_BELOW_PEAK_DB);
  if (!sound) return undefined;
  const start = sound.start - PADDING_SEC;
  const clip = cutTrack(track, { start, end: Math.max(sound.end + PADDING_SEC, start + SHORTEST_SEC) });
  return { clip: isMuffled(clip) ? brighten(clip) : clip, sound };
}

function isMuffled({ samples, sampleRate }: Track): boolean {
  const correlate = (lag: number): number =>
    samples.reduce((sum, sample, at) => sum + sample * (samples[at + lag] ?? 0), 0);
  return correlate(Math.round(sampleRate / 8000)) > MUFFLED * correlate(0);
}

function brighten({ samples, sampleRate }: Track): Track {
  const share = EMPHASIS ** (8000 / sampleRate);
  const gain = (1 - EMPHASIS) / (1 - share);
  return { samples: samples.map((sample, at) => gain * (sample - share * (samples[at - 1] ?? 0))), sampleRate };
}
