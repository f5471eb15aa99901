import type { IncidentKind } from '@hotato/core';
import { type Expression, sql } from 'kysely';
import { listDistinct, readCoverage } from '../health/coverage.js';
import type { MomentStatus, Origin, Store } from '../store/index.js';
import { type MomentFilter, toCondition } from './filter.js';

type MomentCounts = Readonly<Record<MomentStatus, number>>;

/** Of every status, whichever the filter names. */
export async function countMoments({ db, workspace }: Store, filter: MomentFilter = {}): Promise<MomentCounts> {
  const [table, total] = filter.callId === undefined ? ['momentCounts', sql`total`] : ['moments', sql`1`];
  const countStatus = (status: MomentStatus): Expression<number> =>
    sql`coalesce(sum(case when status = ${sql.lit(status)} then ${total} end), 0)`;
  const { rows } = await sql<MomentCounts>`
    select ${countStatus('open')} as open, ${countStatus('labelled')} as labelled, ${countStatus('dismissed')} as dismissed
    from ${sql.table(table)} where ${toCondition(workspace, filter)}`.execute(db);
  return rows[0] as MomentCounts;
}

export interface FilterChoices {
  readonly agents: readonly string[];
  /** The newest first. */
  readonly releases: readonly string[];
  readonly kinds: readonly IncidentKind[];
  readonly origins: readonly Origin[];
}

/** The agents, releases and origins that some call has, and the kinds of its moments. */
export async function listFilterChoices(store: Store): Promise<FilterChoices> {
  const coverage = await readCoverage(store);
  const kinds = await store.db
    .selectFrom('momentCounts')
    .select('kind')
    .distinct()
    .where('workspace', '=', store.workspace)
    .execute();
  return {
    agents: listDistinct(coverage, 'agent').sort(),
    releases: listDistinct(coverage, 'release'),
    kinds: kinds.map(({ kind }) => kind).sort(),
    origins: [...new Set(coverage.map(({ origin }) => origin))].sort(),
  };
}
