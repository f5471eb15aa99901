import { HotatoError } from '@hotato/base';
import type { Selectable } from 'kysely';
import { MAX_NOTE_LENGTH } from '../server/review/wire.js';
import { audit, now, type Store, type Tables } from '../store/index.js';

type Row = Selectable<Tables['reviews']>;

/** One thing that a reviewer did. A `label` with no decision opened the moment again. */
export interface ReviewEvent extends Pick<Row, 'id' | 'at' | 'reviewer' | 'action' | 'decision' | 'note'> {
  readonly isUndone: boolean;
}

/** Oldest first. */
export async function readHistory({ db, workspace }: Store, momentId: string): Promise<ReviewEvent[]> {
  const rows = await db
    .selectFrom('reviews')
    .select(['id', 'at', 'reviewer', 'action', 'decision', 'note', 'isUndone'])
    .where('workspace', '=', workspace)
    .where('momentId', '=', momentId)
    .orderBy('id')
    .execute();
  return rows.map((row) => ({ ...row, isUndone: row.isUndone === 1 }));
}

/** Adds to a moment's history and to the audit log. A note may quote a caller, so the log does not get it. */
export async function recordReview(
  store: Store,
  momentId: string,
  {
    reviewer,
    action,
    decision = null,
    note = null,
    at = now(),
  }: Pick<Row, 'reviewer' | 'action'> & Partial<Pick<Row, 'decision' | 'note' | 'at'>>,
): Promise<void> {
  await store.db
    .insertInto('reviews')
    .values({ workspace: store.workspace, momentId, at, reviewer, action, decision, note, isUndone: 0 })
    .execute();
  await audit(store, {
    actor: reviewer,
    action: `moment.${action}`,
    subject: momentId,
    detail: action === 'note' ? {} : { decision },
  });
}

export function checkNote(note: string): string {
  const text = note.replace(/\r\n?/g, '\n').replaceAll('\0', '').trim();
  if (text !== '' && text.length <= MAX_NOTE_LENGTH) return text;
  throw new HotatoError('usage_error', `A note must have 1 to ${MAX_NOTE_LENGTH} characters.`);
}

/** The moment that `reviewer` last labelled, if that label still stands. */
export async function findLastLabelled({ db, workspace }: Store, reviewer: string): Promise<string | undefined> {
  const last = await db
    .selectFrom('reviews')
    .select('momentId')
    .where('workspace', '=', workspace)
    .where('reviewer', '=', reviewer)
    .where('action', '=', 'label')
    .where('isUndone', '=', 0)
    .orderBy('id', 'desc')
    .limit(1)
    .executeTakeFirst();
  return last?.momentId;
}
