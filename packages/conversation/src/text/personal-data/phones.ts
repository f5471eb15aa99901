import type { Match } from '../plain-text.js';
import type { NumberKind } from './cues.js';
import { isOneNumber, matchGroups, withoutStrays } from './groupings.js';
import { type DigitRun, findShape } from './runs.js';

const PRINTED = /(?<![\d-])(?:1-)?\d{3}[- ]\d{3}-\d{4}(?![\d-])/g;
const AREA_CODE = '(?:1[-_ ])?(?=[2-9])';
const READ_OUT = matchGroups([3, 3, 4], '-,. _', AREA_CODE);
const INTERRUPTED = matchGroups([3, 3, 4], '-,. ~');
const AFTER_AREA_CODE = matchGroups([3, 7], '-,. ', AREA_CODE);
const UNBROKEN = matchGroups([10], '', AREA_CODE);
const LOCAL = /^[2-9]\d\d-\d{4}$/;
/** North American, or with the 0 or 00 that most other countries dial first. */
const DIALLED = /^(?:1?[2-9]\d{9}|0[1-9]\d{8,9}|00[1-9]\d{8,12})$/;
const PLUS = /(?:\+|\bplus)[ (]*$/i;

export function findPhones(run: DigitRun, cues: readonly NumberKind[], holdsCard: boolean, text: string): Match[] {
  const { length } = run.digits;
  const plus = PLUS.test(text.slice(Math.max(0, run.start - 8), run.start));
  const international = plus && length >= 8 && !holdsCard && !cues.includes('other') && isOneNumber(run);
  if (international) return [run];
  if (cues.includes('other')) return findShape(run, PRINTED);

  const formed = [PRINTED, READ_OUT, AFTER_AREA_CODE, UNBROKEN].flatMap((form) => findShape(run, form));
  if (formed.length > 0 || holdsCard) return formed;
  return isPhone(run, cues) ? [run] : [];
}

function isPhone(run: DigitRun, cues: readonly NumberKind[]): boolean {
  const { digits, shape } = run;
  if (LOCAL.test(shape)) return true;
  const mayBeAnother = cues.includes('ssn') ? digits.length === 9 : cues.includes('card') && digits.length > 12;
  if (mayBeAnother) return false;
  if (cues.includes('phone')) {
    const isDate = digits.length === 8 && /^[0-3]\d[0-3]\d(?:19|20)\d\d$/.test(digits);
    const isList = !isOneNumber(run) && /\d{5}|'/.test(shape) && !DIALLED.test(digits);
    return !isDate && !isList && !/^\d{3}-\d\d-\d{4}$/.test(shape);
  }
  if (!isOneNumber(run)) return /^0[1-9]/.test(digits) && DIALLED.test(digits);
  const dictated = run.pieces.length >= 8 && digits.length >= 10 && digits.length <= 12;
  return dictated || /^\d{3} \d{3} \d{4}$/.test(shape) || withoutStrays(run).some((one) => DIALLED.test(one));
}

export const findInterruptedPhones = (run: DigitRun): Match[] => findShape(run, INTERRUPTED);
