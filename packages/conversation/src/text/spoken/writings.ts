import { SIGNS } from './amounts.js';
import { MONTHS } from './calendar.js';
import { findPhrase } from './find-phrase.js';
import { withoutSeams } from './marks.js';
import { toOrdinal } from './number-words.js';
import type { SpokenToken } from './rewrite.js';
import { spellDigits, spellNumber, spellOrdinal } from './spell.js';
import { readUsually, toSpokenTokens } from './tokens.js';

/** A word as it was given, or a number in digits that stands for some of them. */
export interface Piece extends SpokenToken {
  readonly isRewritten: boolean;
}

const SIGN_FOR = new Map(Object.entries(SIGNS).map(([sign, name]) => [name, sign]));

/** The words, with each number as it is usually written: "forty-two dollars" becomes "$42". */
export function rewriteNumbers(words: readonly string[]): Piece[] {
  const tokens = readUsually(words)[1];
  const pieces: Piece[] = [];
  let next = 0;
  const keepUntil = (end: number): void => {
    for (; next < end; next++) pieces.push({ text: words[next] as string, from: next, to: next, isRewritten: false });
  };
  tokens.forEach(({ text, from, to }, place) => {
    const [before, after] = [tokens[place - 1], tokens[place + 1]];
    const sign = SIGN_FOR.get(after?.text ?? '');
    const last = sign && after ? after.to : to;
    // A number that shares its word with something else, as in "AB123" or "3pm", is in digits already.
    if (!/^\d/.test(text) || (before?.to ?? -1) >= from || (!sign && (after?.from ?? Infinity) <= to)) return;
    keepUntil(from);
    const written = `${sign ?? ''}${withoutSeams(text)}${/[,.!?]*$/.exec(words[last] as string)?.[0]}`;
    pieces.push({ text: written, from, to: last, isRewritten: written !== words.slice(from, last + 1).join(' ') });
    next = last + 1;
  });
  keepUntil(words.length);
  return pieces;
}

const MONTH = new RegExp(`\\b(?:${MONTHS.join('|')})\\b`, 'gi');
const DATE = new RegExp(
  `(?:(?:the )?\\b(\\d\\d?)(?:\\p{L}\\p{L})? (?:of )?)?(${MONTH.source})(?: (?:the )?(\\d\\d?)(?:\\p{L}\\p{L})?\\b)?`,
  'giu',
);
const AMOUNT = /(\p{Sc})(\d+)(?:\.(\d\d))?/gu;
const WHOLE_NUMBER = /(?<![\d.:\p{Sc}])\d+(?![\p{L}\d]|[.:]\d)/gu;

export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
const group = (digits: string): string => digits.replace(/\B(?=(?:\d{3})+$)/g, ',');
const spell = (digits: string): string =>
  /^0.|.{13}/.test(digits) ? spellDigits(digits) : spellNumber(Number(digits));
const spellInPairs = (digits: string): string =>
  digits
    .split(/(?=(?:\d\d)+$)/)
    .map(spell)
    .join(' ');
const withoutHyphens = (text: string): string => text.replaceAll('-', ' ');

/** One way to write a phrase whose numbers are in digits. */
export type Style = (phrase: string) => string;

const AS_IT_IS: Style = (phrase) => phrase;

const forNumbers =
  (write: (digits: string) => string): Style =>
  (phrase) =>
    phrase.replace(WHOLE_NUMBER, write);

const forAmounts =
  (writeWhole: (sign: string, digits: string) => string, writeCents: (digits: string) => string): Style =>
  (phrase) =>
    phrase.replace(AMOUNT, (_, sign, whole, cents) => writeWhole(sign, whole) + (cents ? writeCents(cents) : ''));

const forDates =
  (write: (month: string, day: number) => string): Style =>
  (phrase) =>
    phrase.replace(DATE, (date, before, month, after) =>
      Number(before ?? after) > 0 ? write(capitalise(month), Number(before ?? after)) : date,
    );

const nameAfter = (sign: string, words: string): string => `${words} ${SIGNS[sign] ?? sign}`;
const spellAmount = (sign: string, digits: string): string => nameAfter(sign, withoutHyphens(spell(digits)));
const spellCents = (digits: string): string => `${withoutHyphens(spellNumber(Number(digits)))} cents`;

/** How a recogniser may write numbers, amounts and dates. */
const STYLES: readonly Style[] = [
  forAmounts(spellAmount, (cents) => `, ${spellCents(cents)}`),
  forDates((month, day) => `${month} ${spellOrdinal(day)}`),
  forDates((month, day) => `the ${spellOrdinal(day)} of ${month}`),
  forNumbers((digits) => spellDigits(digits).replaceAll(' ', ', ')),
  forAmounts(spellAmount, (cents) => ` and ${spellCents(cents)}`),
  forAmounts(
    (sign, whole) => sign + group(whole),
    (cents) => `.${cents}`,
  ),
  forAmounts(
    (sign, whole) => nameAfter(sign, whole),
    (cents) => ` and ${Number(cents)} cents`,
  ),
  forDates((month, day) => `${month} ${toOrdinal(day)}`),
  forDates((month, day) => `the ${toOrdinal(day)} of ${month}`),
  forNumbers(spellDigits),
  forNumbers((digits) => withoutHyphens(spell(digits))),
  forNumbers((digits) => withoutHyphens(spellInPairs(digits))),
  forNumbers(group),
  forNumbers((digits) => [...digits].join('-')),
  forNumbers((digits) => [...digits].join(', ')),
  forNumbers((digits) => digits.replace(/(?<=^\d{3}|^\d{6})(?=\d{4}$|\d{7}$)/g, '-')),
];

/** The phrase with its numbers in digits. */
export const writeInDigits = (phrase: string): string =>
  rewriteNumbers(phrase.trim().split(/\s+/))
    .map(({ text }) => text)
    .join(' ');

/** The styles that write this phrase in different ways, and keep its meaning. */
export function listStyles(phrase: string): Style[] {
  const plain = writeInDigits(phrase);
  const distinct = new Map([...STYLES.map((style) => [style(plain), style] as const), [plain, AS_IT_IS]]);
  return [...distinct].flatMap(([text, style]) => (style === AS_IT_IS || findPhrase([text], phrase) ? style : []));
}

/** Words and signs of which one may be heard for another. */
const CONFUSABLE: readonly (readonly string[])[] = [MONTHS, ['$', '£', '€'], ['am', 'pm'], ['can', "can't"]];

/** Phrases that differ from one whose numbers are in digits by a digit that is other, added or lost, by 50 for 15, or by such a word. */
export function listNearMisses(phrase: string): string[] {
  const misses = new Set<string>();
  const put = (at: number, length: number, text: string): void => {
    const changed = phrase.slice(0, at) + text + phrase.slice(at + length);
    misses.add(changed.replace(/\d+(?:st|nd|rd|th)/g, (ordinal) => toOrdinal(Number.parseInt(ordinal, 10))));
  };
  for (const { 0: digit, index } of phrase.matchAll(/\d/g)) {
    for (let other = 0; other < 10; other++) put(index, 1, String(other));
    if (/(?<![.\d])\d+$/.test(phrase.slice(0, index + 1))) put(index, 1, digit + digit);
    if (/(?<![.\d])\d\d+$/.test(phrase.slice(0, index + 1))) for (const at of [index - 1, index]) put(at, 1, '');
  }
  for (const { 1: teen, index } of phrase.matchAll(/1(?=([3-9]))/g)) put(index, 2, `${teen}0`);
  for (const { 1: tens, index } of phrase.matchAll(/([3-9])0/g)) put(index, 2, `1${tens}`);
  for (const { 0: name, index } of phrase.matchAll(/[a-z']+|\p{Sc}/giu))
    for (const other of CONFUSABLE.find((names) => names.includes(name.toLowerCase())) ?? [])
      if (other !== name.toLowerCase()) put(index, name.length, other);
  misses.delete(phrase);
  return [...misses];
}

const VALUE_WORDS = new Set([...MONTHS, ...Object.values(SIGNS), 'cents', 'percent', 'oclock', 'am', 'pm']);

/** Whether a phrase is a number, an amount, a date or a time, and nothing else. Its near misses are then all its rivals. */
export function isValue(phrase: string): boolean {
  const texts = toSpokenTokens([phrase]).map(({ text }) => text);
  return texts.some((text) => /^\d/.test(text)) && texts.every((text) => /^\d/.test(text) || VALUE_WORDS.has(text));
}
