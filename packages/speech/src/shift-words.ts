import { rounded } from '@hotato/base';
import type { Span, Word } from '@hotato/core';

/** Puts words that count from `offsetSec` on the outer clock, and keeps them inside `limits`. */
export function shiftWords(words: readonly Word[], offsetSec: number, limits: Span): Word[] {
  const place = (time: number): number => rounded(Math.min(limits.end, Math.max(limits.start, offsetSec + time)));
  return words.map((word) => ({ ...word, start: place(word.start), end: place(word.end) }));
}
