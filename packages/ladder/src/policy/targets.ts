import { percentile, rounded, seconds } from '@hotato/base';
import type { Finding, Measurement } from '@hotato/findings';
import { asks } from '@hotato/findings/compare';
import type { PolicyAim } from '@hotato/schema';
import { isFalseYield, type JudgedPair, ON_BOTH_SIDES } from './pairs.js';
import type { Metric } from './policy.js';

export interface Target {
  readonly metric: Metric;
  readonly label: string;
  readonly spec: PolicyAim;
  /** These three are null where it was not measured. */
  readonly before: number | null;
  readonly after: number | null;
  readonly delta: number | null;
  readonly met: boolean;
  readonly detail: string;
}

interface Measure {
  readonly label: string;
  /** The value before and after, or why there is none. */
  take(pairs: readonly JudgedPair[]): readonly [number, number] | string;
  readonly show: (value: number) => string;
}

const count = (pairs: readonly JudgedPair[], counts: (finding: Finding) => boolean): [number, number] => [
  pairs.filter(({ before }) => counts(before)).length,
  pairs.filter(({ after }) => counts(after)).length,
];

/** Over the same checks on both sides. Otherwise a call that stopped yielding would just leave the sample. */
function takeP95(pairs: readonly JudgedPair[], wanted: Measurement['name'], none: string): [number, number] | string {
  const times = pairs
    .filter(({ after }) => !asks(after, 'hold') && !after.terms.isNegated)
    .flatMap(({ movements }) => movements.filter(({ name, was }) => name === wanted && was !== null));
  if (times.length === 0) return none;
  if (times.some(({ value }) => value === null)) return 'the agent no longer stops in every call in which it did';
  const p95 = (side: 'was' | 'value'): number =>
    rounded(
      percentile(
        times.map((time) => time[side] ?? 0),
        95,
      ) as number,
    );
  return [p95('was'), p95('value')];
}

const MEASURES: Readonly<Record<Metric, Measure>> = {
  failed_count: {
    label: 'failing checks',
    take: (pairs) =>
      pairs.length > 0 ? count(pairs, ({ status }) => status === 'fail') : `no check has ${ON_BOTH_SIDES}`,
    show: String,
  },
  false_yield_count: {
    label: 'false stops',
    take: (pairs) =>
      pairs.some(({ after }) => asks(after, 'hold')) ? count(pairs, isFalseYield) : `no hold has ${ON_BOTH_SIDES}`,
    show: String,
  },
  talk_over_sec_p95: {
    label: 'talk-over, p95',
    take: (pairs) => takeP95(pairs, 'talk_over', 'no check has it on both sides'),
    show: seconds,
  },
  seconds_to_yield_p95: {
    label: 'time to yield, p95',
    take: (pairs) => takeP95(pairs, 'time_to_yield', 'in no yield did the agent stop on both sides'),
    show: seconds,
  },
};

type Rule = readonly [wanted: string, isMet: (delta: number) => boolean];

const DIRECTIONS: Readonly<Record<Exclude<PolicyAim, number>, Rule>> = {
  decrease: ['must fall', (delta) => delta < 0],
  increase: ['must rise', (delta) => delta > 0],
  no_worse: ['must not rise', (delta) => delta <= 0],
  no_better: ['must not fall', (delta) => delta >= 0],
  unchanged: ['must stay the same', (delta) => delta === 0],
};

const limitTo = (most: number, show: Measure['show']): Rule => [
  most < 0 ? `must fall by ${show(-most)} or more` : `may rise by ${show(most)}`,
  (delta) => delta <= most,
];

export function checkTarget(metric: Metric, spec: PolicyAim, pairs: readonly JudgedPair[]): Target {
  const { label, take, show } = MEASURES[metric];
  const [wanted, isMet] = typeof spec === 'number' ? limitTo(spec, show) : DIRECTIONS[spec];
  const [values, about] = [take(pairs), { metric, label, spec }];
  if (typeof values === 'string')
    return { ...about, before: null, after: null, delta: null, met: false, detail: `not measured, since ${values}` };
  const [before, after] = values;
  const delta = rounded(after - before);
  return { ...about, before, after, delta, met: isMet(delta), detail: `${show(before)} → ${show(after)} (${wanted})` };
}
