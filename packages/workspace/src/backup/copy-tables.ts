import { setImmediate } from 'node:timers/promises';
import { type Kysely, sql } from 'kysely';
import type { Store } from '../store/index.js';
import { BATCH_ROWS } from '../store/store.js';

type Row = Record<string, unknown>;
/** Tables are copied under the names that they have in the database, whichever there are. */
export type AnyDatabase = Kysely<Record<string, Row>>;

const untyped = ({ db }: Store): AnyDatabase => db.withoutPlugins() as unknown as AnyDatabase;

/** In the order in which they were made, so that each comes after those that it refers to. */
export async function listTables(sqlite: Store): Promise<string[]> {
  const { rows } = await sql<{ name: string }>`
    select name from sqlite_master
    where type = 'table' and name not like 'sqlite%' and name != 'hotato_versions' order by rowid`.execute(sqlite.db);
  return rows.map(({ name }) => name);
}

export const hasRows = async (store: Store, table: string): Promise<boolean> =>
  (await untyped(store).selectFrom(table).selectAll().limit(1).execute()).length > 0;

/** Gives `to` the rows that `from` had at one instant, in place of its own. Writers to `from` are not held up. */
export async function copyTables(from: Store, to: Store, tables: readonly string[]): Promise<void> {
  const target = untyped(to);
  await untyped(from)
    .connection()
    .execute(async (source) => {
      const isPostgres = from.engine === 'postgres';
      await sql.raw(isPostgres ? 'begin isolation level repeatable read read only' : 'begin').execute(source);
      try {
        for (const table of tables) {
          // Only now, since a trigger on an earlier table may have filled this one.
          await target.deleteFrom(table).execute();
          for await (const rows of (isPostgres ? readByCursor : readByStream)(source, table)) {
            await target.insertInto(table).values(rows).execute();
            // Only between turns of the event loop are SQLite's statements freed, and Ctrl-C heard.
            await setImmediate();
          }
        }
      } finally {
        await sql`rollback`.execute(source);
      }
    });
  if (to.engine === 'postgres') await advanceSequences(target, tables);
}

async function* readByCursor(db: AnyDatabase, table: string): AsyncGenerator<Row[]> {
  await sql`declare copied no scroll cursor for select * from ${sql.table(table)}`.execute(db);
  for (;;) {
    const { rows } = await sql<Row>`fetch ${sql.lit(BATCH_ROWS)} from copied`.execute(db);
    if (rows.length === 0) break;
    yield rows;
  }
  await sql`close copied`.execute(db);
}

async function* readByStream(db: AnyDatabase, table: string): AsyncGenerator<Row[]> {
  const rows: Row[] = [];
  for await (const row of db.selectFrom(table).selectAll().stream())
    if (rows.push(row) === BATCH_ROWS) yield rows.splice(0);
  if (rows.length > 0) yield rows;
}

/** Rows that came with their ids did not count them up, and the next new row would take one of them again. */
async function advanceSequences(db: AnyDatabase, tables: readonly string[]): Promise<void> {
  const { rows } = await sql<{ table: string; column: string }>`
    select table_name as table, column_name as column from information_schema.columns
    where table_schema = current_schema() and column_default like 'nextval%' and table_name = any(${tables})`.execute(
    db,
  );
  for (const { table, column } of rows)
    await sql`select setval(pg_get_serial_sequence(${table}, ${column}), max(${sql.ref(column)})) from ${sql.table(table)}`.execute(
      db,
    );
}
