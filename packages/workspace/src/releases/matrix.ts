import type { Status } from '@hotato/base';
import { type Selectable, sql } from 'kysely';
import type { Store, Tables } from '../store/index.js';
import type { Release } from './find.js';

export const MATRIX_SHOWS = ['failing', 'changed'] as const;

type MatrixCell = Pick<
  Selectable<Tables['releaseChecks']>,
  'releaseId' | 'status' | 'evidence' | 'tier' | 'runs' | 'passes'
>;

export interface MatrixRow {
  readonly checkId: string;
  readonly name: string;
  readonly place: string;
  /** One for each release, and undefined where it did not run. */
  readonly cells: readonly (MatrixCell | undefined)[];
}

interface MatrixQuery {
  /** `failing` is by the first release, and includes what has no verdict there. */
  readonly show?: (typeof MATRIX_SHOWS)[number];
  /** A part of a check's name or file. */
  readonly search?: string;
  readonly offset: number;
  readonly limit: number;
}

const URGENCY: readonly (Status | null)[] = ['fail', 'inconclusive', null, 'pass'];

/** Each check by each of `releases`. What does not pass in the first of them comes first, and then what has changed. */
export async function readMatrix(
  { db, workspace }: Store,
  releases: readonly Release[],
  { show, search = '', offset, limit }: MatrixQuery,
): Promise<{ rows: MatrixRow[]; total: number }> {
  const ids = releases.map(({ id }) => id);
  if (ids.length === 0) return { rows: [], total: 0 };
  const checks = db.selectFrom('releaseChecks').where('workspace', '=', workspace).where('releaseId', 'in', ids);
  const summaries = await checks
    .select(({ fn }) => [
      'checkId',
      fn.min<string>('name').as('name'),
      fn.min<string>('place').as('place'),
      sql<Status | null>`min(case when release_id = ${ids[0]} then status end)`.as('latest'),
      sql<number>`case when min(status) <> max(status) or count(*) < ${ids.length} then 1 else 0 end`.as('isChanged'),
    ])
    .groupBy('checkId')
    .orderBy('name')
    .orderBy('checkId')
    .execute();
  // The two databases differ on the case of letters outside ASCII, so the search is made here.
  const wanted = search.trim().toLowerCase();
  const matching = summaries
    .filter(({ name, place }) => `${name}\n${place}`.toLowerCase().includes(wanted))
    .filter(({ latest }) => show !== 'failing' || latest === 'fail' || latest === 'inconclusive')
    .filter(({ isChanged }) => show !== 'changed' || isChanged)
    .sort((a, b) => URGENCY.indexOf(a.latest) - URGENCY.indexOf(b.latest) || b.isChanged - a.isChanged);
  const page = matching.slice(offset, offset + limit);
  if (page.length === 0) return { rows: [], total: matching.length };

  const found = await checks
    .select(['checkId', 'releaseId', 'status', 'evidence', 'tier', 'runs', 'passes'])
    .where(
      'checkId',
      'in',
      page.map(({ checkId }) => checkId),
    )
    .execute();
  const cells = new Map(found.map((cell) => [`${cell.checkId} ${cell.releaseId}`, cell]));
  return {
    rows: page.map(({ checkId, name, place }) => ({
      checkId,
      name,
      place,
      cells: ids.map((id) => cells.get(`${checkId} ${id}`)),
    })),
    total: matching.length,
  };
}
