import { HotatoError, quoteCommand } from '@hotato/base';
import { audit, change, checkName, type Store } from '../store/index.js';
import { listRuns } from './find.js';
import { countAgain, mergeRun } from './roll-up.js';
import { isCounted } from './runs.js';
import { fromDocument } from './stored-check.js';

interface Discarding {
  readonly runId: number;
  readonly reason: string;
  readonly actor: string;
}

const LONGEST_REASON = 500;

/** Stops counting a run. It is kept, and every comparison of its release says who discarded it and why. */
export async function discardRun(
  outer: Store,
  { runId, ...given }: Discarding,
): Promise<{ agent: string; release: string }> {
  const actor = checkName('a reviewer', given.actor);
  const reason = given.reason.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  if (reason === '' || reason.length > LONGEST_REASON)
    throw new HotatoError('usage_error', `Say why the run should not count, in up to ${LONGEST_REASON} characters.`);
  return change(outer, async (store) => {
    const { db, workspace } = store;
    const run = await db
      .selectFrom('runs')
      .innerJoin('releases', 'releases.id', 'runs.releaseId')
      .select(['releaseId', 'discardedBy', 'agent', 'releases.name as release'])
      .where((row) => row.and({ 'runs.workspace': workspace, 'runs.id': runId }))
      .executeTakeFirst();
    if (!run)
      throw new HotatoError(
        'file_not_found',
        `The workspace "${workspace}" has no run ${runId}. ${quoteCommand('release show RELEASE')} gives the numbers of a release's runs.`,
      );
    const { releaseId, discardedBy, agent, release } = run;
    if (discardedBy !== null)
      throw new HotatoError('usage_error', `${discardedBy} has discarded run ${runId} already.`);
    await db
      .updateTable('runs')
      .set({ discardedBy: actor, discardReason: reason })
      .where((row) => row.and({ workspace, id: runId }))
      .execute();
    await mergeAgain(store, releaseId);
    await audit(store, { actor, action: 'release.discard', subject: release, detail: { agent, run: runId } });
    return { agent, release };
  });
}

async function mergeAgain(store: Store, releaseId: number): Promise<void> {
  const { db, workspace } = store;
  await db
    .deleteFrom('releaseChecks')
    .where((row) => row.and({ workspace, releaseId }))
    .execute();
  for (const { id: runId } of (await listRuns(store, { id: releaseId })).filter(isCounted)) {
    const checks = await db
      .selectFrom('runChecks')
      .select('document')
      .where((row) => row.and({ workspace, runId }))
      .execute();
    await mergeRun(
      store,
      releaseId,
      runId,
      checks.map(({ document }) => fromDocument(document)),
    );
  }
  await countAgain(store, releaseId);
}
