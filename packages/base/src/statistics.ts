/** The value at `rank` (0 to 100), interpolated linearly between ranks; null with no data. */
export function percentile(values: ArrayLike<number>, rank: number): number | null {
  const sorted = Float64Array.from(values).sort();
  return interpolateRank(sorted.length, (index) => sorted[index] as number, rank);
}

/** Gives the value that would stand at an index, were all the values in order. */
type Sorted = (index: number) => number;

function interpolateRank(count: number, valueAt: Sorted, rank: number): number | null {
  if (count === 0) return null;
  const position = ((count - 1) * rank) / 100;
  const below = valueAt(Math.floor(position));
  return below + (valueAt(Math.ceil(position)) - below) * (position % 1);
}

/** Results are given to three decimals, so that 2.3 - 2 compares and prints as 0.3. */
export function rounded(value: number): number {
  return Math.round(value * 1000) / 1000 + 0;
}

/** Null stands for no data. */
export interface Spread {
  readonly count: number;
  readonly p50: number | null;
  readonly p90: number | null;
  readonly p95: number | null;
}

export function spreadOf(values: readonly number[]): Spread {
  const sorted = Float64Array.from(values).sort();
  return measureSpread(sorted.length, (index) => sorted[index] as number);
}

/** For values that are not held one by one, such as those of a histogram. */
export function measureSpread(count: number, valueAt: Sorted): Spread {
  const at = (rank: number): number | null =>
    count > 0 ? rounded(interpolateRank(count, valueAt, rank) as number) : null;
  return { count, p50: at(50), p90: at(90), p95: at(95) };
}

export interface Interval {
  readonly low: number;
  readonly high: number;
}

/** So many of a total, which is above 0. */
export interface Proportion {
  readonly count: number;
  readonly total: number;
}

const Z_95 = 1.959964;

/** The Wilson 95 % interval, for a verdict to rest on. */
export function wilson({ count, total }: Proportion): Interval {
  const share = count / total;
  const weight = Z_95 ** 2 / total;
  const centre = (share + weight / 2) / (1 + weight);
  const reach = Math.sqrt(weight * share * (1 - share) + weight ** 2 / 4) / (1 + weight);
  return { low: centre - reach, high: centre + reach };
}

/** The same, rounded for showing. */
export function estimateShare(proportion: Proportion): Interval {
  const { low, high } = wilson(proportion);
  return { low: rounded(low), high: rounded(high) };
}

/** Newcombe's 95 % interval for how far a share rose between two independent samples. It is not rounded, since verdicts rest on it. */
export function estimateRise(before: Proportion, after: Proportion): Interval {
  const [from, to] = [before.count / before.total, after.count / after.total];
  const [aroundFrom, aroundTo] = [wilson(before), wilson(after)];
  return {
    low: to - from - Math.hypot(to - aroundTo.low, aroundFrom.high - from),
    high: to - from + Math.hypot(aroundTo.high - to, from - aroundFrom.low),
  };
}

/** How often a check passed, over several runs of it. */
export interface Reliability {
  readonly runs: number;
  readonly passes: number;
  /** The share of runs that passed. */
  readonly passAt1: number;
  /** Whether any run passed. */
  readonly passAtK: boolean;
  /** Whether every run passed. */
  readonly passCaretK: boolean;
  /** The Wilson 95 % interval around `passAt1`. */
  readonly interval: { readonly low: number; readonly high: number };
}

export function reliabilityOf(passed: readonly boolean[]): Reliability | null {
  return passed.length === 0 ? null : toReliability({ count: passed.filter(Boolean).length, total: passed.length });
}

export function toReliability({ count: passes, total: runs }: Proportion): Reliability {
  return {
    runs,
    passes,
    passAt1: passes / runs,
    passAtK: passes > 0,
    passCaretK: passes === runs,
    interval: estimateShare({ count: passes, total: runs }),
  };
}

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
