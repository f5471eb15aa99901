// Places that sound too little like a phrase for it to be weighed there, and where it may have been said all the same.

import { countSounds, rewriteNumbers, type WordRange } from '../../text/index.js';
import { averageConfidence } from './confidence.js';
import { countDigits } from './contest.js';
import { bare, cut, type PlacedWord } from './lines.js';
import { CONFIDENCE } from './thresholds.js';

/** The recogniser is unsure of most short answers, such as "okay", and right about them all the same. */
const SOUNDS_A_SENTENCE = 12;
/** Shorter words, such as "the", are in every sentence. */
const FEWEST_TELLING_LETTERS = 4;

/** The segments in which the recogniser was lost, and that have room for the phrase. */
export const findLost = (words: readonly PlacedWord[], phrase: string): WordRange[] =>
  words.flatMap(({ part }, from) => {
    if (words[from - 1]?.part === part) return [];
    let to = from;
    while (words[to + 1]?.part === part) to++;
    const heard = cut(words, { from, to });
    const hasRoom = countSounds(part.segment.text) >= Math.max(SOUNDS_A_SENTENCE, countSounds(phrase) / 2);
    return hasRoom && averageConfidence(heard) < CONFIDENCE.lost && !holdsRival(heard, phrase) ? { from, to } : [];
  });

/** Where some of a phrase's words were recognised, and the words in place of the others are unsure. */
export function findHalfHeard(words: readonly PlacedWord[], phrase: string): WordRange[] {
  const wanted = phrase.split(' ').map(bare);
  if (/\d/.test(phrase)) return [];
  const texts = words.map(({ text }) => bare(text));
  return words.flatMap((_, from) => {
    const range = { from, to: Math.min(from + wanted.length, words.length) - 1 };
    const isTelling = wanted.some((word, at) => word.length >= FEWEST_TELLING_LETTERS && texts[from + at] === word);
    const others = isTelling ? cut(words, range).filter((_, at) => texts[from + at] !== wanted[at]) : [];
    return averageConfidence(others) < CONFIDENCE.unsure ? range : [];
  });
}

/** Whether a number as long as the phrase's was recognised. That is then what the phrase was judged against. */
function holdsRival(heard: readonly PlacedWord[], phrase: string): boolean {
  const digits = countDigits([phrase]);
  return digits > 0 && countDigits(heard.map(({ text }) => text)) >= digits;
}

/** Where an amount's figure, or its whole part, was recognised with no currency. That may have been misheard. */
export function findBareAmounts(words: readonly PlacedWord[], phrase: string): WordRange[] {
  const [, whole] = /^\p{Sc}(\d+)(?:\.\d+)?$/u.exec(phrase) ?? [];
  if (whole === undefined) return [];
  return rewriteNumbers(words.map(({ text }) => text)).filter(({ text }) => /^\d+/.exec(text)?.[0] === whole);
}
