import type { Match } from '../plain-text.js';
import type { CueWord } from './cues.js';
import { grouped, isOneNumber } from './groupings.js';
import { type DigitRun, shaped } from './runs.js';

const PRINTED = grouped([3, 2, 4], '- ');
const READ_OUT = grouped([3, 2, 4], '-,. _');
const INTERRUPTED = grouped([3, 2, 4], '-,. ~');
const UNBROKEN = grouped([9], '');
const ZIP_CODE = /^\d{5}[-, ]\d{4}$/;

/** Numbers that were never issued count too: test data is full of them. */
export function findSsns(run: DigitRun, cues: readonly CueWord[], holdsCard: boolean): Match[] {
  if (cues.includes('other')) return shaped(run, PRINTED);
  if (ZIP_CODE.test(run.shape) && !cues.includes('ssn')) return [];
  const readOut = shaped(run, READ_OUT);
  if (readOut.length > 0) return readOut;

  if (cues.includes('ssn')) {
    const mayBeAnother = holdsCard || (cues.includes('phone') && [10, 11].includes(run.digits.length));
    if (run.digits.length === 9 || (run.digits.length > 9 && !mayBeAnother)) return [run];
  }
  return run.digits.length === 9 && isOneNumber(run) ? [run] : shaped(run, UNBROKEN);
}

export const findInterruptedSsns = (run: DigitRun): Match[] => shaped(run, INTERRUPTED);
