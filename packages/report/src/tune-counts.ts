import type { Expectation } from '@hotato/core';
import type { Trial, Tuned, TunedSettings } from '@hotato/tune';
import type { Standings } from './html/charts/chart.js';

/** How the fixtures of one label fared with one choice of settings. */
export interface LabelCount {
  readonly name: string;
  readonly total: number;
  /** Seen or inferred. */
  readonly passed: number;
  /** How many of the passes and failures were inferred. */
  readonly inferred: number;
  /** How many are known neither to pass nor to fail. */
  readonly unknown: number;
}

export const LANES: Readonly<Record<Expectation, string>> = { yield: 'Yields', hold: 'Holds', respond: 'Answers' };

export const listTunedExpectations = ({ fixtures }: Tuned): Expectation[] =>
  (Object.keys(LANES) as Expectation[]).filter((expect) => fixtures.some((fixture) => fixture.expect === expect));

/** What a call showed comes before what was inferred, and a failure before a pass. */
export function countStandings({ fixtures }: Tuned, trial: Trial, ...labels: readonly Expectation[]): Standings {
  const counts = { passed: 0, inferredPass: 0, unknown: 0, inferredFail: 0, failed: 0 };
  const lists = [
    ['failed', trial.failures],
    ['unknown', trial.undecided],
    ['passed', trial.passes],
    ['inferredFail', trial.inferred.failures],
    ['inferredPass', trial.inferred.passes],
  ] as const;
  for (const { id } of fixtures.filter(({ expect }) => labels.includes(expect)))
    counts[lists.find(([, ids]) => ids.includes(id))?.[0] ?? 'unknown']++;
  return counts;
}

/** One for each label that some fixture has. */
export const countByLabel = (tuned: Tuned, trial: Trial): LabelCount[] =>
  listTunedExpectations(tuned).map((label) => {
    const { passed, inferredPass, unknown, inferredFail, failed } = countStandings(tuned, trial, label);
    const inferred = inferredPass + inferredFail;
    const total = passed + failed + inferred + unknown;
    return { name: LANES[label].toLowerCase(), total, passed: passed + inferredPass, inferred, unknown };
  });

/** Whether `b` has each of the values of `a`. */
export const isSameChoice = (a: TunedSettings, b: TunedSettings | null): boolean =>
  b !== null && Object.keys(a).every((name) => a[name] === b[name]);
