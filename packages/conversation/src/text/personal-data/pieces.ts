import type { Match } from '../plain-text.js';
import { countUp, NUMBER_WORDS, REPEATS } from '../spoken/number-words.js';

/** A set of the words in a list written with spaces. */
export const toWordSet = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

/** The words in such a list, as alternatives for a regular expression. */
export const toAlternatives = (list: string): string => `(?:${[...toWordSet(list)].join('|')})`;

/** Digits that were written as one block, or said as one word or phrase: "4111", "five", "double two", "forty one". */
export interface DigitPiece extends Match {
  readonly digits: string;
  readonly spoken: boolean;
}

/** "Eight hundred five" is 805 or 800 5, and "fifty one" is 51 or 50 1. A reading settles which. */
export interface DigitReading {
  readonly joinHundreds: boolean;
  readonly joinTens: boolean;
}

export const USUAL_READING: DigitReading = { joinHundreds: true, joinTens: true };

export interface PlainWord extends Match {
  readonly text: string;
  /** Only a space or a hyphen parts it from the word before. */
  readonly follows: boolean;
}

const VALUES = new Map([...NUMBER_WORDS, ['oh', 0], ['o', 0]]);
const SOUNDALIKES = new Map(Object.entries({ won: 1, to: 2, too: 2, for: 4, fore: 4, ate: 8 }));
const PLURALS = new Map([
  ...countUp('zeros ones twos threes fours fives sixes sevens eights nines', 0, 1),
  ['zeroes', 0],
]);
const SCALES = [
  ['thousand', 1000],
  ['hundred', 100],
] as const;

/** Numbers whose form shows them to be something else. They are never part of a longer number. */
const FIGURES = [
  /[$€£¥₹] ?\d+(?:,\d{2,3}(?!\d))*(?:\.\d+)?/, // money
  /(?!(?<=\d{3} )\d:\d\d \d{4})(?:[01]?\d|2[0-4]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?(?!\d)/, // a time, but not in 415 5:55 0132
  /(?<!\d[-./])(?:19|20)\d\d[-./][01]?\d[-./][0-3]?\d(?![-./]?\d)/, // a date, year first
  /(?<!\d[-./])[0-3]?\d[-./][0-3]?\d[-./](?:19|20)?\d\d(?![-./]?\d)/, // a date, year last
  /(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6} [0-3]?\d,? (?:19|20)\d\d(?!\d)/, // a date in words
  /(?<!\d[-.]|\+)(?:\d{1,6}\.\d\d?|\d\d?\.\d{5,})(?![-.]?\d)/, // a decimal
  /(?<!\d\.)[1-9]\d{0,2}(?:\.\d{1,3}){3}(?!\.?\d)/, // an IP address
  /\d{1,3}(?:st|nd|rd|th)\b/,
  /one (?:moment|sec|second|more time)\b/,
  /(?:first|next|middle|last|final) (?:two|three|four|[234]) (?:digits|numbers|are|is)\b/,
];
const WORD = new RegExp(`${FIGURES.map((figure) => figure.source).join('|')}|\\d+|[a-zà-ÿ]+(?:['’][a-z]+)?`, 'gi');

export function listPlainWords(text: string): PlainWord[] {
  let previousEnd = 0;
  return Array.from(text.matchAll(WORD), ({ 0: word, index: start }) => {
    const follows = /^[\s-]+$/.test(text.slice(previousEnd, start));
    previousEnd = start + word.length;
    return { text: word.toLowerCase(), start, end: previousEnd, follows };
  });
}

export function listPieces(words: readonly PlainWord[], reading: DigitReading): DigitPiece[] {
  const pieces: DigitPiece[] = [];
  for (let at = 0; at < words.length; at++) {
    const said = readDigits(words, at, reading);
    const [first, last] = [words[at], words[said?.last ?? at]];
    if (!said || !first || !last) continue;
    pieces.push({
      digits: said.digits,
      start: first.start,
      end: last.end,
      spoken: !isWritten(first) || first !== last,
    });
    at = said.last;
  }
  return pieces;
}

const isWritten = (word: PlainWord): boolean => /^\d+$/.test(word.text);

function readDigit(word: PlainWord | undefined): number | undefined {
  const value = word && (/^\d$/.test(word.text) ? Number(word.text) : VALUES.get(word.text));
  return value !== undefined && value < 10 ? value : undefined;
}

/** The digits that begin at a word, and the last word that they take up. */
function readDigits(
  words: readonly PlainWord[],
  at: number,
  reading: DigitReading,
): { digits: string; last: number } | undefined {
  const [word, next] = [words[at], words[at + 1]];
  if (!word) return undefined;
  const plural = next?.follows ? PLURALS.get(next.text) : undefined;
  const count = VALUES.get(word.text) ?? readDigit(word);
  if (plural !== undefined && count) return { digits: String(plural).repeat(count), last: at + 1 };
  if (isWritten(word)) return { digits: word.text, last: at };

  const times = REPEATS.get(word.text);
  if (times && next && next.start - word.end <= '... '.length) {
    // A recogniser writes "double five, oh one" as "double 501".
    const digits = isWritten(next) ? next.text : String(readDigit(next) ?? SOUNDALIKES.get(next.text) ?? '');
    return digits ? { digits: digits.charAt(0).repeat(times - 1) + digits, last: at + 1 } : undefined;
  }
  const soundalike = SOUNDALIKES.get(word.text);
  if (soundalike) return isAmongDigits(words, at) ? { digits: String(soundalike), last: at } : undefined;
  const amount = readAmount(words, at, reading, 0);
  return amount && { digits: String(amount.value), last: amount.last };
}

/** "To" is a digit in "one to three four", but not in "nine to five". */
function isAmongDigits(words: readonly PlainWord[], at: number): boolean {
  const isDigit = (offset: number): boolean => readDigit(words[at + offset]) !== undefined;
  const mayBeDigit = (offset: number): boolean => isDigit(offset) || SOUNDALIKES.has(words[at + offset]?.text ?? '');
  if (isDigit(-1) && isDigit(1)) return mayBeDigit(-2) || mayBeDigit(2);
  return (mayBeDigit(-1) && mayBeDigit(1) && isDigit(-2) && isDigit(2)) || [1, 2, 3].every(isDigit);
}

interface Amount {
  readonly value: number;
  readonly last: number;
}

/** A number said in words, using no scale above `SCALES[scale]`. */
function readAmount(words: readonly PlainWord[], at: number, reading: DigitReading, scale: number): Amount | undefined {
  const following = (place: number): string => (words[place]?.follows ? (words[place]?.text ?? '') : '');
  const [name, size] = SCALES[scale] ?? [];
  if (!size) {
    const value = VALUES.get(words[at]?.text ?? '');
    if (value === undefined) return undefined;
    const units = value >= 20 && reading.joinTens ? (VALUES.get(following(at + 1)) ?? 0) : 0;
    return units > 0 && units < 10 ? { value: value + units, last: at + 1 } : { value, last: at };
  }

  const head = readAmount(words, at, reading, scale + 1);
  if (!head || following(head.last + 1) !== name) return head;
  const round = { value: head.value * size, last: head.last + 1 };
  const and = following(round.last + 1) === 'and';
  const restAt = round.last + (and ? 2 : 1);
  const rest = (and || reading.joinHundreds) && following(restAt) && readAmount(words, restAt, reading, scale + 1);
  const joins = rest && rest.value > 0 && rest.value < size && following(rest.last + 1) !== name;
  return joins ? { value: round.value + rest.value, last: rest.last } : round;
}
