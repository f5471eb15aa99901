import type { Match } from '../plain-text.js';
import type { NumberKind } from './cues.js';
import { type DigitRun, listDigits, locateInText } from './runs.js';

/** The first digits and the lengths that the card networks issue. */
const ISSUED = /^(?:(?:4\d|5\d|2[2-7]|35|6\d)\d{14}|3[47]\d{13}|3[0689]\d{12}|(?:4\d|6\d|35)\d{17})$/;
const LENGTHS = [16, 15, 14, 19];
/** A month and year, a security code, or both. */
const EXPIRY_OR_CODE = /^(?:\d{3}|(?:0[1-9]|1[0-2])(?:20)?\d\d(?:\d{3,4})?)$/;

function passesLuhn(digits: string): boolean {
  let sum = 0;
  for (let place = 0; place < digits.length; place++) {
    const value = Number(digits[digits.length - 1 - place]) * (1 + (place % 2));
    sum += value > 9 ? value - 9 : value;
  }
  return sum > 0 && sum % 10 === 0;
}

const isIssued = (digits: string): boolean => ISSUED.test(digits) && passesLuhn(digits);

/** One number in ten passes the Luhn check by chance, so the less that marks a card's edges, the more else must fit. */
export function findCards(run: DigitRun, cues: readonly NumberKind[]): Match[] {
  const { digits, shape } = run;
  const labelled = cues.includes('other');
  const named = cues.includes('card');
  if (digits.length < 13) return [];
  if (isIssued(digits)) return [run];
  const isList = /^\d{1,3}(?:[,']\d{2,3})+$/.test(shape);
  if (isList && !named) return [];
  if (digits.length <= 19 && !labelled && passesLuhn(digits)) return [run];

  return findCardsWithin(run, (start, end) => {
    const [before, after] = [shape[start - 1] ?? '.', shape[end] ?? '.'];
    if (labelled) return /[-,. ]/.test(before) && /\D/.test(after) && isGrouped(shape.slice(start, end));
    if (/\d/.test(before)) return false;
    return /\D/.test(after) || named || EXPIRY_OR_CODE.test(/^\d*/.exec(shape.slice(end, end + 12))?.[0] ?? '');
  });
}

/** Cards read in their printed groups, with other words between the groups. */
export function findInterruptedCards(run: DigitRun): Match[] {
  const { shape } = run;
  return findCardsWithin(run, (start, end) => {
    const card = shape.slice(start, end);
    return card.includes('~') && !/[\d_]/.test(`${shape[start - 1]}${shape[end]}`) && isGrouped(card);
  });
}

function isGrouped(shape: string): boolean {
  return shape.split(/[^\d_]/).every((group) => [4, 5, 6, 8, 12, 15, 16].includes(listDigits(group).length));
}

/** Issued numbers anywhere in a run, where `fits` accepts their place in its shape. */
function findCardsWithin(run: DigitRun, fits: (start: number, end: number) => boolean): Match[] {
  const places = Array.from(run.shape.matchAll(/\d/g), ({ index }) => index);
  const cards: Match[] = [];
  places.forEach((start, first) => {
    if (start < (cards.at(-1)?.end ?? 0)) return;
    for (const length of LENGTHS) {
      const last = places[first + length - 1];
      if (last === undefined || !isIssued(run.digits.slice(first, first + length)) || !fits(start, last + 1)) continue;
      cards.push({ start, end: last + 1 });
      return;
    }
  });
  return locateInText(run, cards);
}
