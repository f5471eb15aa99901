import type { Count } from '@hotato/schema';
import type { AssertionSource } from './check.js';
import { times } from './wording.js';

export interface Quantity {
  readonly words: string;
  fits(count: number): boolean;
  /** Whether any higher count would fit, or not fit, just as this one does. */
  isSettled(count: number): boolean;
}

export function readQuantity(count: Count, source: AssertionSource): Quantity {
  const { min = 0, max = Infinity } = typeof count === 'number' ? { min: count, max: count } : count;
  if (min > max) throw source.fault(['count'], '"min" is above "max", so no count can fit. Swap them.');
  return {
    words: wordsFor(min, max),
    fits: (seen) => seen >= min && seen <= max,
    isSettled: (seen) => (max === Infinity ? seen >= min : seen > max),
  };
}

function wordsFor(min: number, max: number): string {
  if (min === max) return min === 0 ? 'not at all' : `exactly ${times(min)}`;
  if (max === Infinity) return `at least ${times(min)}`;
  return min === 0 ? `at most ${times(max)}` : `${min} to ${max} times`;
}
