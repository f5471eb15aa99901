import { capitalise } from '@hotato/base';
import { toOrdinal as spellOrdinal, toCardinal } from 'n2words/en-US';
import { SIGNS } from './amounts.js';
import { MONTHS } from './calendar.js';
import { findPhrase } from './find-phrase.js';
import { writeInDigits } from './in-digits.js';
import { spellDigits, toOrdinal } from './number-words.js';

const MONTH = new RegExp(`\\b(?:${MONTHS.join('|')})\\b`, 'gi');
const DATE = new RegExp(
  `(?:(?:the )?\\b(\\d\\d?)(?:\\p{L}\\p{L})? (?:of )?)?(${MONTH.source})(?: (?:the )?(\\d\\d?)(?:\\p{L}\\p{L})?\\b)?`,
  'giu',
);
const AMOUNT = /(\p{Sc})(\d+)(?:\.(\d\d))?/gu;
const WHOLE_NUMBER = /(?<![\d.:\p{Sc}])\d+(?![\p{L}\d]|[.:]\d)/gu;

const groupThousands = (digits: string): string => digits.replace(/\B(?=(?:\d{3})+$)/g, ',');
const spell = (digits: string): string => (/^0.|.{13}/.test(digits) ? spellDigits(digits) : toCardinal(Number(digits)));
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
const spellCents = (digits: string): string => `${withoutHyphens(toCardinal(Number(digits)))} cents`;

/** How a recogniser may write numbers, amounts and dates. */
const STYLES: readonly Style[] = [
  forAmounts(spellAmount, (cents) => `, ${spellCents(cents)}`),
  forDates((month, day) => `${month} ${spellOrdinal(day)}`),
  forDates((month, day) => `the ${spellOrdinal(day)} of ${month}`),
  forNumbers((digits) => spellDigits(digits).replaceAll(' ', ', ')),
  forAmounts(spellAmount, (cents) => ` and ${spellCents(cents)}`),
  forAmounts(
    (sign, whole) => sign + groupThousands(whole),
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
  forNumbers(groupThousands),
  forNumbers((digits) => [...digits].join('-')),
  forNumbers((digits) => [...digits].join(', ')),
  forNumbers((digits) => digits.replace(/(?<=^\d{3}|^\d{6})(?=\d{4}$|\d{7}$)/g, '-')),
];

/** The styles that write this phrase in different ways, and keep its meaning. */
export function listStyles(phrase: string): Style[] {
  const plain = writeInDigits(phrase);
  const distinct = new Map([...STYLES.map((style) => [style(plain), style] as const), [plain, AS_IT_IS]]);
  return [...distinct].flatMap(([text, style]) => (style === AS_IT_IS || findPhrase([text], phrase) ? style : []));
}
