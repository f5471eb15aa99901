import { digitsOf, type Run } from './runs.js';

/** Matches, in a run's shape, groups of these sizes with one of `signs` between each two and a break on either side. */
export function grouped(sizes: readonly number[], signs: string, first = '\\d'): RegExp {
  const groups = sizes.map((size) => `\\d(?:_?\\d){${size - 1}}`).join(`[${signs}]`);
  return new RegExp(`(?<![\\d_'-])(?:1[-_ ])?(?=${first})${groups}(?![\\d_'-])`, 'g');
}

/** Whether a run was given as one number, a digit or two at a time or with no pause, and not as a list of numbers. */
export function isOneNumber({ pieces, shape, digits }: Run): boolean {
  const singles = pieces.filter(
    (piece) => /^(\d)\1*$/.test(piece.digits) && (piece.spoken || piece.digits.length === 1),
  );
  return singles.length >= digits.length / 4 || !/[,.']/.test(shape);
}

/** A run's digits, also without an "oh" before it or a "one" on either side, as in "... seven one, one moment". */
export function withoutStrays({ shape }: Run): string[] {
  const inner = shape.replace(/^[01][_,.]/, '');
  return [shape, inner].flatMap((one) => [one, one.replace(/[_,.][01]$/, '')]).map(digitsOf);
}

const CLOCK_TIME = /^(?:1[0-2]|[1-9])(?:[_ ]?(?:[1-5]0|[14]5|00))?$/;

/** Counting to ten, or offering "nine fifteen, nine thirty, ten fifteen". */
export function isEverydayList({ shape, digits }: Run): boolean {
  if (/(?:^|\D)10(?:\D|$)/.test(shape) && /^0?1?2?345678910|^10987654/.test(digits)) return true;
  const items = shape.replace(/(?<=[1-5]0|[14]5)_/g, ',').split(/[,.]/);
  return items.every((item) => CLOCK_TIME.test(item)) && items.filter((item) => item.length > 2).length >= 2;
}
