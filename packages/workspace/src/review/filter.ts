import { HotatoError, suggest } from '@hotato/base';
import type { IncidentKind, Severity } from '@hotato/core';
import { type Expression, type SqlBool, sql } from 'kysely';
import { listAgents } from '../ingest/agents.js';
import type { MomentStatus, Origin, Store } from '../store/index.js';

export interface MomentFilter {
  /** The default is `open`. */
  readonly status?: MomentStatus | 'all';
  readonly agent?: string;
  readonly release?: string;
  readonly kind?: IncidentKind;
  readonly severity?: Severity;
  readonly origin?: Origin;
  /** These three are dates in UTC, and the last two are included. */
  readonly day?: string;
  readonly since?: string;
  readonly until?: string;
  readonly callId?: string;
}

const EXACT = ['agent', 'release', 'kind', 'severity', 'origin', 'day', 'callId'] as const;

function matchColumns(workspace: string, filter: MomentFilter): Expression<SqlBool> {
  const { since, until } = filter;
  const conditions = [
    sql`workspace = ${workspace}`,
    ...EXACT.flatMap((column) => (filter[column] === undefined ? [] : sql`${sql.ref(column)} = ${filter[column]}`)),
    ...(since === undefined ? [] : [sql`"day" >= ${since}`]),
    ...(until === undefined ? [] : [sql`"day" <= ${until}`]),
  ];
  return sql<SqlBool>`${sql.join(conditions, sql` and `)}`;
}

/** Of every status. It fits `momentCounts` too, unless a call is named. */
export const toCondition = (workspace: string, filter: MomentFilter): Expression<SqlBool> =>
  sql<SqlBool>`${matchColumns(workspace, filter)} and (is_found = 1 or status <> 'open')`;

/** Refuses an agent or release that the workspace does not know, which would look like one with no faults. */
export async function checkFilter(store: Store, { agent, release, since, until }: MomentFilter): Promise<void> {
  if (since !== undefined && until !== undefined && since > until)
    throw new HotatoError('usage_error', `No day is both since ${since} and until ${until}. Swap the two.`);
  const refuse = (what: string, given: string, known: readonly string[]): never => {
    const hint = suggest(given, known, known.length === 0 ? 'It has none yet.' : undefined);
    throw new HotatoError('usage_error', `The workspace "${store.workspace}" has no ${what} "${given}". ${hint}`);
  };
  const agents = (await listAgents(store)).map(({ id }) => id);
  if (agent !== undefined && !agents.includes(agent)) refuse('agent', agent, agents);
  if (release === undefined || (await hasCalls(store, { release }))) return;
  const known = await store.db
    .selectFrom('calls')
    .select('release')
    .distinct()
    .where('workspace', '=', store.workspace)
    .execute();
  refuse('calls of the release', release, known.flatMap((row) => row.release ?? []).sort());
}

/** Whether any call fits the filter, with moments or without. */
export async function hasCalls({ db, workspace }: Store, filter: MomentFilter): Promise<boolean> {
  const { agent, release, origin, day, since, until } = filter;
  const condition = matchColumns(workspace, { agent, release, origin, day, since, until });
  return (await db.selectFrom('calls').select('id').where(condition).limit(1).execute()).length > 0;
}
