import { isUtf8 } from 'node:buffer';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '@hotato/base';
import { Kysely, sql } from 'kysely';
import { SQLITE_FILE, type Store, withStore } from '../store/index.js';
import { isStoreId } from '../store/names.js';
import { createSqliteDialect } from '../store/sqlite.js';
import { listAudio } from './copy-audio.js';
import type { AnyDatabase } from './copy-tables.js';
import { withWholeStore } from './whole-store.js';

const SHA_256 = /^[\da-f]{64}$/;

/** Whether the database in `folder` can be copied whole. It may be upgraded, so it must be a copy. */
export async function isSound(folder: string): Promise<boolean> {
  const db: AnyDatabase = new Kysely({ dialect: createSqliteDialect(join(folder, SQLITE_FILE)) });
  if (!(await isReadable(db).finally(() => db.destroy()))) return false;
  const wanted = await withStore({ home: join(folder, 'new'), database: null, create: true }, (fresh) =>
    listColumns(fresh.db),
  );
  return withWholeStore(
    { home: folder, database: null },
    async (backup) => isDeepStrictEqual(await listColumns(backup.db), wanted) && (await namesOnlyOwnFiles(backup)),
  );
}

/** The driver ends the whole process on text that is not UTF-8, so all text is first read as bytes. */
async function isReadable(db: AnyDatabase): Promise<boolean> {
  const faults = await sql`
    select 1 from pragma_integrity_check(1) where integrity_check <> 'ok'
    union all select 1 from pragma_foreign_key_check limit 1`.execute(db);
  if (faults.rows.length > 0 || !(await holdsOnlyUtf8(db, 'sqlite_master', ['name', 'sql']))) return false;
  for (const [table, columns] of await listColumns(db)) {
    const names = columns.map(({ name }) => name);
    if (!(await holdsOnlyUtf8(db, table, names))) return false;
  }
  return true;
}

async function holdsOnlyUtf8(db: AnyDatabase, table: string, columns: readonly string[]): Promise<boolean> {
  const cells = columns.map((name) => sql`coalesce(${sql.id(name)}, '')`);
  const row = sql<ArrayBuffer>`cast(${sql.join(cells, sql` || ' ' || `)} || ' ' as blob)`;
  // No column is meant to hold bytes, and the driver could not write them back.
  const types = columns.map((name) => sql`typeof(${sql.id(name)})`);
  const hasBlob = sql<number>`'blob' in (${sql.join(types)})`;
  const rows = db.selectFrom(table).select([row.as('bytes'), hasBlob.as('hasBlob')]);
  let isText = true;
  for await (const each of rows.stream()) isText &&= !each.hasBlob && isUtf8(each.bytes);
  return isText;
}

interface Column {
  readonly owner: string;
  readonly name: string;
}

/** By table. */
async function listColumns(db: AnyDatabase | Store['db']): Promise<Map<string, Column[]>> {
  const { rows } = await sql<Column>`
    select t.name as owner, c.name from sqlite_master t, pragma_table_info(t.name) c
    where t.type = 'table' and t.name not like 'sqlite%' order by 1, 2`.execute(db);
  return groupBy(rows, ({ owner }) => owner);
}

/** These become paths, which must not lead out of the backup or the store. */
const namesOnlyOwnFiles = async (backup: Store): Promise<boolean> =>
  (await listAudio(backup)).every(({ workspace, hash }) => isStoreId(workspace) && SHA_256.test(hash));
