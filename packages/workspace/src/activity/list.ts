import { sql } from 'kysely';
import { fromJson, type LoggedEntry, type Store } from '../store/index.js';

interface ActivityFilter {
  readonly actor?: string;
  readonly action?: string;
  readonly subject?: string;
}

/** An entry of the audit log. The log outlives what it speaks of. */
export interface Activity extends LoggedEntry {
  /** The call that was changed, or whose moment was, if it is still there. */
  readonly callName: string | null;
}

interface ActivityPage {
  readonly changes: readonly Activity[];
  /** The `before` of the next page. */
  readonly next?: number;
}

const PAGE_SIZE = 50;

/** Newest first. */
export async function listActivity(
  { db, workspace }: Store,
  { actor, action, subject }: ActivityFilter,
  before = Number.MAX_SAFE_INTEGER,
): Promise<ActivityPage> {
  // One subject has few entries, so its index is the best. SQLite would take another, if it could.
  const toColumn = (name: string) => (subject === undefined ? sql.ref(name) : sql`${sql.ref(name)} || ''`);
  const page = db
    .selectFrom('auditLog')
    .select(['id', 'at', 'actor', 'action', 'subject', 'detail'])
    .where((row) => row.and({ workspace, subject }))
    .$if(actor !== undefined, (query) => query.where(toColumn('actor'), '=', actor))
    .$if(action !== undefined, (query) => query.where(toColumn('action'), '=', action))
    .where('id', '<', before)
    .orderBy('id', 'desc')
    .limit(PAGE_SIZE + 1);
  const rows = await db
    .selectFrom(page.as('log'))
    .leftJoin('moments', (join) => join.on('moments.workspace', '=', workspace).onRef('moments.id', '=', 'log.subject'))
    .leftJoin('calls', (join) =>
      join
        .on('calls.workspace', '=', workspace)
        .on(({ eb, fn }) => eb('calls.id', '=', fn.coalesce('moments.callId', 'log.subject'))),
    )
    .selectAll('log')
    .select('calls.name as callName')
    .orderBy('log.id', 'desc')
    .execute();
  const changes = rows.slice(0, PAGE_SIZE).map((row) => ({ ...row, detail: fromJson(row.detail) }));
  return { changes, next: rows.length > PAGE_SIZE ? changes.at(-1)?.id : undefined };
}
