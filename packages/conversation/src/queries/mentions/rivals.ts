import { findPhrase, listNearMisses, measureUnlikeness, type Style, type WordRange } from '../../text/index.js';
import { cut, type PlacedWord } from './lines.js';
import type { AudibleWords } from './scene.js';
import { DISTANCE, LEAD } from './thresholds.js';

/** A phrase whose numbers are in digits, written in some style in place of some words. */
export interface Candidate {
  readonly phrase: string;
  readonly style: Style;
  readonly range: WordRange;
}

/** A reading of the scene with a near miss of the phrase. */
export interface Rival {
  readonly reading: string;
  /** Taken from its weight. */
  readonly handicap: number;
}

/** Each costs a run of the decoder. */
const MISSES_TRIED = 14;

export const countWords = (text: string): number => text.split(/[ -]/).length;

export const rank = <Item>(items: readonly Item[], cost: (item: Item) => number): Item[] =>
  items
    .map((item) => ({ item, cost: cost(item) }))
    .sort((a, b) => a.cost - b.cost)
    .map(({ item }) => item);

/** The likeliest first. */
export function listRivalReadings(
  words: readonly PlacedWord[],
  scene: AudibleWords,
  { phrase, style, range }: Candidate,
  replacesValue: boolean,
): Rival[] {
  const heard = cut(words, range);
  const texts = heard.map(({ text }) => text);
  const misses = listNearMisses(phrase)
    .map(style)
    .filter((miss) => !findPhrase([miss], phrase));
  const likeliest = rank(misses, (miss) => sumContradicted(heard, miss) + measureUnlikeness(texts, miss));
  // A word beside it may be one more digit, and "to" always weighs more than "two".
  const listLonger = (at: number, lengthen: (digit: string) => string): Rival[] =>
    listDigitsLike(at >= scene.from && at <= scene.to ? words[at] : undefined).map(({ digit, isHomophone }) => ({
      reading: scene.read({ from: Math.min(at, range.from), to: Math.max(at, range.to) }, style(lengthen(digit))),
      handicap: isHomophone ? -LEAD.forAHomophone : 0,
    }));
  return [
    ...likeliest.slice(0, MISSES_TRIED).map((miss) => ({
      reading: scene.read(range, miss),
      handicap: !replacesValue && countWords(miss) < countWords(style(phrase)) ? LEAD.forAWordLess : 0,
    })),
    ...(/^\d/.test(phrase) ? listLonger(range.from - 1, (digit) => digit + phrase) : []),
    ...(/^\d+$/.test(phrase) ? listLonger(range.to + 1, (digit) => phrase + digit) : []),
  ];
}

export const listDigitsLike = (word: PlacedWord | undefined): { digit: string; isHomophone: boolean }[] =>
  [...'0123456789'].flatMap((digit) => {
    const distance = measureUnlikeness([word?.text ?? ''], digit);
    return distance <= DISTANCE.weighed ? { digit, isHomophone: distance <= DISTANCE.same } : [];
  });

/** The recogniser's confidence in those of its words that a text does not have, in their order. */
function sumContradicted(heard: readonly PlacedWord[], text: string): number {
  const split = (words: string): string[] => words.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  const wanted = split(text);
  let kept = wanted.map(() => 0);
  let total = 0;
  for (const { text: word, timed } of heard) {
    for (const piece of split(word)) {
      const confidence = timed?.confidence ?? 1;
      let best = 0;
      kept = kept.map((sum, at, before) => {
        best = Math.max(best, sum, piece === wanted[at] ? (before[at - 1] ?? 0) + confidence : 0);
        return best;
      });
      total += confidence;
    }
  }
  return total - (kept.at(-1) ?? 0);
}
