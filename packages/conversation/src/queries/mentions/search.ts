import type { Call } from '@hotato/core';
import { inconclusive, type Observation } from '../../assertions/check.js';
import {
  createPhraseFinder,
  type Match,
  type Pattern,
  readStance,
  rewriteNumbers,
  type WordRange,
} from '../../text/index.js';
import { type Mention, mentionAt, type Utterance, type UtterancePart } from '../speech.js';
import { confirm } from './confirm.js';
import { cut, isRecognised, listWords, punctuate, toMatch, toRange } from './lines.js';
import { listMishearings } from './mishearing.js';
import type { Sought } from './sought.js';
import { describeUncertainty, type Uncertainty } from './wording.js';

/** A place where something is said, or may be. */
export interface Occurrence extends Mention {
  readonly match: Match;
  readonly uncertainty?: Uncertainty;
}

interface SearchOptions {
  /** Without it, a pattern stops at its first match in each written utterance. */
  readonly wantsAll?: boolean;
  /** Speech that cannot matter is not weighed. */
  readonly mayMatter?: (part: UtterancePart) => boolean;
}

const overlaps = (one: WordRange, other: WordRange): boolean => one.from <= other.to && other.from <= one.to;

export const occurAt = (reading: Utterance, match: Match, uncertainty?: Uncertainty): Occurrence =>
  // A pattern may match at every character, and a spread costs many times as much.
  Object.assign(mentionAt(reading, match.start), { match, uncertainty });

/** First where the text has it, in order, and then where it may be all the same. Those cost more, so stop when you know. */
export function* searchMentions(
  readings: readonly Utterance[],
  sought: Sought,
  { hearing }: Pick<Call, 'hearing'>,
  { wantsAll = false, mayMatter = () => true }: SearchOptions = {},
): Generator<Occurrence> {
  const { pattern, phrases, areMatches, isSpokenAnyway } = sought;
  const isSpoken = (part: UtterancePart): boolean => isSpokenAnyway || isRecognised(part);
  const texts = readings.map(({ text }) => text);
  const isEvery = wantsAll || readings.some(({ parts }) => parts.some(isSpoken));
  const matches = isEvery ? pattern?.searchAll(texts) : pattern?.search(texts).map((match) => (match ? [match] : []));
  const later: (() => Generator<Occurrence>)[] = [];

  for (const [index, reading] of readings.entries()) {
    const written = matches?.[index] ?? [];
    if (!reading.parts.some(isSpoken)) {
      for (const match of written) yield occurAt(reading, match);
      continue;
    }
    const words = listWords(reading);
    const spoken = punctuate(words);
    const finder = createPhraseFinder(spoken);
    const touches = (range: WordRange, test: (part: UtterancePart) => boolean): boolean =>
      cut(words, range).some(({ part }) => test(part));
    const found = written.map((match) => ({ match, range: toRange(words, match) }));
    const isNew = (range: WordRange): boolean => found.every((each) => !overlaps(each.range, range));
    const otherwise = [
      ...(areMatches && !pattern?.mindsCase ? phrases.flatMap(finder.find) : []),
      ...(pattern ? matchInDigits(pattern, spoken) : []),
    ];
    for (const range of otherwise)
      if (isNew(range) && touches(range, isSpoken)) found.push({ match: toMatch(words, range), range });
    for (const { match, range } of found.sort((a, b) => a.match.start - b.match.start)) {
      const isConfirmed = confirm(words, range, sought, touches(range, mayMatter) ? hearing : undefined);
      yield occurAt(reading, match, isConfirmed ? undefined : 'unsure');
    }

    later.push(function* () {
      const isOpen = (range: WordRange): boolean => isNew(range) && touches(range, mayMatter);
      for (const range of areMatches ? phrases.flatMap(finder.findPossible) : [])
        if (isOpen(range) && touches(range, isSpoken)) yield occurAt(reading, toMatch(words, range), 'ambiguous');
      if (!reading.parts.some(isRecognised)) return;
      for (const { range, uncertainty } of listMishearings({ words, finder, hearing }, sought, isOpen))
        yield occurAt(reading, toMatch(words, range), uncertainty);
    });
  }
  for (const goOn of later) yield* goOn();
  if (sought.maybe) yield* findReworded(readings, sought.maybe, matches);
}

/** Words that the main pattern `known` has matched are judged by that alone, and those that are denied do not count. */
function findReworded(readings: readonly Utterance[], maybe: Pattern, known: readonly Match[][] = []): Occurrence[] {
  return maybe.searchAll(readings.map(({ text }) => text)).flatMap((matches, index) => {
    const reading = readings[index] as Utterance;
    return matches
      .filter(({ start, end }) => !known[index]?.some((other) => other.start < end && start < other.end))
      .filter((match) => readStance(reading.text, match) !== 'withheld')
      .map((match) => occurAt(reading, match, 'reworded'));
  });
}

/** Where a pattern matches once the numbers are in digits. */
function matchInDigits(pattern: Pattern, words: readonly string[]): WordRange[] {
  const pieces = rewriteNumbers(words);
  let end = -1;
  const placed = pieces.map(({ text }): Match => {
    const start = end + 1;
    end = start + text.length;
    return { start, end };
  });
  const [matches = []] = pattern.searchAll([pieces.map(({ text }) => text).join(' ')]);
  return matches.flatMap((match) => {
    const matched = cut(pieces, toRange(placed, match));
    return matched.some(({ isRewritten }) => isRewritten)
      ? { from: matched[0]?.from ?? 0, to: matched.at(-1)?.to ?? 0 }
      : [];
  });
}

/** The first place where it is surely said or, if there is none, the first where it may be. */
export function findBest(occurrences: Iterable<Occurrence>): Occurrence | undefined {
  let possible: Occurrence | undefined;
  for (const occurrence of occurrences) {
    if (!occurrence.uncertainty) return occurrence;
    possible ??= occurrence;
  }
  return possible;
}

export const cannotTell = (occurrence: Occurrence): Observation =>
  inconclusive(describeUncertainty(occurrence.uncertainty ?? 'unclear', occurrence), { at: occurrence.segment.start });
