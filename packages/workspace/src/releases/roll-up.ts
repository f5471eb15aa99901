import { clipped, oneLine } from '@hotato/base';
import { type Finding, gradeEvidence, TIERS, worstFirst } from '@hotato/findings';
import type { Store } from '../store/index.js';
import { inBatches } from '../store/store.js';
import { listChecks, type ReleaseCheck } from './find.js';
import { toCheckId } from './stored-check.js';

/** Merges a run into its release's checks, inside a `change`. It gives how many of its passes a worse result overrules. */
export async function mergeRun(
  store: Store,
  releaseId: number,
  runId: number,
  findings: readonly Finding[],
): Promise<number> {
  const { db, workspace } = store;
  let overruled = 0;
  for (const batch of inBatches(findings)) {
    const checkIds = batch.map(toCheckId);
    const known = new Map(
      (await listChecks(store, { id: releaseId }, { checkIds })).map((check) => [toCheckId(check.finding), check]),
    );
    const rows = batch.map((finding) => {
      const checkId = toCheckId(finding);
      const { finding: worst, ...counts } = merge(known.get(checkId), finding, runId);
      if (finding.status === 'pass' && worst.status !== 'pass') overruled++;
      const { id, file, variant } = worst.subject;
      return {
        ...{ workspace, releaseId, checkId, ...counts },
        name: oneLine(clipped(id, 500)),
        place: oneLine(clipped([file, variant].filter(Boolean).join(', '), 500)),
        evidence: worst.evidence.kind,
        tier: gradeEvidence(worst).tier,
        status: worst.status,
      };
    });
    await db
      .deleteFrom('releaseChecks')
      .where((row) => row.and({ workspace, releaseId }))
      .where('checkId', 'in', checkIds)
      .execute();
    await db.insertInto('releaseChecks').values(rows).execute();
  }
  return overruled;
}

function merge(earlier: ReleaseCheck | undefined, finding: Finding, runId: number): ReleaseCheck {
  const counts = { runs: (earlier?.runs ?? 0) + 1, passes: (earlier?.passes ?? 0) + Number(finding.status === 'pass') };
  const isWorse =
    !earlier || [earlier.finding, finding].sort(liveFirst).sort(strongestFirst).sort(worstFirst)[0] === finding;
  return isWorse ? { finding, runId, ...counts } : { ...earlier, ...counts };
}

/** A matcher has one key on a recording and on a live call, and of two passes the live one shows more. */
const liveFirst = (one: Finding, other: Finding): number =>
  Number(other.evidence.kind === 'live') - Number(one.evidence.kind === 'live');

const strongestFirst = (one: Finding, other: Finding): number =>
  TIERS.indexOf(gradeEvidence(other).tier) - TIERS.indexOf(gradeEvidence(one).tier);

/** Call it inside any `change` to a release's runs. */
export async function countAgain({ db, workspace }: Store, releaseId: number): Promise<void> {
  const runs = await db
    .selectFrom('runs')
    .select('state')
    .where((row) => row.and({ workspace, releaseId, discardedBy: null }))
    .execute();
  const counts = await db
    .selectFrom('releaseChecks')
    .select(({ fn }) => ['status', fn.countAll<number>().as('count')])
    .where((row) => row.and({ workspace, releaseId }))
    .groupBy('status')
    .execute();
  await db
    .updateTable('releases')
    .set({
      runs: runs.length,
      brokenRuns: runs.filter(({ state }) => state === 'unfinished' || state === 'broken').length,
      ...{ pass: 0, fail: 0, inconclusive: 0 },
      ...Object.fromEntries(counts.map(({ status, count }) => [status, count])),
    })
    .where((row) => row.and({ workspace, id: releaseId }))
    .execute();
}
