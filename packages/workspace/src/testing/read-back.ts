import type { Call } from '@hotato/core';
import { measureStoredCall, readStoredCall } from '../ingest/stored-call.js';
import { fromJson, type LoggedEntry, type Store } from '../store/index.js';

export const openStoredCall = async (store: Store, id: string): Promise<Call> =>
  measureStoredCall(await readStoredCall(store, id));

/** Newest first. `before` is the id of the last entry of the page before. */
export async function readAuditLog(
  { db, workspace }: Store,
  { subject, before, limit = 100 }: { subject?: string; before?: number; limit?: number } = {},
): Promise<LoggedEntry[]> {
  let query = db
    .selectFrom('auditLog')
    .select(['id', 'at', 'actor', 'action', 'subject', 'detail'])
    .where('workspace', '=', workspace);
  if (subject !== undefined) query = query.where('subject', '=', subject);
  if (before !== undefined) query = query.where('id', '<', before);
  const rows = await query.orderBy('id', 'desc').limit(limit).execute();
  return rows.map((row) => ({ ...row, detail: fromJson(row.detail) }));
}
