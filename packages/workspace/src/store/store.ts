import { type Kysely, sql } from 'kysely';
import type { Engine } from './tables/columns.js';
import type { Tables } from './tables/index.js';

/** How long a writer waits for its turn. */
export const PATIENCE_MS = 60_000;

/** One workspace of a database. Every query must name `workspace`. */
export interface Store {
  readonly db: Kysely<Tables>;
  readonly engine: Engine;
  readonly workspace: string;
  /** The absolute path of the folder that holds the audio, and SQLite's file. */
  readonly home: string;
  /** Where the database is, in words that hold no password. */
  readonly location: string;
  /** What a printed command needs to reach this workspace. It is empty, or starts with a space. */
  readonly flags: string;
}

/**
 * Runs `work` in one transaction, or in the one that `store` is already in. A workspace's writers take turns on both
 * databases, so what `work` reads cannot change under it. It must use only the store that it is given, and be quick.
 */
export function change<T>(store: Store, work: (store: Store) => Promise<T>): Promise<T> {
  if (store.db.isTransaction) return work(store);
  return store.db.transaction().execute(async (db) => {
    if (store.engine === 'postgres') {
      await sql`set local lock_timeout = ${sql.lit(PATIENCE_MS)}`.execute(db);
      await db.selectFrom('workspaces').select('id').where('id', '=', store.workspace).forUpdate().execute();
    }
    return work({ ...store, db });
  });
}

/** Both databases limit how many values a statement may hold. With the widest table, this stays far below that. */
export const BATCH_ROWS = 200;

export const inBatches = <T>(items: readonly T[]): T[][] =>
  Array.from({ length: Math.ceil(items.length / BATCH_ROWS) }, (_, at) =>
    items.slice(at * BATCH_ROWS, (at + 1) * BATCH_ROWS),
  );
