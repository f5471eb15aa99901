import { HotatoError } from '@hotato/base';
import { type SqlBool, sql } from 'kysely';
import { MOMENT_STATUSES, type MomentStatus, type Store } from '../store/index.js';
import { inBatches } from '../store/store.js';
import { BY_DAY } from '../store/tables/moments.js';
import { type MomentFilter, toCondition } from './filter.js';
import { loadMoments, type ReviewMoment } from './moment.js';

interface MomentPage {
  readonly moments: readonly ReviewMoment[];
  /** The `after` of the next page. It stays good whatever is labelled or ingested meanwhile. */
  readonly next: string | null;
}

export const MOST_MOMENTS = 1000;
const FEW = 100;

/** A moment's place in the queue. */
type Place = Pick<ReviewMoment, 'rank' | 'onsetSec' | 'id'>;
const PLACE = ['rank', 'onsetSec', 'id'] as const;

const byPlace = (one: Place, other: Place): number =>
  one.rank - other.rank || one.onsetSec - other.onsetSec || (one.id < other.id ? -1 : Number(one.id > other.id));

const loadPlaces = (store: Store, places: readonly Place[]): Promise<ReviewMoment[]> =>
  loadMoments(
    store,
    places.map(({ id }) => id),
  );

/** Worst first, in the order that `worstIncidentFirst` gives to one call's incidents. */
export async function listMoments(
  store: Store,
  filter: MomentFilter = {},
  { after, limit = 50 }: { readonly after?: string; readonly limit?: number } = {},
): Promise<MomentPage> {
  const size = Math.min(limit, MOST_MOMENTS);
  const from = after === undefined ? undefined : readCursor(after);
  const statuses = filter.status === 'all' ? MOMENT_STATUSES : [filter.status ?? 'open'];
  const few = await (filter.callId === undefined
    ? findRarePlaces(store, filter)
    : findPlacesInCalls(store, [filter.callId], filter));
  const found =
    few?.filter((place) => statuses.includes(place.status) && (!from || byPlace(from, place) < 0)) ??
    (await Promise.all(statuses.map((status) => findPlaces(store, filter, status, from, size + 1)))).flat();
  const places = found.sort(byPlace);
  const last = places[size - 1];
  return {
    moments: await loadPlaces(store, places.slice(0, size)),
    next: last && places.length > size ? toCursor(last) : null,
  };
}

function findPlaces(
  { db, workspace }: Store,
  filter: MomentFilter,
  status: MomentStatus,
  from: Place | undefined,
  limit: number,
): Promise<Place[]> {
  const query = db
    .selectFrom('moments')
    .select(PLACE)
    .where(toCondition(workspace, filter))
    .where('status', '=', status);
  const rest = from
    ? query.where(sql<SqlBool>`(rank, onset_sec, id) > (${from.rank}, ${from.onsetSec}, ${from.id})`)
    : query;
  return rest.orderBy('rank').orderBy('onsetSec').orderBy('id').limit(limit).execute();
}

/** Of every status, and in no order. Undefined if they are many, since a walk of the queue then soon fills a page. */
async function findRarePlaces(
  { db, workspace }: Store,
  filter: MomentFilter,
): Promise<(Place & { status: MomentStatus })[] | undefined> {
  const condition = toCondition(workspace, filter);
  const groups = await db
    .selectFrom('momentCounts')
    .select(['day', 'kind', 'total'])
    .where(condition)
    .limit(FEW + 1)
    .execute();
  if (groups.reduce((sum, { total }) => sum + total, 0) > FEW) return undefined;
  if (groups.length === 0) return [];
  return db
    .selectFrom('moments')
    .select([...PLACE, 'status'])
    .where(toCondition(workspace, { ...filter, since: undefined, until: undefined }))
    .where(BY_DAY)
    .where('day', 'in', [...new Set(groups.map(({ day }) => day))])
    .where('kind', 'in', [...new Set(groups.map(({ kind }) => kind))])
    .execute();
}

/** Of every status, and in no order. Asked for either, SQLite would walk the whole queue to find them. */
const findPlacesInCalls = (
  { db, workspace }: Store,
  callIds: readonly string[],
  filter: MomentFilter = {},
): Promise<(Place & { status: MomentStatus })[]> =>
  db
    .selectFrom('moments')
    .select([...PLACE, 'status'])
    .where(toCondition(workspace, filter))
    .where('callId', 'in', callIds)
    .execute();

/** For listing the moments that follow this one. */
export const toCursor = ({ rank, onsetSec, id }: Place): string =>
  Buffer.from(`${rank} ${onsetSec} ${id}`).toString('base64url');

function readCursor(cursor: string): Place {
  const [, rank, onsetSec, id] = /^(\S+) (\S+) ([\w-]+)$/.exec(Buffer.from(cursor, 'base64url').toString()) ?? [];
  const place = { rank: Number(rank), onsetSec: Number(onsetSec) };
  if (id && Number.isFinite(place.rank + place.onsetSec)) return { ...place, id };
  throw new HotatoError(
    'usage_error',
    'That is no place in the queue. Leave out "after" to start from the worst moment.',
  );
}

/** Whatever their status, in order of time. */
export async function listMomentsOfCall(store: Store, callId: string): Promise<ReviewMoment[]> {
  const places = await findPlacesInCalls(store, [callId]);
  return loadPlaces(
    store,
    places.sort((one, other) => one.onsetSec - other.onsetSec || byPlace(one, other)),
  );
}

/** The worst open moments of some calls, and how many they have in all. */
export async function listWorstOfCalls(
  store: Store,
  callIds: readonly string[],
  limit: number,
): Promise<{ moments: ReviewMoment[]; total: number }> {
  let worst: Place[] = [];
  let total = 0;
  for (const batch of inBatches(callIds)) {
    const rows = await findPlacesInCalls(store, batch);
    const open = rows.filter(({ status }) => status === 'open');
    total += open.length;
    worst = [...worst, ...open].sort(byPlace).slice(0, limit);
  }
  return { moments: await loadPlaces(store, worst), total };
}
