import { rounded, type Spread, spreadOf } from '@hotato/base';
import type { Check, Measurement } from '@hotato/results';

export interface Figures {
  readonly counts: Readonly<Record<Check['status'], number>>;
  /** A check with no verdict counts as one that did not pass. */
  readonly passRate: number;
  readonly timeToYield: Spread;
  /** Interruptions that have no time to yield, since the agent talked on. */
  readonly neverStopped: number;
  readonly responseGap: Spread;
  /** Turns that have no response gap, since no answer came. */
  readonly neverAnswered: number;
}

export interface RunFigures extends Figures {
  readonly name: string;
}

export function figuresOf(checks: readonly Check[]): Figures {
  const count = (wanted: Check['status']): number => checks.filter(({ status }) => status === wanted).length;
  const valuesOf = (wanted: Measurement['name'], among: readonly Check[]): (number | null)[] =>
    among.flatMap(({ measurements }) => measurements.filter(({ name }) => name === wanted).map(({ value }) => value));
  // A false stop has a time too, which is no time to yield.
  const stops = valuesOf(
    'time_to_yield',
    checks.filter(({ label }) => label?.expect === 'yield'),
  );
  const gaps = valuesOf('response_gap', checks);
  const [timeToYield, responseGap] = [stops, gaps].map((values) =>
    spreadOf(values.filter((value) => value !== null)),
  ) as [Spread, Spread];
  return {
    counts: { pass: count('pass'), fail: count('fail'), inconclusive: count('inconclusive') },
    passRate: rounded(count('pass') / checks.length),
    timeToYield,
    neverStopped: stops.length - timeToYield.count,
    responseGap,
    neverAnswered: gaps.length - responseGap.count,
  };
}
