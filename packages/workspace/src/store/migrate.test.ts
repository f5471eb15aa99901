import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CamelCasePlugin, Kysely, sql } from 'kysely';
import { expect, test } from 'vitest';
import { readExperiment } from '../experiments/experiment.js';
import { toStoredTrialJson } from '../experiments/json.js';
import { judge, record, timed } from '../testing/checks.js';
import { describeEachDatabase, serveInProcess } from '../testing/index.js';
import { SQLITE_FILE } from './index.js';
import { createPostgresDialect } from './postgres.js';
import { createSqliteDialect } from './sqlite.js';
import { createSchema } from './tables/columns.js';
import { MIGRATIONS } from './tables/index.js';

/** Rows that the store's first version wrote: two releases of one check, and an experiment with a trial. */
const ROWS = JSON.parse(readFileSync(new URL('../testing/first-version.json', import.meta.url), 'utf8'));

async function makeFirstVersion({ engine, settings: { home, database } }) {
  mkdirSync(home);
  const dialect = database ? createPostgresDialect(database) : createSqliteDialect(join(home, SQLITE_FILE));
  const db = new Kysely({ dialect, plugins: [new CamelCasePlugin()] });
  for (const step of MIGRATIONS[0]) await step(createSchema(db, engine));
  await sql`create table hotato_versions (version integer primary key, written_by text not null)`.execute(db);
  await sql`insert into hotato_versions values (1, '0.1.0')`.execute(db);
  // The ids count up from 1 by themselves, as PostgreSQL's sequences must.
  for (const [table, rows] of Object.entries(ROWS))
    await db
      .insertInto(table)
      .values(rows.map(({ id, ...row }) => (typeof id === 'string' ? { id, ...row } : row)))
      .execute();
  await db.destroy();
}

describeEachDatabase('a store of the first version', (database) => {
  test('keeps its verdicts, claims no tier for them, and takes new runs', async () => {
    await makeFirstVersion(database);
    const [store] = await Promise.all([database.open({ create: false }), database.open({ create: false })]);
    const { answer, notes } = await judge(store, 'v2');
    expect([answer, notes.at(-1)]).toEqual([
      'ready',
      expect.stringContaining('Strength of the evidence: 1 of 4 ("asserted")'),
    ]);
    const { trials } = await readExperiment(store, 'step');
    expect(trials.map(toStoredTrialJson)).toMatchObject([{ verdict: 'improved', evidence_tier: null }]);

    const again = timed('cut', 'pass');
    await record(store, 'v3', [{ ...again, key: 'fixture:cut @ after/scenarios, after/audio' }]);
    const kept = await store.db.selectFrom('releaseChecks').select('tier').orderBy('releaseId').execute();
    expect(kept.map(({ tier }) => tier)).toEqual([null, null, 'asserted']);
    // The row has the tier of its latest result, which must not pass for that of an older one.
    expect(await serveInProcess(store).html('/scenarios')).toMatch(/tier: asserted.*no tier recorded/s);
  });
});
