import { renameSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { exists, HotatoError, withFile } from '@hotato/base';
import { sql } from 'kysely';
import { type Store, type StoreSettings, withStore } from '../store/index.js';
import { type Copied, describeCopy } from './copied.js';
import { copyAudio, listAudio, locateStoredAudio } from './copy-audio.js';
import { copyTables, listTables } from './copy-tables.js';
import { withScratch } from './scratch.js';
import { withWholeStore } from './whole-store.js';

/** Copies the whole store as it is at one instant, while others use it. The backup is a SQLite store, in a new folder. */
export async function backUp(settings: StoreSettings, out: string): Promise<Copied> {
  if (exists(out)) throw new HotatoError('file_exists', `${out} exists already. Give each backup a new folder.`);
  return withWholeStore(settings, (store) =>
    withScratch(`${resolve(out)}.unfinished-`, async (draft) => {
      const copied = await withStore({ home: draft, database: null, create: true }, (backup) =>
        fillBackup(store, backup),
      );
      withFile('write', out, () => renameSync(draft, out));
      return copied;
    }),
  );
}

/** Audio is copied before the rows and again after them, so a call that comes or goes meanwhile is whole or absent. */
async function fillBackup(store: Store, backup: Store): Promise<Copied> {
  const early = await listAudio(store);
  await copyAudio(store, backup, early);
  const tables = await listTables(backup);
  await backup.db.transaction().execute((db) => copyTables(store, { ...backup, db }, tables));
  // This leaves the database in one file.
  await sql`pragma journal_mode = delete`.execute(backup.db);

  const named = await listAudio(backup);
  const kept = new Set(named.map((file) => locateStoredAudio(backup, file)));
  for (const path of early.map((file) => locateStoredAudio(backup, file)))
    if (!kept.has(path)) rmSync(path, { force: true });
  return describeCopy(backup, named, await copyAudio(store, backup, named));
}
