import { groupBy, tally } from '@hotato/base';
import { broken, describeReason, type Finding } from '../finding.js';
import { type Review, review } from '../review.js';
import { restingOn } from '../tiers/grade.js';
import type { Objection } from './drift.js';
import { isNewFailure } from './pair.js';
import { findRepeats } from './repeats.js';
import type { Tolerance } from './tolerances.js';
import { toChangeFinding } from './verify.js';

/** Holds a run to its baseline. Each finding is the verdict on one check's change, so an old failure passes. */
export function checkBaseline(
  before: readonly Finding[],
  after: readonly Finding[],
  tolerances: readonly Tolerance[],
): Pick<Review, 'findings' | 'drifts'> {
  const { comparison, objections, drifts } = review({ findings: after }, { findings: before }, { tolerances });
  const byPair = groupBy(objections, ({ pair }) => pair);
  const repeats = findRepeats(comparison);
  const findings = comparison.flatMap((pair) => {
    const { before: earlier, after: now, change, doubt, termChanges } = pair;
    const own: Objection[] = byPair.get(pair) ?? [];
    if (!now && own.length === 0) return [];
    // A time that the base lacks, or measured in another way, cannot be said to have held.
    const isOnlyTighter =
      earlier?.status === 'fail' && termChanges[0] && termChanges.every(({ kind }) => kind === 'tightened');
    if (change === 'not_scorable' && now?.status !== 'inconclusive' && !isOnlyTighter)
      own.push({ code: 'incomparable', status: 'inconclusive', text: doubt as string });
    const { status } = tally([isNewFailure(pair) && now ? now : { status: 'pass' }, ...own]);
    const reasons = [...own.map(({ code, text }) => ({ code, text })), ...(now?.reasons ?? [])];
    return toChangeFinding(pair, status, reasons, repeats.has(pair));
  });
  const unmeasured = (byPair.get(undefined) ?? []).map(describeReason).join(' ');
  return {
    drifts,
    findings: unmeasured ? [...findings, restingOn(broken('tolerances', unmeasured), findings)] : findings,
  };
}
