import { SIGNS } from './amounts.js';
import { MONTHS } from './calendar.js';
import { toOrdinal } from './number-words.js';
import { toSpokenTokens } from './tokens.js';

/** Words and signs of which one may be heard for another. */
const CONFUSABLE: readonly (readonly string[])[] = [MONTHS, ['$', '£', '€'], ['am', 'pm'], ['can', "can't"]];

/**
 * What a phrase may be misheard as: with one digit changed, added or lost, with 50 for 15, or with a confusable word.
 * The phrase must have its numbers in digits.
 */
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
  for (const { 0: number, index } of phrase.matchAll(/(?<![.:\d])\d+(?![:\p{L}\d])/gu))
    for (const digit of '0123456789') for (const at of [index, index + number.length]) put(at, 0, digit);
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
