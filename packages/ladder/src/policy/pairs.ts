import { type Finding, hasReason } from '@hotato/findings';
import { asks, findRepeats, type Pair } from '@hotato/findings/compare';

/** A pair with a verdict on both sides, under the same terms, and with a new call on the later one. */
export type JudgedPair = Pair & Required<Pick<Pair, 'before' | 'after'>>;

/** What such a pair has. */
export const ON_BOTH_SIDES = 'a verdict before, and one on a new call after';

export function selectJudged(pairs: readonly Pair[]): JudgedPair[] {
  const repeats = findRepeats(pairs);
  return pairs.filter(
    (pair): pair is JudgedPair => pair.change !== 'unpaired' && pair.change !== 'not_scorable' && !repeats.has(pair),
  );
}

/** Whether it fails because the agent stopped, where it should have talked on. */
export const isFalseYield = (finding: Finding): boolean =>
  finding.status === 'fail' &&
  asks(finding, 'hold') &&
  finding.measurements.some(({ name, value }) => name === 'time_to_yield' && value !== null);

export const isNewFalseYield = ({ change, after }: Pair): boolean =>
  change === 'regressed' && after !== undefined && isFalseYield(after) && !hasReason(after, 'assertion');
