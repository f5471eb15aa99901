import type { Segment } from '@hotato/core';
import { countSounds, type WordRange } from '../../text/index.js';
import { BLANK } from '../speech.js';
import type { PlacedWord } from './lines.js';
import { CONFIDENCE } from './thresholds.js';

const SOUNDS_A_SECOND = { slowest: 4, fastest: 22 };
/** A segment's edges and pauses hold no words. */
const SLACK_SEC = 1;

/** An engine that gives no confidence is never sure. */
export const isSure = ({ part, timed }: PlacedWord): boolean =>
  !part.segment.isRecognised || (timed?.confidence ?? 0) >= CONFIDENCE.sure;

export const isSurelyRecognised = ({ words = [] }: Segment): boolean =>
  words.length > 0 && words.every(({ confidence = 0 }) => confidence >= CONFIDENCE.sure);

/** The first word of each recognised segment whose words leave enough of its speech over for this many sounds. */
export const findUnrecognised = (words: readonly PlacedWord[], sounds: number): WordRange[] =>
  words.flatMap(({ part }, at) => {
    const { isRecognised, text, start = 0, end } = part.segment;
    if (!isRecognised || words[at - 1]?.part === part) return [];
    const spareSec =
      text === BLANK
        ? (end ?? Infinity) - start
        : (end ?? start) - start - SLACK_SEC - countSounds(text) / SOUNDS_A_SECOND.slowest;
    return spareSec >= sounds / SOUNDS_A_SECOND.fastest ? { from: at, to: at } : [];
  });

/** A longer word counts for more. */
export function averageConfidence(words: readonly PlacedWord[]): number {
  const sum = (weigh: (word: PlacedWord) => number): number =>
    words.reduce((total, word) => total + word.text.length * weigh(word), 0);
  return sum(({ timed }) => timed?.confidence ?? 1) / sum(() => 1);
}

/** Whether the recogniser was only guessing. */
export const isGarbled = (words: readonly PlacedWord[]): boolean => averageConfidence(words) < CONFIDENCE.garbled;

/** The stretches of about this many sounds that are garbled. */
export function listGarbled(words: readonly PlacedWord[], sounds: number): WordRange[] {
  const lengths = words.map(({ text }) => countSounds(text));
  return words.flatMap((_, from) => {
    for (let [to, heard] = [from, 0]; to < words.length; to++) {
      heard += lengths[to] as number;
      if (heard >= sounds) return isGarbled(words.slice(from, to + 1)) ? { from, to } : [];
    }
    return [];
  });
}
