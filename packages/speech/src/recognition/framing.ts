import type { Span, Track } from '@hotato/core';
import { cutTrack, findSound } from '../loudness.js';

/** The model skips words, and loops, in speech that is much longer. */
export const LONGEST_UTTERANCE_SEC = 15;
/** With less silence around its speech the model loses the first sound, and with much more it hears nothing. */
export const MARGIN_SEC = 0.2;
/** It hears a lone word twice in a shorter clip. */
const SHORTEST_SEC = 1.2;
const SILENCE_BELOW_PEAK_DB = 40;

export interface Framed {
  readonly clip: Track;
  /** Where the sound is in the track that was given. The clip starts `MARGIN_SEC` before that. */
  readonly sound: Span;
}

/** A track's sound with the silence around it that the model hears best. Undefined if it has no sound. */
export function frameSound(track: Track): Framed | undefined {
  const sound = findSound(track, SILENCE_BELOW_PEAK_DB);
  if (!sound) return undefined;
  const start = sound.start - MARGIN_SEC;
  return { clip: cutTrack(track, { start, end: Math.max(sound.end + MARGIN_SEC, start + SHORTEST_SEC) }), sound };
}
