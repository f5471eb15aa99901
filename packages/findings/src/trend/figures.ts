import { rounded, type Spread, spreadOf, type Tally, tally } from '@hotato/base';
import type { Finding } from '../finding.js';
import type { Measurement } from '../measurements.js';

export interface Figures {
  readonly counts: Tally['counts'];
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

export function computeFigures(checks: readonly Finding[]): Figures {
  const { counts } = tally(checks);
  const listValues = (wanted: Measurement['name'], among: readonly Finding[]): (number | null)[] =>
    among.flatMap(({ measurements }) => measurements.filter(({ name }) => name === wanted).map(({ value }) => value));
  // A false stop has a time too, which is no time to yield.
  const stops = listValues(
    'time_to_yield',
    checks.filter(({ terms }) => terms.label?.expect === 'yield' && !terms.isNegated),
  );
  const gaps = listValues('response_gap', checks);
  const [timeToYield, responseGap] = [stops, gaps].map((values) =>
    spreadOf(values.filter((value) => value !== null)),
  ) as [Spread, Spread];
  return {
    counts,
    passRate: rounded(counts.pass / checks.length),
    timeToYield,
    neverStopped: stops.length - timeToYield.count,
    responseGap,
    neverAnswered: gaps.length - responseGap.count,
  };
}
