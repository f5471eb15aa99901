import type { Segment, Word } from '@hotato/core';
import { BREAK, type Likeness, type Match, toSpokenTokens, type WordRange } from '../../text/index.js';
import { BLANK, type Part, spaced, type Utterance } from '../speech.js';

/** A word of an utterance, and what its segment knows of it. */
export interface PlacedWord extends Match {
  readonly text: string;
  readonly part: Part;
  readonly timed?: Word;
}

/** A speaker who rests for longer has finished the number. */
const LONGEST_REST_SEC = 1.2;

export const followsClosely = (before: Segment, after: Segment): boolean =>
  before === after || (after.start ?? 0) - (before.end ?? Infinity) <= LONGEST_REST_SEC;

const bare = (text: string): string => text.toLowerCase().replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, '');

export const listWords = ({ parts }: Utterance): PlacedWord[] => parts.flatMap(listWordsOfPart);

function listWordsOfPart(part: Part): PlacedWord[] {
  const timed = part.segment.words ?? [];
  let next = 0;
  return [...spaced(part.segment.text).matchAll(/[^ ]+/g)].flatMap(({ 0: whole, index }) => {
    // The text may have a word that the list lacks, and the list one that the text lacks.
    const ahead = timed.slice(next, next + 3).findIndex((word) => bare(word.text) === bare(whole));
    if (ahead >= 0) next += ahead + 1;
    let end = part.offset + index;
    return whole.split(AFTER_HYPHEN).map((text) => {
      end += text.length;
      return { text, start: end - text.length, end, part, timed: ahead >= 0 ? timed[next - 1] : undefined };
    });
  });
}

/** A recogniser hyphenates words that have nothing to do with each other, so each counts as a word. */
const AFTER_HYPHEN = /(?<=\p{L}{2}-)(?=\p{L}{2})/u;

export const joinWords = (texts: readonly string[]): string => texts.join(' ').replace(/(?<=\p{L}{2}-) /gu, '');

/** The words' texts, with the pause between two segments written in. */
export const punctuate = (words: readonly PlacedWord[]): string[] =>
  words.map(({ text, part }, place) => {
    const next = words[place + 1]?.part ?? part;
    if (next === part) return text;
    if (!followsClosely(part.segment, next.segment)) return text + BREAK;
    return /[,.!?]$/.test(text) ? text : `${text},`;
  });

export const toMatch = (words: readonly PlacedWord[], { from, to }: WordRange): Match => ({
  start: (words[from] as PlacedWord).start,
  end: (words[to] as PlacedWord).end,
});

export function toRange(words: readonly PlacedWord[], { start, end }: Match): WordRange {
  const from = Math.max(
    0,
    words.findLastIndex((word) => word.start <= start),
  );
  return {
    from,
    to: Math.max(
      from,
      words.findLastIndex((word) => word.start < end),
    ),
  };
}

/** A number this long that stands beside another is one of its own. */
const WHOLE_NUMBER_DIGITS = 4;

/** Whether a number just beside these words may be more of the phrase's own. A recogniser's punctuation does not tell. */
export function isFlanked(words: readonly PlacedWord[], { from, to }: WordRange, phrase: string): boolean {
  const tokens = toSpokenTokens([phrase]).map(({ text }) => text);
  const goesOn = (edge: number, beside: readonly PlacedWord[], side: 0 | -1): boolean => {
    const [own, next] = [words[edge], beside.at(side)];
    if (!own || !next) return false;
    const [earlier, later] = side === 0 ? [own, next] : [next, own];
    if (!followsClosely(earlier.part.segment, later.part.segment)) return false;
    const [token, unit] = toSpokenTokens(beside.map(({ text }) => text)).slice(side);
    const isPiece = /^\d+$/.test(token?.text ?? '') && (token?.text.length ?? 0) < WHOLE_NUMBER_DIGITS;
    return next.text === BLANK || (isPiece && !/^(?:dollars|pounds|euros|percent|oclock)$/.test(unit?.text ?? ''));
  };
  const around = 8;
  return (
    (/^\d[\d.]*$/.test(tokens[0] ?? '') && goesOn(from, words.slice(Math.max(0, from - around), from), -1)) ||
    (/^(?:\d+|.* \d+|\d+ (?:dollars|pounds|euros))$/.test(tokens.slice(-2).join(' ')) &&
      goesOn(to, words.slice(to + 1, to + 1 + around), 0))
  );
}

/** The closest of the stretches, and then the closest of those that do not overlap it, and so on. */
export function keepApart(places: readonly Likeness[]): Likeness[] {
  const taken = new Set<number>();
  return places
    .toSorted((a, b) => a.distance - b.distance)
    .filter(({ from, to }) => {
      const covered = Array.from({ length: to - from + 1 }, (_, offset) => from + offset);
      if (covered.some((word) => taken.has(word))) return false;
      for (const word of covered) taken.add(word);
      return true;
    });
}
