/** The value at `rank` (0 to 100), interpolated linearly between ranks; null with no data. */
export function percentile(values: ArrayLike<number>, rank: number): number | null {
  if (values.length === 0) return null;
  const sorted = Float64Array.from(values).sort();
  const position = ((sorted.length - 1) * rank) / 100;
  const below = sorted[Math.floor(position)] as number;
  const above = sorted[Math.ceil(position)] as number;
  return below + (above - below) * (position % 1);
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
  const at = (rank: number): number | null => (values.length > 0 ? rounded(percentile(values, rank) as number) : null);
  return { count: values.length, p50: at(50), p90: at(90), p95: at(95) };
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

const Z_95 = 1.959964;

export function reliabilityOf(passed: readonly boolean[]): Reliability | null {
  const runs = passed.length;
  if (runs === 0) return null;
  const passes = passed.filter(Boolean).length;
  const share = passes / runs;
  const weight = Z_95 ** 2 / runs;
  const centre = (share + weight / 2) / (1 + weight);
  const reach = Math.sqrt(weight * share * (1 - share) + weight ** 2 / 4) / (1 + weight);
  return {
    runs,
    passes,
    passAt1: share,
    passAtK: passes > 0,
    passCaretK: passes === runs,
    interval: { low: rounded(centre - reach), high: rounded(centre + reach) },
  };
}
