import { type DigitRun, listDigits } from './runs.js';

/**
 * Matches, in a run's shape, groups of these sizes with one of `signs` between each two and a break on either side.
 * `lead` is an expression for what comes first.
 */
export function matchGroups(sizes: readonly number[], signs: string, lead = ''): RegExp {
  const groups = sizes.map((size) => `\\d(?:_?\\d){${size - 1}}`).join(`[${signs}]`);
  return new RegExp(`(?<![\\d_'-])${lead}${groups}(?![\\d_'-])`, 'g');
}

/** Whether a run was given as one number, a digit or two at a time or with no pause, and not as a list of numbers. */
export function isOneNumber({ pieces, shape, digits }: DigitRun): boolean {
  const singles = pieces.filter(
    (piece) => /^(\d)\1*$/.test(piece.digits) && (piece.spoken || piece.digits.length === 1),
  );
  return singles.length >= digits.length / 4 || !/[,']/.test(shape);
}

/** A run's digits, also without an "oh" before it or a "one" on either side, as in "... seven one, one moment". */
export function withoutStrays({ shape }: DigitRun): string[] {
  const inner = shape.replace(/^[01][_,.]/, '');
  return [shape, inner].flatMap((one) => [one, one.replace(/[_,.][01]$/, '')]).map(listDigits);
}

const CLOCK_TIME = /(1[0-2]|[1-9])(?:_?([1-5]0|[14]5|00)(?:[_,.]|$)|[,.]|$)/gy;
const FIRST_MORNING_HOUR = 7;
const ROUND_AMOUNTS = /^[1-9][\d']*[05]0(?:-[1-9][\d']*00|(?:,[1-9][\d']*[05]0)+)$/;
const YEARS = /^(?:19|20)_?\d\d(?:[-_,. ](?:19|20)_?\d\d)+$/;

/** Counting to ten, a choice of prices, a span of years, or times on offer. */
export function isEverydayList({ shape, digits }: DigitRun): boolean {
  const counts = /\b10\b/.test(shape.replaceAll('_', ' ')) && /^0?1?2?345678910|^10987654/.test(digits);
  return counts || ROUND_AMOUNTS.test(shape) || YEARS.test(shape) || isTimesOfDay(shape);
}

/** "Nine, nine thirty, two fifteen": nothing but clock times, in the order of a working day. */
function isTimesOfDay(shape: string): boolean {
  const times = [...shape.matchAll(CLOCK_TIME)];
  const minutes = times.map(
    ([, hour, past = 0]) => ((Number(hour) + 12 - FIRST_MORNING_HOUR) % 12) * 60 + Number(past),
  );
  return (
    times.map(([written]) => written).join('') === shape &&
    times.filter(([, , past]) => past).length >= 2 &&
    minutes.every((minute, at) => minute > (minutes[at - 1] ?? -1))
  );
}
