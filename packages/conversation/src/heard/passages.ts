import type { Passage, Segment } from '@hotato/core';
import { countLetters, UNSPOKEN } from './pace.js';

/** Whether a word was heard. */
export type Fate = Omit<Passage, 'text'>;
export type Cause = NonNullable<Passage['cause']>;

export const HEARD: Fate = { heard: 'yes' };
export const unheard = (cause: Cause): Fate => ({ heard: 'no', cause });
export const doubted = (cause: Cause): Fate => ({ heard: 'maybe', cause });

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const WORD = new RegExp(
  String.raw`\s*(?:${UNSPOKEN.source}|[${UNSPACED}]|[^\s${UNSPACED}][^\s<${UNSPACED}]*)\s*`,
  'giu',
);

/** Each word keeps the space after it, so that together they are the text. */
export const splitWords = (text: string): string[] => (text.trim() === '' ? [] : (text.match(WORD) ?? []));

/** The fates of words that were played in order, until the audio ran out between two counts of letters. */
export function playUntil(words: readonly string[], sure: number, possible: number, cause: Cause): Fate[] {
  let letters = 0;
  return words.map((word) => {
    const before = letters;
    letters += countLetters(word);
    if (letters <= sure) return HEARD;
    return before < possible ? doubted(cause) : unheard(cause);
  });
}

/** The line with a fate for each of its words, and without the words that were not heard. */
export function withFates(line: Segment, fates: readonly Fate[]): Segment {
  const passages: Passage[] = [];
  splitWords(line.text).forEach((text, index) => {
    const fate = fates[index] ?? HEARD;
    const last = passages.at(-1);
    if (last?.heard === fate.heard && last.cause === fate.cause && last.soundsLike === fate.soundsLike)
      passages[passages.length - 1] = { ...last, text: last.text + text };
    else passages.push({ text, ...fate });
  });
  return retell({ ...line, passages }, ({ heard, text }) => (heard === 'no' ? '' : text));
}

/** The line with other words for the passages that were not surely heard. */
export function retell(line: Segment, tell: (passage: Passage) => string): Segment {
  if (!line.passages?.some(({ heard }) => heard !== 'yes')) return line;
  const text = line.passages.map((passage) => (passage.heard === 'yes' ? passage.text : tell(passage))).join('');
  return text === line.text ? line : { ...line, text: text.trim(), words: undefined };
}
