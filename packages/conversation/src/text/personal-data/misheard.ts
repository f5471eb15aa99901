import type { Detector } from '@hotato/schema';
import type { Match } from '../plain-text.js';
import { listPieces, listPlainWords } from './pieces.js';
import { findDigitRuns } from './runs.js';

/** A stretch that may be personal data with a few of its words misheard. */
export interface Remnant extends Match {
  /** One wrong digit hides a card from its checksum, however sure the recogniser was. */
  readonly isFragile: boolean;
}

/** How many of its digits may be left. */
const FEWEST_DIGITS: Readonly<Record<Detector, number>> = { card_luhn: 8, ssn: 5, phone: 5, email: Infinity };
const FEWEST_OF_A_CARD = 12;
const OF_AN_ADDRESS = /@|\b(?:dot|[ge]-? ?mail|hotmail|outlook|yahoo|icloud)\b|\.(?:com|org|net|co)\b/gi;

export function findRemnants(text: string, detectors: readonly Detector[]): Remnant[] {
  const fewest = Math.min(...detectors.map((detector) => FEWEST_DIGITS[detector]));
  const numbers = findDigitRuns(text, listPieces(listPlainWords(text), { joinHundreds: true, joinTens: true }))
    .filter(({ digits }) => digits.length >= fewest)
    .map(({ start, end, digits }) => ({
      start,
      end,
      isFragile: detectors.includes('card_luhn') && digits.length >= FEWEST_OF_A_CARD,
    }));
  const addresses = detectors.includes('email') ? [...text.matchAll(OF_AN_ADDRESS)] : [];
  return [
    ...numbers,
    ...addresses.map(({ 0: { length }, index }) => ({ start: index, end: index + length, isFragile: false })),
  ];
}
