import { rounded, type Status, seconds, sum } from '@hotato/base';
import type { Reason } from '../finding.js';
import { TIME_NAMES } from '../measurements.js';
import type { Comparison } from './compare.js';
import { hasWorsened, isDropped, type Movement, type Pair } from './pair.js';
import { MEASURES, type Tolerance } from './tolerances.js';

/** A reason why a run does not pass, beyond its own findings. */
export interface Objection extends Reason {
  readonly status: Exclude<Status, 'pass'>;
  readonly pair?: Pair;
}

/** How one measure has moved, over the checks that have it on both sides. */
export interface Drift {
  readonly tolerance: Tolerance;
  readonly pairs: number;
  readonly meanBeforeSec: number | null;
  readonly meanAfterSec: number | null;
  /** Each check is held to the tolerance by itself: in a mean, the quick ones would hide a slow one. */
  readonly objections: readonly Objection[];
}

export function measureDrift(comparison: Comparison, tolerance: Tolerance): Drift {
  const name = MEASURES[tolerance.measure];
  const moved = comparison.flatMap((pair) => {
    // The time of a false stop is no time to yield, and under `.not` a rise may be what is wanted.
    const { label, isNegated } = pair.after?.terms ?? {};
    const was = pair.before?.measurements.find((each) => each.name === name)?.value ?? null;
    if (label?.expect === 'hold' || isNegated || was === null || !pair.after?.measurements[0]) return [];
    const value = pair.after.measurements.find((each) => each.name === name)?.value ?? null;
    return { pair, was, value };
  });
  const timed = moved.filter(({ value }) => value !== null);
  const mean = (side: 'was' | 'value'): number | null =>
    timed.length === 0 ? null : rounded(sum(timed.map((each) => each[side] as number)) / timed.length);
  const objections = moved.flatMap(({ pair, was, value }): Objection[] => {
    const text = describeExcess({ name, was, value }, tolerance);
    return text ? [{ code: 'drifted', status: 'fail', text, pair }] : [];
  });
  const unmeasured: Objection = {
    code: 'incomparable',
    status: 'inconclusive',
    text: `No check has ${tolerance.measure} on both sides.`,
    nextStep: 'Add one that measures it, or take it out of the tolerances.',
  };
  return {
    tolerance,
    pairs: timed.length,
    meanBeforeSec: mean('was'),
    meanAfterSec: mean('value'),
    objections: moved.length === 0 ? [unmeasured] : objections,
  };
}

function describeExcess(
  { name, was, value }: Pick<Movement, 'name' | 'value'> & { readonly was: number },
  { written, share, seconds: extraSec }: Tolerance,
): string | false {
  if (value === null) return `${TIME_NAMES[name]} was ${seconds(was)}, and now there is none to measure.`;
  const allowedSec = rounded(was * (1 + share) + extraSec);
  const rise = `${TIME_NAMES[name]} rose from ${seconds(was)} to ${seconds(value)}`;
  return value > allowedSec && `${rise} (allowed: ${written}, so ${seconds(allowedSec)}).`;
}

/** What tolerances also hold a run to, whichever times they name. */
export function objectToDecline(pair: Pair): Objection[] {
  const objection = (text: string): Objection[] => [{ code: 'drifted', status: 'fail', text, pair }];
  if (isDropped(pair)) return objection('It no longer runs.');
  return hasWorsened(pair) ? objection('It failed in the base, and now fails by more.') : [];
}
