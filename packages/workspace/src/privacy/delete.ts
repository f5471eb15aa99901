import { exists } from '@hotato/base';
import { countDeletions, uncountCalls } from '../health/count-calls.js';
import { checkRelease, readCoverage } from '../health/coverage.js';
import { requireAgent } from '../ingest/agents.js';
import { listAudioHashes } from '../ingest/stored-call.js';
import { audioPath, audit, type CallRow, change, now, type Origin, type Store } from '../store/index.js';
import { inBatches } from '../store/store.js';
import { listForErasure } from './erase.js';
import { isHeld, lookUpCall, refuseHeld, refuseUnknownCall, wasDeleted } from './find-calls.js';
import { finishRemovals, listContracts, type Remains } from './finish.js';
import { blankPendingAudio } from './redactions.js';

/** A call must meet all that is given. */
export interface DeletionFilter {
  readonly agent?: string;
  readonly release?: string;
  readonly origin?: Origin;
  /** The first day that is kept. */
  readonly before?: string;
}

type Doomed = Pick<CallRow, 'id' | 'day' | 'audioHash' | 'agentAudioHash'>;

export interface DeletionPlan {
  readonly calls: readonly Doomed[];
  /** The ids of those that would go, but for a legal hold. */
  readonly held: readonly string[];
}

export const selectDoomed = ({ db, workspace }: Store) =>
  db
    .selectFrom('calls')
    .select((row) => ['id', 'day', 'audioHash', 'agentAudioHash', isHeld(row).as('isHeld')])
    .where('workspace', '=', workspace)
    .orderBy('happenedAt')
    .orderBy('id');

export const toPlan = (calls: readonly (Doomed & { readonly isHeld: unknown })[]): DeletionPlan => ({
  calls: calls.filter((call) => !call.isHeld),
  held: calls.filter((call) => call.isHeld).map(({ id }) => id),
});

/** A call that has been deleted already is no error, so that a killed run can be repeated. */
export async function planDeletionById(store: Store, ids: readonly string[]): Promise<DeletionPlan> {
  const calls: Doomed[] = [];
  for (const id of new Set(ids)) {
    const call = await lookUpCall(store, id);
    if (call?.isHeld) throw refuseHeld(store, id);
    if (call) calls.push(call);
    else if (!(await wasDeleted(store, id))) await refuseUnknownCall(store, id);
  }
  return { calls, held: [] };
}

export async function planDeletion(store: Store, { before, ...names }: DeletionFilter): Promise<DeletionPlan> {
  if (names.agent !== undefined) await requireAgent(store, names.agent);
  if (names.release !== undefined) checkRelease(await readCoverage(store), names.release);
  const query = selectDoomed(store).where((row) => row.and(names));
  return toPlan(await (before === undefined ? query : query.where('day', '<', before)).execute());
}

/** The ids of the calls whose audio is not in this home, as when PostgreSQL is reached from another machine. */
export const findMissingAudio = (store: Store, { calls }: DeletionPlan): string[] =>
  calls.filter((call) => listAudioHashes(call).some((hash) => !exists(audioPath(store, hash)))).map(({ id }) => id);

export interface DeletionOrder {
  readonly actor: string;
  readonly cause: 'request' | 'retention';
  /** For calls that were ingested by mistake: they leave the figures, and may be ingested again. */
  readonly forget?: boolean;
  onProgress?(done: number): void;
}

export interface Deletion extends Remains {
  readonly deleted: readonly string[];
  readonly held: readonly string[];
}

export async function deleteCalls(store: Store, plan: DeletionPlan, order: DeletionOrder): Promise<Deletion> {
  // A redaction that was killed may have left a copy, which its call has to own before it goes.
  await blankPendingAudio(store);
  const [deleted, held, contracts]: [string[], string[], string[]] = [[], [...plan.held], []];
  let done = 0;
  // Other writers get their turn between batches.
  for (const ids of inBatches(plan.calls.map(({ id }) => id))) {
    const batch = await change(store, (inner) => deleteBatch(inner, ids, order));
    deleted.push(...batch.deleted);
    held.push(...batch.held);
    contracts.push(...batch.contracts);
    done += ids.length;
    order.onProgress?.(done);
  }
  const { sharedWith } = await finishRemovals(store);
  return { deleted, held, contracts, sharedWith };
}

async function deleteBatch(
  store: Store,
  ids: readonly string[],
  order: DeletionOrder,
): Promise<Omit<Deletion, 'sharedWith'>> {
  const { db, workspace } = store;
  const { actor, cause, forget = false } = order;
  // A hold may have been placed since the plan was made.
  const found = await db
    .selectFrom('calls')
    .selectAll()
    .select((row) => isHeld(row).as('isHeld'))
    .where('workspace', '=', workspace)
    .where('id', 'in', ids)
    .orderBy('id')
    .execute();
  const calls = found.filter((call) => !call.isHeld);
  const [deleted, { held }] = [calls.map(({ id }) => id), toPlan(found)];
  if (calls.length === 0) return { deleted, held, contracts: [] };

  const contracts = await listContracts(store, deleted);
  await db.deleteFrom('calls').where('workspace', '=', workspace).where('id', 'in', deleted).execute();
  await listForErasure(store, calls.flatMap(listAudioHashes));
  await (forget ? uncountCalls : countDeletions)(store, calls);
  if (!forget)
    await db
      .insertInto('deletedRecordings')
      .values(calls.map(({ recordingId }) => ({ workspace, recordingId, deletedAt: now() })))
      .execute();
  for (const subject of deleted)
    await audit(store, { actor, action: 'call.delete', subject, detail: { cause, forget } });
  return { deleted, held, contracts };
}
