import { type Agent, listAgents } from '../ingest/agents.js';
import { hasUnfinishedRemovals } from '../privacy/finish.js';
import { listHeldCalls, planRetention } from '../privacy/retention.js';
import { countMoments } from '../review/counts.js';
import { type MomentRow, type MomentStatus, ORIGINS, type Origin, type Store } from '../store/index.js';
import { type Coverage, findLastDay, readCoverage } from './coverage.js';

/** Of all time. Deleted calls are counted too. */
interface OriginStatus extends Pick<Coverage, 'calls' | 'scored' | 'critical' | 'deleted'> {
  readonly origin: Origin;
  readonly lastDay: string | null;
  readonly moments: Readonly<Record<MomentStatus, number>>;
}

export interface WorkspaceStatus {
  readonly agents: readonly Agent[];
  readonly origins: readonly OriginStatus[];
  readonly contracts: number;
  readonly held: number;
  /** The calls that retention would delete. */
  readonly due: number;
  readonly hasUnfinishedRemovals: boolean;
}

export async function readWorkspaceStatus(store: Store): Promise<WorkspaceStatus> {
  const coverage = await readCoverage(store);
  const origins: OriginStatus[] = [];
  for (const origin of ORIGINS) {
    const covered = coverage.filter((each) => each.origin === origin);
    const sum = (key: 'calls' | 'scored' | 'critical' | 'deleted'): number =>
      covered.reduce((total, each) => total + each[key], 0);
    origins.push({
      origin,
      calls: sum('calls'),
      scored: sum('scored'),
      critical: sum('critical'),
      deleted: sum('deleted'),
      lastDay: findLastDay(covered) ?? null,
      moments: await countMoments(store, { origin }),
    });
  }
  return {
    agents: await listAgents(store),
    origins,
    contracts: (await listPinned(store)).length,
    held: (await listHeldCalls(store)).length,
    due: (await planRetention(store)).calls.length,
    hasUnfinishedRemovals: await hasUnfinishedRemovals(store),
  };
}

type PinnedMoment = Pick<MomentRow, 'id' | 'callId' | 'agent' | 'kind' | 'decision' | 'contractDecision' | 'contract'>;

/** The moments that have become contracts. */
export const listPinned = ({ db, workspace }: Store, agent?: string): Promise<PinnedMoment[]> =>
  db
    .selectFrom('moments')
    .select(['id', 'callId', 'agent', 'kind', 'decision', 'contractDecision', 'contract'])
    .where((row) => row.and({ workspace, agent }))
    .where('contract', 'is not', null)
    .orderBy('contract')
    .orderBy('id')
    .execute();

export const toStatusJson = ({ agents, origins, contracts, held, due, ...rest }: WorkspaceStatus): object => ({
  agents: agents.map(({ id, stack }) => ({ agent_id: id, stack })),
  origins: Object.fromEntries(
    origins.map(({ origin, lastDay, moments, ...counts }) => [
      origin,
      { ...counts, unscored: counts.calls - counts.scored, last_day: lastDay, moments },
    ]),
  ),
  contracts,
  legal_holds: held,
  due_for_deletion: due,
  unfinished_removal: rest.hasUnfinishedRemovals,
});
