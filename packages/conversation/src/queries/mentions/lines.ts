import type { Word } from '@hotato/core';
import { BREAK, type Match, type WordRange } from '../../text/index.js';
import { spaced, type Utterance, type UtterancePart } from '../speech.js';

/** A word of an utterance, and what its segment knows of it. */
export interface PlacedWord extends Match {
  readonly text: string;
  readonly part: UtterancePart;
  readonly timed?: Word;
}

/** A speaker who rests for longer has finished the number. One whom another has spoken over starts afresh sooner. */
const LONGEST_REST_SEC = { alone: 2, spokenOver: 0.7 };

export function followsClosely(before: UtterancePart, after: UtterancePart): boolean {
  const restSec = (after.segment.start ?? 0) - (before.segment.end ?? Infinity);
  return before === after || restSec <= LONGEST_REST_SEC[after.turn - before.turn > 1 ? 'spokenOver' : 'alone'];
}

export const bare = (text: string): string => text.toLowerCase().replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, '');

export const listWords = ({ parts }: Utterance): PlacedWord[] => parts.flatMap(listWordsOfPart);

function listWordsOfPart(part: UtterancePart): PlacedWord[] {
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

export const joinHyphenated = (texts: readonly string[]): string => texts.join(' ').replace(/(?<=\p{L}{2}-) /gu, '');

/** The words' texts, with the pause between two segments written in. */
export const punctuate = (words: readonly PlacedWord[]): string[] =>
  words.map(({ text, part }, place) => {
    const next = words[place + 1]?.part ?? part;
    if (next === part) return text;
    if (!followsClosely(part, next)) return text + BREAK;
    return /[,.!?]$/.test(text) ? text : `${text},`;
  });

export const toMatch = (words: readonly PlacedWord[], { from, to }: WordRange): Match => ({
  start: (words[from] as PlacedWord).start,
  end: (words[to] as PlacedWord).end,
});

export function toRange(words: readonly Match[], { start, end }: Match): WordRange {
  const findWordAt = (place: number): number => words.findLastIndex((word, at) => at === 0 || word.start <= place);
  return { from: findWordAt(start), to: findWordAt(Math.max(start, end - 1)) };
}

export const cut = <Item>(words: readonly Item[], { from, to }: WordRange): Item[] => words.slice(from, to + 1);

export const isRecognised = ({ segment }: UtterancePart): boolean => segment.isRecognised === true;
