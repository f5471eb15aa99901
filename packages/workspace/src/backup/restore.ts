import { chmodSync, copyFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { exists, HotatoError, withFile } from '@hotato/base';
import { audit, SQLITE_FILE, type Store, type StoreSettings } from '../store/index.js';
import { type Copied, describeCopy } from './copied.js';
import { copyAudio, listAudio } from './copy-audio.js';
import { copyTables, hasRows, listTables } from './copy-tables.js';
import { withScratch } from './scratch.js';
import { isSound } from './soundness.js';
import { withWholeStore } from './whole-store.js';

/** Starting a server fills these, and nobody would miss that. */
const FILLED_AT_START = ['workspaces', 'audit_log'];

/** Fills a store that holds nothing yet, on either database. Its rows come all at once, or not at all. */
export async function restore(folder: string, settings: StoreSettings, actor: string): Promise<Copied> {
  if (!exists(join(folder, SQLITE_FILE)))
    throw new HotatoError(
      'file_not_found',
      `${folder} is no backup: it has no ${SQLITE_FILE}. Give a folder that "fleet backup" made.`,
    );
  return withWholeStore({ ...settings, create: true }, (store) =>
    withScratch(join(store.home, 'restoring-'), async (scratch) => {
      copyDatabase(folder, scratch);
      await checkDatabase(folder, scratch);
      return withWholeStore({ home: scratch, database: null }, (backup) =>
        fillStore({ ...backup, home: resolve(folder) }, store, actor),
      );
    }),
  );
}

async function checkDatabase(folder: string, scratch: string): Promise<void> {
  const isWhole = await isSound(scratch).catch((error) => {
    // It is of a later hotato.
    if (error.code === 'invalid_file') throw new HotatoError(error.code, error.message.replace(scratch, folder));
    return false;
  });
  if (!isWhole) throw new HotatoError('invalid_file', `The database in ${folder} is damaged. Use another backup.`);
}

/** Opening a database may write to it, or upgrade it, and a backup is only ever read. */
function copyDatabase(folder: string, scratch: string): void {
  for (const name of [SQLITE_FILE, `${SQLITE_FILE}-wal`].filter((each) => exists(join(folder, each)))) {
    withFile('read', join(folder, name), () => copyFileSync(join(folder, name), join(scratch, name)));
    chmodSync(join(scratch, name), 0o600);
  }
}

async function fillStore(backup: Store, store: Store, actor: string): Promise<Copied> {
  const [tables, named] = [await listTables(backup), await listAudio(backup)];
  await refuseFilled(store, tables);
  const copied = await describeCopy(backup, named, await copyAudio(backup, store, named));
  await store.db.transaction().execute(async (db) => {
    // This waits for any change that is under way, and holds off the next.
    if (store.engine === 'postgres') await db.selectFrom('workspaces').select('id').forUpdate().execute();
    await refuseFilled({ ...store, db }, tables);
    await copyTables(backup, { ...store, db }, tables);
    for (const workspace of copied.workspaces)
      await audit({ ...store, db, workspace }, { actor, action: 'workspace.restore', subject: workspace });
  });
  return copied;
}

async function refuseFilled(store: Store, tables: readonly string[]): Promise<void> {
  for (const table of tables)
    if (!FILLED_AT_START.includes(table) && (await hasRows(store, table)))
      throw new HotatoError(
        'file_exists',
        `The store in ${store.location} is not empty, and a restore overwrites nothing. Give a new folder with --home${store.engine === 'postgres' ? ', and a new database' : ''}.`,
      );
}
