import { capitalise } from '@hotato/base';
import type { Hearing, Role, Span } from '@hotato/core';
import type { WordRange } from '../../text/index.js';
import { BLANK } from '../speech.js';
import { cut, joinHyphenated, type PlacedWord } from './lines.js';

/** Some recognised words, with the audio against which other readings of them can be weighed. */
export interface AudibleWords extends WordRange {
  /** The log-probability of the words as they were recognised. */
  readonly weight: number;
  /** Its words, with this text in place of some of them. */
  read(range: WordRange, text: string): string;
  weigh(readings: readonly string[]): number[];
}

/** Of a long utterance, only this many words on each side are weighed. */
const CONTEXT_WORDS = 14;

const weights = new WeakMap<Hearing, Map<string, number>>();

/** Undefined where the audio cannot be weighed. */
export function setScene(
  words: readonly PlacedWord[],
  near: WordRange,
  hearing: Hearing | undefined,
): AudibleWords | undefined {
  const bounds = hearing?.weigh && findBounds(words, near);
  if (!bounds) return undefined;
  const texts = words.map(({ text }) => (text === BLANK ? '' : text));
  const role = words[near.from]?.part.segment.role === 'caller' ? 'caller' : 'agent';
  const weigh = (readings: readonly string[]): number[] => weighOnce(hearing, role, bounds, readings);
  const [weight = Number.NaN] = weigh([joinHyphenated(cut(texts, bounds))]);
  const read = ({ from, to }: WordRange, text: string): string => {
    const isFirst = from === bounds.from || /[.!?]$/.test(texts[from - 1] ?? '');
    const ending = /[,.!?]$/.test(text) ? '' : /[,.!?]*$/.exec(texts[to] ?? '')?.[0];
    const put = `${isFirst ? capitalise(text) : text}${ending}`;
    return joinHyphenated([...texts.slice(bounds.from, from), put, ...texts.slice(to + 1, bounds.to + 1)]);
  };
  return Number.isNaN(weight) ? undefined : { from: bounds.from, to: bounds.to, weight, read, weigh };
}

/** The segments that hold the place, or a part of them. */
function findBounds(words: readonly PlacedWord[], near: WordRange): (WordRange & Span) | undefined {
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

/** A check is run again for each way in which its call may have been heard. */
function weighOnce(hearing: Hearing, role: Role, { start, end }: Span, readings: readonly string[]): number[] {
  const known = weights.get(hearing) ?? new Map<string, number>();
  weights.set(hearing, known);
  const toKey = (reading: string): string => `${role} ${start} ${end} ${reading}`;
  const fresh = [...new Set(readings)].filter((reading) => !known.has(toKey(reading)));
  const weighed = fresh.length > 0 ? hearing.weigh?.(role, { start, end }, fresh) : [];
  for (const [at, reading] of fresh.entries()) known.set(toKey(reading), weighed?.[at] ?? Number.NaN);
  return readings.map((reading) => known.get(toKey(reading)) as number);
}
