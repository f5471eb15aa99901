import type { Hearing, Span } from '@hotato/core';
import {
  capitalise,
  findPhrase,
  isValue,
  listNearMisses,
  listStyles,
  measureUnlikeness,
  type Style,
  toSpokenTokens,
  type WordRange,
  writeInDigits,
} from '../../text/index.js';
import { BLANK } from '../speech.js';
import { isFlanked } from './flanks.js';
import { cut, joinWords, type PlacedWord } from './lines.js';
import { DISTANCE, LEAD } from './thresholds.js';

/** How a phrase fares when it is put in place of some recognised words. Both figures are differences of log-probability. */
export interface Contest {
  /** Where it fits best. */
  readonly range: WordRange;
  /** Over the words that were recognised. */
  readonly overRecognised: number;
  /** The phrase as it fits best, such as "four, four, seven, one". */
  readonly written: string;
  /** Whether the recognised words in its place are a number, an amount or a date themselves. */
  readonly replacesValue: boolean;
  /** Whether it accounts for all of the number that was recognised there, and is not only a part of it. */
  readonly isWhole: boolean;
  /** Over the best of its near misses. This takes longer, and may stop once the lead is down to `hopeless`. */
  weighNearMisses(hopeless: number): number;
}

interface Trial {
  readonly range: WordRange;
  readonly style: Style;
}

interface Rival {
  readonly reading: string;
  /** Taken from its weight. */
  readonly handicap: number;
}

interface Weighed extends Trial {
  readonly weight: number;
}

/** Each reading costs a run of the decoder, so only the likeliest are weighed. */
const [STYLES_TRIED, RIVALS_TRIED] = [3, 14];
/** A phrase that weighs this nearly as much as the recognised words is in the right place. */
const GOOD_FIT = -1;
/** Of a long utterance, only this many words on each side are weighed. */
const CONTEXT_WORDS = 14;

const weights = new WeakMap<Hearing, Map<string, number>>();

/** Undefined where the audio cannot be weighed. */
export function holdContest(
  words: readonly PlacedWord[],
  near: WordRange,
  phrase: string,
  hearing: Hearing | undefined,
): Contest | undefined {
  const scene = hearing && findScene(words, near);
  if (!hearing?.weigh || !scene) return undefined;
  const texts = words.map(({ text }) => (text === BLANK ? '' : text));
  const role = words[near.from]?.part.segment.role === 'caller' ? 'caller' : 'agent';
  const weigh = (readings: readonly string[]): number[] => weighOnce(hearing, role, scene, readings);
  const plain = writeInDigits(phrase);

  const read = ({ from, to }: WordRange, text: string): string => {
    const isFirst = from === scene.from || /[.!?]$/.test(texts[from - 1] ?? '');
    const ending = /[,.!?]$/.test(text) ? '' : /[,.!?]*$/.exec(texts[to] ?? '')?.[0];
    const put = `${isFirst ? capitalise(text) : text}${ending}`;
    return joinWords([...texts.slice(scene.from, from), put, ...texts.slice(to + 1, scene.to + 1)]);
  };
  const pickBest = (trials: readonly Trial[]): Weighed => {
    const weighed = weigh(trials.map(({ range, style }) => read(range, style(plain))));
    const results = trials.map((trial, at) => ({ ...trial, weight: weighed[at] as number }));
    return rank(results, ({ weight }) => -weight)[0] as Weighed;
  };

  const [recognised = Number.NaN] = weigh([joinWords(cut(texts, scene))]);
  const nearby = listNearby(near, scene).filter((range) => !isFlanked(words, range, phrase));
  const [start] = nearby;
  if (!start || Number.isNaN(recognised)) return undefined;
  const styles = rank(listStyles(phrase), (style) => measureUnlikeness(cut(texts, start), style(plain))).slice(
    0,
    STYLES_TRIED,
  );
  const styled = pickBest(styles.map((style) => ({ range: start, style })));
  const fitsWell = styled.weight - recognised >= GOOD_FIT;
  const { range, style, weight } = fitsWell ? styled : pickBest(nearby.map((each) => ({ ...styled, range: each })));

  // A word beside it may be one more digit, and "to" always weighs more than "two".
  const listLonger = (at: number, lengthen: (digit: string) => string): Rival[] =>
    listDigitsLike(at >= scene.from && at <= scene.to ? texts[at] : '').map(({ digit, distance }) => ({
      reading: read({ from: Math.min(at, range.from), to: Math.max(at, range.to) }, style(lengthen(digit))),
      handicap: distance <= DISTANCE.same ? -LEAD.forAHomophone : 0,
    }));
  const written = style(plain);
  const replacesValue = isValue(joinWords(cut(texts, range)));
  return {
    range,
    overRecognised: weight - recognised,
    written,
    replacesValue,
    isWhole:
      countDigits(cut(texts, range)) <= countDigits([plain]) &&
      findPhrase([read(range, written)], phrase) !== undefined,
    weighNearMisses(hopeless) {
      const misses = listNearMisses(plain)
        .map(style)
        .filter((miss) => !findPhrase([miss], phrase));
      const heard = cut(words, range);
      const likeliest = rank(
        misses,
        (miss) => sumContradicted(heard, miss) + measureUnlikeness(cut(texts, range), miss),
      );
      const rivals = [
        ...likeliest.slice(0, RIVALS_TRIED).map((miss) => ({
          reading: read(range, miss),
          handicap: !replacesValue && countWords(miss) < countWords(written) ? LEAD.forAWordLess : 0,
        })),
        ...(/^\d/.test(plain) ? listLonger(range.from - 1, (digit) => digit + plain) : []),
        ...(/^\d+$/.test(plain) ? listLonger(range.to + 1, (digit) => plain + digit) : []),
      ];
      const leadOver = (some: readonly Rival[]): number =>
        weight -
        Math.max(...weigh(some.map(({ reading }) => reading)).map((each, at) => each - (some[at]?.handicap ?? 0)));
      const lead = leadOver(rivals.slice(0, 2));
      return lead <= hopeless ? lead : leadOver(rivals);
    },
  };
}

export const countWords = (text: string): number => text.split(/[ -]/).length;

const countDigits = (words: readonly string[]): number =>
  toSpokenTokens(words).flatMap(({ text }) => text.match(/\d/g) ?? []).length;

const rank = <Item>(items: readonly Item[], cost: (item: Item) => number): Item[] =>
  items
    .map((item) => ({ item, cost: cost(item) }))
    .sort((a, b) => a.cost - b.cost)
    .map(({ item }) => item);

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

/** The words and the audio that are weighed: the segments that hold the place, or a part of them. */
function findScene(words: readonly PlacedWord[], near: WordRange): (WordRange & Span) | undefined {
  const [first, last] = [words[near.from], words[near.to]] as [PlacedWord, PlacedWord];
  const [opens, closes] = [
    words.findIndex(({ part }) => part === first.part),
    words.findLastIndex(({ part }) => part === last.part),
  ];
  const [from, to] = [Math.max(opens, near.from - CONTEXT_WORDS), Math.min(closes, near.to + CONTEXT_WORDS)];
  const start = from === opens ? first.part.segment.start : words[from]?.timed?.start;
  const end = to === closes ? last.part.segment.end : words[to + 1]?.timed?.start;
  return start === undefined || end === undefined ? undefined : { from, to, start, end };
}

/** The place itself first, and then the same with a word or two more or fewer at either end. */
function listNearby(near: WordRange, scene: WordRange): WordRange[] {
  return [0, -1, 1, -2]
    .flatMap((left) => [0, 1, -1, 2].map((right) => ({ left, right })))
    .filter(({ left, right }) => Math.abs(left) + Math.abs(right) <= 2)
    .map(({ left, right }) => ({ from: near.from + left, to: near.to + right }))
    .filter(({ from, to }) => from <= to && from >= scene.from && to <= scene.to);
}

export const listDigitsLike = (word = ''): { digit: string; distance: number }[] =>
  [...'0123456789']
    .map((digit) => ({ digit, distance: measureUnlikeness([word], digit) }))
    .filter(({ distance }) => distance <= DISTANCE.weighed);

/** A check is run again for each way in which its call may have been heard. */
function weighOnce(
  hearing: Hearing,
  role: 'agent' | 'caller',
  { start, end }: Span,
  readings: readonly string[],
): number[] {
  const known = weights.get(hearing) ?? new Map<string, number>();
  weights.set(hearing, known);
  const toKey = (reading: string): string => `${role} ${start} ${end} ${reading}`;
  const fresh = [...new Set(readings)].filter((reading) => !known.has(toKey(reading)));
  const weighed = fresh.length > 0 ? hearing.weigh?.(role, { start, end }, fresh) : [];
  for (const [at, reading] of fresh.entries()) known.set(toKey(reading), weighed?.[at] ?? Number.NaN);
  return readings.map((reading) => known.get(toKey(reading)) as number);
}
