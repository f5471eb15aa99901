import { SERIES_BASE64 } from '../generated/series.js';
import { defineKernel } from './memory.js';

const loadKernel = defineKernel<'medians' | 'raise' | 'extremes' | 'spreads' | 'ringOn'>(SERIES_BASE64);

/** `count` windows of `width` levels, which begin `step` apart. The first begins `lead` before the levels do. */
export interface Windows {
  readonly count: number;
  readonly width: number;
  readonly step: number;
  readonly lead: number;
}

export type Extreme = 'highest' | 'lowest';

export function findMediansOfFive(levels: Float32Array): Float32Array {
  const end = levels.length + Math.floor(levels.length / 5);
  const { floats, medians } = loadKernel(end);
  floats.set(levels);
  medians(0, levels.byteLength, 4 * end);
  return floats.slice(levels.length, end);
}

/** The higher of the two levels in each place that both have. */
export function pickLouder(one: Float32Array, other: Float32Array): Float32Array {
  const end = one.length + Math.min(one.length, other.length);
  const { floats, raise } = loadKernel(one.length + other.length);
  floats.set(one);
  floats.set(other, one.length);
  raise(0, one.byteLength, 4 * end);
  return floats.slice(one.length, end);
}

/** A window that holds no level is infinitely far from the extreme. */
export function findExtremes(
  levels: Float32Array,
  extreme: Extreme,
  { count, width, step, lead }: Windows,
): Float32Array {
  const sign = extreme === 'highest' ? 1 : -1;
  const outAt = Math.max(lead + levels.length, count * step + width);
  const { floats, extremes } = loadKernel(outAt + count);
  floats
    .fill(-sign * Infinity, 0, lead)
    .fill(-sign * Infinity, lead + levels.length, outAt)
    .set(levels, lead);
  extremes(0, 4 * width, 4 * step, sign, 4 * outAt, 4 * (outAt + count));
  return floats.slice(outAt, outAt + count);
}

export const findExtreme = (levels: Float32Array, extreme: Extreme): number =>
  findExtremes(levels, extreme, { count: 1, width: levels.length + 1, step: 0, lead: 0 })[0] as number;

/** The mean and the standard deviation of each window, or Infinity where the levels end inside it. */
export function measureSpreads(
  levels: Float32Array,
  { count, width, step }: Omit<Windows, 'lead'>,
): Readonly<Record<'meanDb' | 'spreadDb', Float32Array>> {
  const whole = Math.max(0, Math.min(count, Math.floor((levels.length - width) / step) + 1));
  const { floats, spreads } = loadKernel(levels.length + 2 * whole);
  floats.set(levels);
  if (whole > 0) spreads(0, 4 * width, 4 * step, levels.byteLength, levels.byteLength + 4 * whole);
  const readRow = (first: number): Float32Array => {
    const row = new Float32Array(count).fill(Infinity, whole);
    row.set(floats.subarray(first, first + whole));
    return row;
  };
  return { meanDb: readRow(levels.length), spreadDb: readRow(levels.length + whole) };
}

/** In place, lets each level ring on, falling by `fallDb` at each step, and adds `gainDb` to all. */
export function addRinging(levels: Float32Array, fallDb: number, gainDb: number): Float32Array {
  const { floats, ringOn } = loadKernel(levels.length);
  floats.set(levels);
  ringOn(fallDb, gainDb, 0, levels.byteLength);
  levels.set(floats.subarray(0, levels.length));
  return levels;
}
