import { isDeepStrictEqual } from 'node:util';
import { rounded } from '@hotato/base';
import { asProof, describeReason, type Finding, hasReason, toPlainName } from '../finding.js';
import { type Measurement, measureMiss } from '../measurements.js';
import { findTermChanges, only, type TermChange } from './term-changes.js';

/** Worst first. */
export const CHANGES = [
  'regressed',
  'worse',
  'unchanged',
  'improved',
  'not_scorable',
  'unpaired',
  'fixed',
  'still_pass',
] as const;
export type Change = (typeof CHANGES)[number];

/** One check, before and after a change. It has at least one side. */
export interface Pair {
  readonly before?: Finding;
  readonly after?: Finding;
  readonly change: Change;
  /** Why the two verdicts cannot be compared. */
  readonly doubt?: string;
  readonly termChanges: readonly TermChange[];
  readonly movements: readonly Movement[];
  /** Whether both sides rest on the same evidence, which no change to the agent could have touched. Null is unknown. */
  readonly isSame: boolean | null;
}

/** A time as it is now, with what it was. */
export type Movement = Measurement & {
  readonly was: number | null;
};

/** Two takes of one agent differ by a few frames. */
const NOISE_SEC = 0.05;
/** A rise of more than both is news, even inside the bound. */
const NOTABLE = { seconds: 0.1, share: 0.1 };

export const latestSide = ({ before, after }: Pair): Finding => (after ?? before) as Finding;

export const isRegression = ({ change }: Pair): boolean => change === 'regressed' || change === 'worse';

/** Whether a check has this label, and is not turned round by `.not`. */
export const asks = ({ terms }: Finding, expect: string): boolean => terms.label?.expect === expect && !terms.isNegated;

export function comparePair(before: Finding | undefined, after: Finding | undefined): Pair {
  if (!before || !after) return { before, after, change: 'unpaired', termChanges: [], movements: [], isSame: false };
  const termChanges = findTermChanges(before, after);
  const movements = after.measurements.flatMap((now) => {
    const earlier = before.measurements.find(({ name }) => name === now.name);
    return earlier ? { ...now, was: earlier.value } : [];
  });
  const pair = { before, after, termChanges, movements };
  const doubt = doubtSide('Before', before) ?? doubtSide('After', after) ?? doubtTerms(before, termChanges);
  if (doubt) return { ...pair, change: 'not_scorable', doubt, isSame: false };
  return { ...pair, change: classify(before, after, movements), isSame: isSameEvidence(before, after) };
}

function doubtSide(side: string, finding: Finding): string | undefined {
  const { status, reasons } = asProof(finding);
  return status === 'inconclusive' ? `${side}: ${reasons.map(describeReason).join(' ')}` : undefined;
}

/** No change of terms is a fix. What passed before, and is only asked for more now, can still be said to pass. */
function doubtTerms(before: Finding, changes: readonly TermChange[]): string | undefined {
  const telling = changes.filter(
    ({ kind }) => kind !== 'replaced' && (kind !== 'tightened' || before.status !== 'pass'),
  );
  return telling[0] && `${telling.map(({ text }) => text).join(' ')} Judge both sides by the same terms.`;
}

function classify(before: Finding, after: Finding, movements: readonly Movement[]): Change {
  if (after.status === 'pass') return before.status === 'pass' ? 'still_pass' : 'fixed';
  if (before.status === 'pass') return 'regressed';
  if (hasNewFault(before, after)) return 'worse';
  const gain = (after.reliability?.passAt1 ?? 0) - (before.reliability?.passAt1 ?? 0);
  if (gain !== 0) return gain > 0 ? 'improved' : 'worse';
  const growths = movements.map((now) =>
    rounded(measureMiss(now, after.terms) - measureMiss({ ...now, value: now.was }, after.terms)),
  );
  if (growths.some((growth) => growth > NOISE_SEC)) return 'worse';
  return hasNewFault(after, before) || growths.some((growth) => growth < -NOISE_SEC) ? 'improved' : 'unchanged';
}

function hasNewFault({ faults: old }: Finding, { faults = [] }: Finding): boolean {
  return old !== undefined && only(faults, old).length > 0;
}

function isSameEvidence(before: Finding, after: Finding): boolean | null {
  const [was, is] = [before.evidence, after.evidence];
  if (was.kind === 'live' || is.kind === 'live') return false;
  if (was.sha256 && is.sha256) return was.sha256 === is.sha256;
  const facts = ({ status, measurements }: Finding): unknown => [
    status,
    measurements.filter(({ isAside }) => !isAside),
  ];
  if (!isDeepStrictEqual(facts(before), facts(after))) return false;
  // Two takes are hardly ever alike to the frame, unless there was nothing to time.
  return after.measurements.some(({ value }) => value) || null;
}

/** Whether the base proves this very failure. A check with no verdict may hide any, even if it had none before either. */
export function isOldFailure({ before, after, termChanges }: Pair): boolean {
  const isProven = (finding: Finding): boolean => finding.status === 'fail' && !hasReason(finding, 'untrusted');
  if (!before || !after || !isProven(before) || !isProven(after)) return false;
  const [was, is] = [before.evidence, after.evidence];
  const isSameCheck =
    toPlainName(before.subject.name) === toPlainName(after.subject.name) ||
    (was.sha256 !== undefined && was.sha256 === is.sha256);
  const isAlike = isSameCheck && (was.kind === 'live') === (is.kind === 'live');
  return isAlike && !hasNewFault(before, after) && !termChanges.some(({ kind }) => kind === 'relabelled');
}

/** Whether a failure has got worse, by the terms as they are now. */
export const hasWorsened = ({ before, after, movements }: Pair): boolean =>
  before?.status === 'fail' && after?.status === 'fail' && classify(before, after, movements) === 'worse';

export const isNewFailure = (pair: Pair): boolean => (pair.after?.status ?? 'pass') !== 'pass' && !isOldFailure(pair);

/** Whether the check is gone. A run that broke in the base was no check. */
export const isDropped = ({ before, after }: Pair): boolean => !after && before?.subject.source !== 'runner';

/** By how many seconds a check that passes has got notably slower, or 0. */
export function measureNotableRise({ after, movements }: Pair): number {
  if (after?.status !== 'pass' || after.terms.isNegated) return 0;
  const rises = movements.map(({ was, value, isAside }) => {
    const rise = was === null || value === null || isAside ? 0 : rounded(value - was);
    return rise > Math.max(NOTABLE.seconds, NOTABLE.share * (was ?? 0)) ? rise : 0;
  });
  return Math.max(0, ...rises);
}
