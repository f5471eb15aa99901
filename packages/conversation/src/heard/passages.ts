import { isDeepStrictEqual } from 'node:util';
import { rounded, sum } from '@hotato/base';
import { countLetters, type Passage, type Segment, type Span, UNSPOKEN, type Word } from '@hotato/core';

/** The soft edges of speech, which the detector may leave out. */
export const EDGE_SEC = 0.3;

/** Whether a word was heard. */
export type Fate = Omit<Passage, 'text' | 'words'>;
export type PassageCause = NonNullable<Passage['cause']>;

export const HEARD: Fate = { heard: 'yes' };
export const unheard = (cause: PassageCause): Fate => ({ heard: 'no', cause });
export const doubted = (cause: PassageCause): Fate => ({ heard: 'maybe', cause });

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const WORD = new RegExp(
  String.raw`\s*(?:${UNSPOKEN.source}|[${UNSPACED}]|[^\s${UNSPACED}][^\s<${UNSPACED}]*)\s*`,
  'giu',
);

/** Each word keeps the space after it, so that together they are the text. */
export const splitWords = (text: string): string[] => (text.trim() === '' ? [] : (text.match(WORD) ?? []));

/** The fates of words that were played in order, until the audio ran out between two counts of letters. */
export function playUntil(words: readonly string[], sure: number, possible: number, cause: PassageCause): Fate[] {
  let letters = 0;
  return words.map((word) => {
    const before = letters;
    letters += countLetters(word);
    if (letters <= sure) return HEARD;
    return before < possible ? doubted(cause) : unheard(cause);
  });
}

/** Gives each word its share of a stretch. */
export function spreadWords(words: readonly string[], { start, end }: Span): Word[] {
  const secPerLetter = (end - start) / (sum(words.map(countLetters)) || 1);
  let at = start;
  return words.map((word) => {
    const from = at;
    at += secPerLetter * countLetters(word);
    return { text: word.trim(), start: rounded(from), end: rounded(at) };
  });
}

export const asPossible = ({ heard, text }: Passage): string => (heard === 'no' ? '' : text);

/** The line with a fate, and perhaps a time, for each of its words. Its text lacks the words that were not heard. */
export function withFates(line: Segment, fates: readonly Fate[], timed?: readonly Word[]): Segment {
  const words = splitWords(line.text);
  const starts = words.flatMap((_, at) => (at > 0 && isDeepStrictEqual(fates[at], fates[at - 1]) ? [] : at));
  const passages = starts.map((from, index): Passage => {
    const until = starts[index + 1];
    const text = words.slice(from, until).join('');
    return { text, ...(fates[from] ?? HEARD), ...(timed && { words: timed.slice(from, until) }) };
  });
  return rewordPassages({ ...line, passages, ...(timed && { words: timed }) }, asPossible);
}

/** The line with other words for the passages that were not surely heard. */
export function rewordPassages(line: Segment, tell: (passage: Passage) => string): Segment {
  const { passages = [] } = line;
  if (passages.every(({ heard }) => heard === 'yes')) return line;
  const texts = passages.map((passage) => (passage.heard === 'yes' ? passage.text : tell(passage)));
  const words = passages.flatMap(({ text, words: own = [] }, at) => {
    const [first, last] = [own[0], own.at(-1)];
    if (texts[at] === text || !first || !last) return own;
    return spreadWords(splitWords(texts[at] as string), { start: first.start, end: last.end });
  });
  return { ...line, text: texts.join('').trim(), words: words.length > 0 ? words : undefined };
}

/** The whole line, heard or not. */
export const toReported = ({ passages, words, ...line }: Segment): Segment =>
  passages ? { ...line, text: passages.map(({ text }) => text).join('') } : { ...line, ...(words && { words }) };
