import { rmSync } from 'node:fs';
import { exists, HotatoError, withFile } from '@hotato/base';
import { sql } from 'kysely';
import { listAudioHashes } from '../ingest/stored-call.js';
import { sweepIncoming } from '../store/incoming.js';
import { audioFolder, audioPath, type CallRow, change, type Store } from '../store/index.js';
import { inBatches } from '../store/store.js';

type Audible = Pick<CallRow, 'audioHash' | 'agentAudioHash'>;

/** Where a redacted copy grows, before it gets its own name. */
export const growingPath = (store: Store, hash: string): string => `${audioPath(store, hash)}.redacting`;

/** It belongs in the `change` that lets go of the files, so that a kill cannot leave them forgotten on the disk. */
export async function listForErasure({ db, workspace }: Store, hashes: readonly string[]): Promise<void> {
  if (hashes.length > 0)
    await db
      .insertInto('erasures')
      .values(hashes.map((hash) => ({ workspace, hash })))
      .execute();
}

/** Takes the listed files off the disk. Gives the calls that still use one of them, which is then kept. */
export async function eraseListed(store: Store): Promise<string[]> {
  const { db, workspace } = store;
  await sweepIncoming(store);
  const listed = await db
    .selectFrom('erasures')
    .select(['id', 'hash'])
    .where('workspace', '=', workspace)
    .orderBy('id')
    .execute();
  const last = listed.at(-1);
  if (!last) return [];
  const sharers = new Set<string>();
  for (const hashes of inBatches(listed.map(({ hash }) => hash))) {
    for (const id of await change(store, (inner) => removeUnused(inner, hashes))) sharers.add(id);
  }
  if (store.engine === 'sqlite') await scrubSqlite(store);
  // This is not the home that the team shares, so the list is left for a run that has it.
  else if (!exists(audioFolder(store))) return [];
  await change(store, (inner) =>
    inner.db.deleteFrom('erasures').where('workspace', '=', workspace).where('id', '<=', last.id).execute(),
  );
  return [...sharers].sort();
}

async function removeUnused(store: Store, hashes: readonly string[]): Promise<string[]> {
  const findUsers = (column: keyof Audible) =>
    store.db
      .selectFrom('calls')
      .select(['id', 'audioHash', 'agentAudioHash'])
      .where('workspace', '=', store.workspace)
      .where(column, 'in', hashes);
  const users = await findUsers('audioHash').union(findUsers('agentAudioHash')).execute();
  const used = new Set(users.flatMap(listAudioHashes));
  for (const hash of hashes)
    for (const path of [growingPath(store, hash), ...(used.has(hash) ? [] : [audioPath(store, hash)])])
      withFile('write', path, () => rmSync(path, { force: true }));
  return users.map(({ id }) => id);
}

/**
 * `secure_delete` zeroes a row where it lies, but not the copies that SQLite left as it moved rows between pages, nor
 * those in the write-ahead log. So the file is rebuilt, and the log emptied.
 */
async function scrubSqlite({ db, location }: Store): Promise<void> {
  await sql`vacuum`.execute(db);
  const { rows } = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(db);
  if (rows[0]?.busy === 0) return;
  throw new HotatoError(
    'backend_unavailable',
    `The audio is gone, but another program keeps reading ${location}, so the words are still in its log. Close that program, and run this again.`,
  );
}
