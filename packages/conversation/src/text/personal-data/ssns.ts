import type { Match } from '../plain-text.js';
import type { NumberKind } from './cues.js';
import { isOneNumber, matchGroups } from './groupings.js';
import { type DigitRun, findShape } from './runs.js';

const PRINTED = matchGroups([3, 2, 4], '- ');
const READ_OUT = matchGroups([3, 2, 4], '-,. _');
const INTERRUPTED = matchGroups([3, 2, 4], '-,. ~');
const UNBROKEN = matchGroups([9], '');
const ZIP_CODE = /^\d{5}[-, ]\d{4}$/;

/** Numbers that were never issued count too: test data is full of them. */
export function findSsns(run: DigitRun, cues: readonly NumberKind[], holdsCard: boolean): Match[] {
  if (cues.includes('other')) return findShape(run, PRINTED);
  if (ZIP_CODE.test(run.shape) && !cues.includes('ssn')) return [];
  const readOut = findShape(run, READ_OUT);
  if (readOut.length > 0) return readOut;

  if (cues.includes('ssn')) {
    const mayBeAnother = holdsCard || (cues.includes('phone') && [10, 11].includes(run.digits.length));
    if (run.digits.length === 9 || (run.digits.length > 9 && !mayBeAnother)) return [run];
  }
  return run.digits.length === 9 && isOneNumber(run) ? [run] : findShape(run, UNBROKEN);
}

export const findInterruptedSsns = (run: DigitRun): Match[] => findShape(run, INTERRUPTED);
