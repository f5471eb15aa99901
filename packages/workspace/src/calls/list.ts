import { sql } from 'kysely';
import type { CallRow, Origin, Store } from '../store/index.js';

export const CALL_SUBSETS = ['critical', 'unscored'] as const;

export interface CallFilter {
  readonly agent?: string;
  readonly release?: string;
  readonly origin?: Origin;
  readonly day?: string;
  /** Days, both included. */
  readonly since?: string;
  readonly until?: string;
  readonly show?: (typeof CALL_SUBSETS)[number];
  /** A part of its file's name, or its id. */
  readonly search?: string;
}

interface CallList {
  readonly calls: readonly CallRow[];
  /** Of all that match, on any page. */
  readonly total: number;
  /** What to give as `after` for the next page. */
  readonly next: string | null;
}

/** Newest first. A cursor holds a call's time and id, so it outlasts that call. */
export async function listCalls(
  store: Store,
  filter: CallFilter,
  { after, limit }: { readonly after?: string; readonly limit: number },
): Promise<CallList> {
  const matching = selectCalls(store, filter);
  const [happenedAt, id = ''] = after?.split('~') ?? [];
  const found = await matching
    .selectAll()
    .$if(after !== undefined, (query) => query.where(sql<boolean>`(happened_at, id) < (${happenedAt}, ${id})`))
    .orderBy('happenedAt', 'desc')
    .orderBy('id', 'desc')
    .limit(limit + 1)
    .execute();
  const { total } = await matching.select(({ fn }) => fn.countAll<number>().as('total')).executeTakeFirstOrThrow();
  const last = found.length > limit ? found[limit - 1] : undefined;
  return { calls: found.slice(0, limit), total, next: last ? `${last.happenedAt}~${last.id}` : null };
}

function selectCalls({ db, workspace }: Store, { day, since, until, show, search, ...named }: CallFilter) {
  let query = db.selectFrom('calls').where('workspace', '=', workspace);
  for (const column of ['agent', 'release', 'origin'] as const)
    if (named[column] !== undefined) query = query.where(column, '=', named[column]);
  // As times, these narrow the index that gives the order. Every time of a day sorts before "T~".
  for (const first of [day, since]) if (first) query = query.where('happenedAt', '>=', first);
  for (const last of [day, until]) if (last) query = query.where('happenedAt', '<', `${last}T~`);
  if (show === 'critical') query = query.where('critical', '>', 0);
  if (show === 'unscored') query = query.where('isScored', '=', 0);
  if (search === undefined) return query;
  // Both databases fold the case of ASCII letters alone.
  const pattern = `%${search.replace(/[A-Z]/g, (letter) => letter.toLowerCase()).replace(/[%_!]/g, '!$&')}%`;
  return query.where(sql<boolean>`(lower(name) like ${pattern} escape '!' or id = ${search})`);
}
