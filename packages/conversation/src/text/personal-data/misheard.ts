import type { Detector } from '@hotato/schema';
import { locateMatches, type Match } from '../plain-text.js';
import { listPieces, listPlainWords, USUAL_READING } from './pieces.js';
import { findDigitRuns } from './runs.js';

/** A stretch that may be personal data with a few of its words misheard. */
export interface Remnant extends Match {
  /** Whether it is long enough to be a card. One wrong digit hides a card from its checksum, however sure the recogniser was. */
  readonly isFragile: boolean;
}

/** The fewest digits that may be what is left of each kind, once a recogniser has lost the rest. */
const FEWEST_DIGITS: Readonly<Record<Detector, number>> = { card_luhn: 8, ssn: 5, phone: 5, email: Infinity };
const FEWEST_OF_A_CARD = 12;
const OF_AN_ADDRESS = /@|\b(?:dot|[ge]-? ?mail|hotmail|outlook|yahoo|icloud)\b|\.(?:com|org|net|co)\b/gi;

export function findRemnants(text: string, detectors: readonly Detector[]): Remnant[] {
  const fewest = Math.min(...detectors.map((detector) => FEWEST_DIGITS[detector]));
  const numbers = findDigitRuns(text, listPieces(listPlainWords(text), USUAL_READING))
    .filter(({ digits }) => digits.length >= fewest)
    .map(({ start, end, digits }) => ({
      start,
      end,
      isFragile: detectors.includes('card_luhn') && digits.length >= FEWEST_OF_A_CARD,
    }));
  const addresses = detectors.includes('email') ? locateMatches(text, OF_AN_ADDRESS) : [];
  return [...numbers, ...addresses.map((match) => ({ ...match, isFragile: false }))];
}
