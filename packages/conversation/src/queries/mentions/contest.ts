import type { Hearing } from '@hotato/core';
import {
  findPhrase,
  isValue,
  listStyles,
  measureUnlikeness,
  toSpokenTokens,
  type WordRange,
  writeInDigits,
} from '../../text/index.js';
import { isFlanked } from './flanks.js';
import { cut, joinHyphenated, type PlacedWord } from './lines.js';
import { type Candidate, listRivalReadings, type Rival, rank } from './rivals.js';
import { type AudibleWords, setScene } from './scene.js';
import { LEAD } from './thresholds.js';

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
  /** Whether they are, and have as many digits as the phrase or more. */
  readonly replacesOther: boolean;
  /** Whether it accounts for all of the number that was recognised there, and is not only a part of it. */
  readonly isWhole: boolean;
  /** Over the best of its near misses. This takes longer, and may stop once the lead is down to `hopeless`. */
  weighNearMisses(hopeless: number): number;
}

interface Weighed extends Candidate {
  readonly weight: number;
}

/** Each costs a run of the decoder. */
const STYLES_TRIED = 3;
/** Where the phrase is wrong, one of the first rivals is nearly always right. */
const FIRST_RIVALS = 2;

/** Undefined where the audio cannot be weighed. */
export function holdContest(
  words: readonly PlacedWord[],
  near: WordRange,
  phrase: string,
  hearing: Hearing | undefined,
): Contest | undefined {
  const scene = setScene(words, near, hearing);
  const best = scene && fit(words, scene, near, phrase);
  if (!best) return undefined;
  const { range, weight } = best;
  const replaced = cut(words, range).map(({ text }) => text);
  const written = best.style(best.phrase);
  const replacesValue = isValue(joinHyphenated(replaced));
  const leadOver = (rivals: readonly Rival[]): number => {
    const weights = scene.weigh(rivals.map(({ reading }) => reading));
    return weight - Math.max(...rivals.map(({ handicap }, at) => (weights[at] as number) - handicap));
  };
  return {
    range,
    overRecognised: weight - scene.weight,
    written,
    replacesValue,
    replacesOther: replacesValue && countDigits(replaced) >= countDigits([phrase]),
    isWhole:
      countDigits(replaced) <= countDigits([phrase]) && findPhrase([scene.read(range, written)], phrase) !== undefined,
    weighNearMisses(hopeless) {
      const rivals = listRivalReadings(words, scene, best, replacesValue);
      const lead = leadOver(rivals.slice(0, FIRST_RIVALS));
      return lead <= hopeless ? lead : leadOver(rivals);
    },
  };
}

/** The style in which the phrase weighs most, and then the place. */
function fit(words: readonly PlacedWord[], scene: AudibleWords, near: WordRange, given: string): Weighed | undefined {
  const nearby = listNearby(near, scene).filter((range) => !isFlanked(words, range, given));
  const [start] = nearby;
  if (!start) return undefined;
  const phrase = writeInDigits(given);
  const pickBest = (candidates: readonly Candidate[]): Weighed => {
    const weights = scene.weigh(candidates.map(({ range, style }) => scene.read(range, style(phrase))));
    const weighed = candidates.map((candidate, at) => ({ ...candidate, weight: weights[at] as number }));
    return rank(weighed, ({ weight }) => -weight)[0] as Weighed;
  };
  const texts = cut(words, start).map(({ text }) => text);
  const styles = rank(listStyles(given), (style) => measureUnlikeness(texts, style(phrase)));
  const styled = pickBest(styles.slice(0, STYLES_TRIED).map((style) => ({ phrase, style, range: start })));
  return styled.weight - scene.weight >= LEAD.inPlace
    ? styled
    : pickBest(nearby.map((range) => ({ ...styled, range })));
}

/** The place itself first, and then the same with a word or two more or fewer at either end. */
function listNearby(near: WordRange, scene: WordRange): WordRange[] {
  return [0, -1, 1, -2]
    .flatMap((left) => [0, 1, -1, 2].map((right) => ({ left, right })))
    .filter(({ left, right }) => Math.abs(left) + Math.abs(right) <= 2)
    .map(({ left, right }) => ({ from: near.from + left, to: near.to + right }))
    .filter(({ from, to }) => from <= to && from >= scene.from && to <= scene.to);
}

export const countDigits = (words: readonly string[]): number =>
  toSpokenTokens(words).flatMap(({ text }) => text.match(/\d/g) ?? []).length;
