import type { Proportion, Status } from '@hotato/base';

/** A person's label beside the judge's verdict. */
export interface LabelAndVerdict {
  readonly label: Status;
  readonly verdict: Status;
}

/** How a judge did. Any total may be 0. */
export interface CalibrationFigures {
  /** An `inconclusive` label agrees with an inconclusive verdict. */
  readonly agreement: Proportion;
  /** Passes, among the calls that the person did not pass. */
  readonly falsePasses: Proportion;
  /** Passes, among the calls that the person failed. */
  readonly missedFailures: Proportion;
  /** Failures, among the calls that the person passed. */
  readonly falseFailures: Proportion;
  /** Passes, among the calls that the person passed. */
  readonly truePasses: Proportion;
  /** A pass or a failure, among all calls. */
  readonly answerCoverage: Proportion;
  /** Agreement, among the calls that the judge passed or failed. */
  readonly selectiveAccuracy: Proportion;
}

const agrees = ({ label, verdict }: LabelAndVerdict): boolean => label === verdict;
const isFalsePass = ({ label, verdict }: LabelAndVerdict): boolean => verdict === 'pass' && label !== 'pass';
const isAnswered = ({ verdict }: LabelAndVerdict): boolean => verdict !== 'inconclusive';

export function measureFigures(all: readonly LabelAndVerdict[]): CalibrationFigures {
  const share = (among: readonly LabelAndVerdict[], counts: (each: LabelAndVerdict) => boolean): Proportion => ({
    count: among.filter(counts).length,
    total: among.length,
  });
  const good = all.filter(({ label }) => label === 'pass');
  const bad = all.filter(({ label }) => label === 'fail');
  const others = all.filter(({ label }) => label !== 'pass');
  return {
    agreement: share(all, agrees),
    missedFailures: share(bad, isFalsePass),
    falsePasses: share(others, isFalsePass),
    falseFailures: share(good, ({ verdict }) => verdict === 'fail'),
    truePasses: share(good, agrees),
    answerCoverage: share(all, isAnswered),
    selectiveAccuracy: share(all.filter(isAnswered), agrees),
  };
}
