import { percentile, rounded } from '@hotato/base';

/** How long the first answers of a call took, and the last. */
export interface Slowdown {
  /** The median of the first third of the answers. */
  readonly earlySec: number;
  /** The median of the last third. */
  readonly lateSec: number;
  /** Whether the last are clearly slower, by more than chance would make them. */
  readonly isSlower: boolean;
}

const MIN_ANSWERS = 5;
/** A caller does not notice less. */
const MIN_CHANGE_SEC = 0.3;
/** In standard errors of Kendall's statistic. Answers of one pace pass it in about one call of twenty. */
const MIN_SIGNIFICANCE = 1.645;

/** `calls` holds each call's response gaps in order. Only answers of one call are compared. Null if none has enough. */
export function measureSlowdown(calls: readonly (readonly number[])[]): Slowdown | null {
  const long = calls.filter(({ length }) => length >= MIN_ANSWERS);
  if (long.length === 0) return null;
  const median = (pick: (gaps: readonly number[], third: number) => number[]): number =>
    rounded(
      percentile(
        long.flatMap((gaps) => pick(gaps, Math.round(gaps.length / 3))),
        50,
      ) as number,
    );
  const earlySec = median((gaps, third) => gaps.slice(0, third));
  const lateSec = median((gaps, third) => gaps.slice(-third));
  const rises = long.reduce((sum, gaps) => sum + countRises(gaps), 0);
  const variance = long.reduce((sum, { length: n }) => sum + (n * (n - 1) * (2 * n + 5)) / 18, 0);
  const isSlower = lateSec - earlySec >= MIN_CHANGE_SEC && (rises - 1) / Math.sqrt(variance) >= MIN_SIGNIFICANCE;
  return { earlySec, lateSec, isSlower };
}

/** The pairs of answers whose later is the slower, less those whose later is the quicker. */
function countRises(gaps: readonly number[]): number {
  let rises = 0;
  for (const [at, gap] of gaps.entries())
    for (let before = 0; before < at; before++) rises += Math.sign(gap - (gaps[before] as number));
  return rises;
}
