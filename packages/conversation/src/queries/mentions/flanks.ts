import { toSpokenTokens, type WordRange } from '../../text/index.js';
import { BLANK } from '../speech.js';
import { followsClosely, type PlacedWord } from './lines.js';

/** A number of four digits or more that stands beside another is one of its own, and so is one with a unit. */
const PIECE_BEFORE = /(?:^| )\d{1,3}$/;
const PIECE_AFTER = /^\d{1,3}(?: |$)(?!dollars|pounds|euros|percent|oclock)/;
const BEGINS_OPEN = /^[\d.]+(?: |$)/;
/** Whole dollars may be followed by their cents. */
const ENDS_OPEN = /(?:^| )\d+(?: dollars| pounds| euros)?$/;
/** Enough words to hold any piece of a number. */
const REACH = 8;

const toLine = (texts: readonly string[]): string =>
  toSpokenTokens(texts)
    .map(({ text }) => text)
    .join(' ');

/** Whether what is just beside these words may be more of the phrase's number. A recogniser's punctuation does not tell. */
export function isFlanked(words: readonly PlacedWord[], { from, to }: WordRange, phrase: string): boolean {
  const isClose = (earlier?: PlacedWord, later?: PlacedWord): boolean =>
    earlier !== undefined && later !== undefined && followsClosely(earlier.part, later.part);
  const readBetween = (start: number, end: number): string =>
    toLine(words.slice(Math.max(0, start), end).map(({ text }) => text));
  const [own, before, after] = [toLine([phrase]), words[from - 1], words[to + 1]];
  const goesBack = (): boolean => before?.text === BLANK || PIECE_BEFORE.test(readBetween(from - REACH, from));
  const goesOn = (): boolean => after?.text === BLANK || PIECE_AFTER.test(readBetween(to + 1, to + 1 + REACH));
  return (
    (BEGINS_OPEN.test(own) && isClose(before, words[from]) && goesBack()) ||
    (ENDS_OPEN.test(own) && isClose(words[to], after) && goesOn())
  );
}
