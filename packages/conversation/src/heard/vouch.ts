import type { Hearing, Role, Segment, Transcript } from '@hotato/core';
import { compareWords, type WordLikeness } from './likeness.js';
import { listTimedWords, type TimedToken } from './tokens.js';

/** One channel's recognised speech, and the recogniser's second opinion on it. */
export interface RecognisedSpeech {
  readonly role: Role;
  readonly segments: Transcript;
  readonly hearing?: Hearing;
}

/** A place in the recognised speech: before one word of one segment. */
export interface WordPosition {
  readonly line: number;
  readonly word: number;
}

/** How much less likely than its own reading the recogniser may find the written words, as a natural logarithm. */
const MAX_LOSS: Readonly<Record<Exclude<WordLikeness, 'same'>, number>> = {
  'other-value': 1,
  'other-words': 5,
  alike: 7,
};
const MAX_WEIGHED_SEC = 20;
/** With no second opinion, this many words may have been skipped by the recogniser. */
const MAX_SKIPPED = 2;

export const placeBefore = ({ line, from }: TimedToken): WordPosition => ({ line, word: from });
export const placeAfter = ({ line, to }: TimedToken): WordPosition => ({ line, word: to + 1 });

/** The recognised words before, between and after two places, in the segments that they are in. */
export function splitAt(
  { segments }: RecognisedSpeech,
  from: WordPosition,
  until: WordPosition,
): [string[], string[], string[]] {
  const lines = segments
    .slice(from.line, until.line + 1)
    .map((segment) => listTimedWords(segment).map(({ text }) => text));
  const words = lines.flat();
  const end = words.length - (lines.at(-1)?.length ?? 0) + until.word;
  return [words.slice(0, from.word), words.slice(from.word, end), words.slice(end)];
}

/** Whether the audio between two places may well be the written words, which were not what was recognised. */
export function mayBeMisheard(
  written: readonly string[],
  ear: RecognisedSpeech,
  from: WordPosition,
  until: WordPosition,
): boolean {
  const [before, recognised, after] = splitAt(ear, from, until);
  const likeness = compareWords(written, recognised);
  // A recogniser cannot spell a name, and finds its true spelling unlikely.
  const isName = likeness === 'alike' && before.length > 0 && written.some((word) => /^\p{Lu}\p{Ll}/u.test(word));
  if (likeness === 'same' || isName) return true;
  const [{ start = 0 }, { end = 0 }] = [ear.segments[from.line] as Segment, ear.segments[until.line] as Segment];
  const isSkipped = recognised.length === 0 && written.length <= MAX_SKIPPED && after.length > 0;
  if (!ear.hearing?.weigh || end - start > MAX_WEIGHED_SEC)
    return likeness === 'alike' || (likeness === 'other-words' && isSkipped);
  const read = (words: readonly string[]): string =>
    [...before, ...words.map((word) => word.trim()), ...after].join(' ');
  // Against no words at all, any reading is unlikely, and silence the likeliest.
  if (read(recognised) === '') return false;
  const readings = new Set([written, restyle(written, recognised)].map(read));
  const [own = 0, ...theirs] = ear.hearing.weigh(ear.role, { start, end }, [read(recognised), ...readings]);
  return own - Math.max(...theirs) <= MAX_LOSS[likeness];
}

/** The written words as the recogniser would put them, since it finds other punctuation as unlikely as other words. */
function restyle(written: readonly string[], recognised: readonly string[]): string[] {
  const [text, model] = [written.join('').trim(), recognised.join(' ')];
  const [digits = [], itsDigits = []] = [text, model].map((each) => [...(each.match(/\d/g) ?? [])]);
  const hasOnlyOtherDigits = digits.length === itsDigits.length && !/\p{L}/u.test(text + model);
  if (hasOnlyOtherDigits) return [model.replace(/\d/g, () => digits.shift() as string)];
  const bare = text.replace(/[.,!?]$/, '');
  const first = /^\p{Lu}/u.test(model) ? bare.charAt(0).toUpperCase() : bare.charAt(0);
  return [first + bare.slice(1) + (/[.,!?]$/.exec(model)?.[0] ?? '')];
}
