import { numberBetween, type OptionRule, rounded } from '@hotato/base';
import type { Span, Track, Word } from '@hotato/core';

/** What was heard in one stretch of speech. Times count from its first sample. */
export interface Recognition {
  readonly text: string;
  readonly words: readonly Word[];
}

export interface Recogniser {
  /** It tells one engine's cached words from another's, so it holds the model and the language, and no secret. */
  readonly name: string;
  /** Takes one party's speech, at any rate. */
  recognise(track: Track, signal?: AbortSignal): Promise<Recognition>;
  /** The log-probability of each reading, as all that the track says. Only the built-in recogniser has it. */
  weigh?(track: Track, readings: readonly string[]): Promise<readonly number[]>;
}

export const SPEAKING_RATES = { least: 0.25, most: 4 } as const;
export const SPEAKING_RATE: OptionRule = numberBetween(SPEAKING_RATES.least, SPEAKING_RATES.most);

export interface Manner {
  /** 1 is the voice's own pace. */
  readonly speakingRate?: number;
  readonly signal?: AbortSignal;
}

export interface Voice {
  speak(text: string, manner?: Manner): Promise<Track>;
}

/** Puts words that count from `offsetSec` on the outer clock, and keeps them inside `limits`. */
export function shiftWords(words: readonly Word[], offsetSec: number, limits: Span): Word[] {
  const place = (time: number): number => rounded(Math.min(limits.end, Math.max(limits.start, offsetSec + time)));
  return words.map((word) => ({ ...word, start: place(word.start), end: place(word.end) }));
}
