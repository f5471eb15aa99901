import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fuzz, mutateBytes } from '@hotato/base/testing';
import {
  addAgent,
  audioPath,
  backUp,
  ingestCalls,
  labelMoment,
  listMoments,
  listReleases,
  restore,
  withStore,
} from '@hotato/workspace';
import { addCall, describeEachDatabase } from '@hotato/workspace/testing';
import fc from 'fast-check';
import { sql } from 'kysely';
import Database from 'libsql';
import { expect, test } from 'vitest';
import { listTables } from '../../packages/workspace/src/backup/copy-tables.js';
import { record, timed } from '../../packages/workspace/src/testing/checks.js';
import { deaf } from '../support/calls.js';
import { folderWith, hotato, ROOT } from '../support/index.js';
import { screen } from '../support/screen.js';

const inFolder = (home, workspace = 'acme') => ({ home, workspace, database: null });

/** A call with audio and a label, and two releases, of which one has more rows than are copied at once. */
async function fill(store) {
  const input = join(folderWith({ 'call.wav': deaf }), 'call.wav');
  await addAgent(store, { id: 'support' }, 'dana');
  const [{ call }] = await ingestCalls(store, [{ input, stack: 'generic' }], { agent: 'support', actor: 'dana' });
  const [moment] = (await listMoments(store, {})).moments;
  await labelMoment(store, moment.id, { decision: 'yield', reviewer: 'Zoë', note: 'She said "wait".' });
  await record(
    store,
    'v1',
    Array.from({ length: 250 }, (_, at) => timed(`check-${at}`, 'pass')),
  );
  await record(store, 'v2', [timed('check-0', 'fail')]);
  return call;
}

/** Every row of every table that `sqlite` has, but for the note that a restore leaves. */
async function dump({ db }, sqlite) {
  const tables = {};
  for (const table of await listTables(sqlite)) {
    const { rows } = await sql`select * from ${sql.table(table)}`.execute(db);
    tables[table] = rows
      .filter(({ action }) => action !== 'workspace.restore')
      .map((row) => JSON.stringify(row))
      .sort();
  }
  return tables;
}

describeEachDatabase('a backup', (database) => {
  test('holds every workspace, and comes back on SQLite', async () => {
    const [store, cwd] = [await database.open({ workspace: 'acme' }), folderWith()];
    const call = await fill(store);
    await record(await database.open({ workspace: 'other' }), 'v9', [timed('a', 'pass')]);
    const saved = await hotato('fleet backup monday', cwd, database.env);
    expect(saved.stdout).toContain('Saved 2 workspaces, with 1 call and 1 audio file, in monday');
    expect(statSync(join(cwd, 'monday')).mode & 0o077).toBe(0);
    expect(readdirSync(join(cwd, 'monday'))).toEqual(['audio', 'workspace.sqlite']);
    expect((await hotato('fleet backup monday', cwd, database.env)).stderr).toContain('exists already');

    expect(await hotato('fleet restore monday --home new', cwd)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('To see it, run: hotato serve --home new -w acme'),
    });
    await withStore(inFolder(join(cwd, 'new')), async (restored) => {
      expect(await dump(restored, restored)).toEqual(await dump(store, restored));
      expect(readFileSync(audioPath(restored, call.audioHash)).equals(deaf)).toBe(true);
    });
    expect(readdirSync(cwd)).toEqual(['monday', 'new']);
  });

  test('comes back with its labels, audio and releases, takes new work, and overwrites nothing', async () => {
    const cwd = folderWith();
    const call = await withStore({ ...inFolder(join(cwd, 'old')), create: true }, fill);
    await hotato('fleet backup monday --home old', cwd);
    // As a server leaves it that was started on a new volume.
    await database.open();
    expect(await hotato('fleet restore monday', cwd, database.env)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('Restored 1 workspace, with 1 call and 1 audio file'),
    });

    const store = await database.open({ workspace: 'acme', create: false });
    await withStore(inFolder(join(cwd, 'old')), async (old) =>
      expect(await dump(store, old)).toEqual(await dump(old, old)),
    );
    const { moments } = await listMoments(store, { status: 'labelled' });
    expect(moments).toMatchObject([{ decision: 'yield', reviewer: 'Zoë', note: 'She said "wait".' }]);
    expect(readFileSync(audioPath(store, call.audioHash)).equals(deaf)).toBe(true);

    await labelMoment(store, moments[0].id, { decision: 'bad_input', reviewer: 'Zoë' });
    await record(store, 'v3', [timed('check-0', 'pass')]);
    expect(await hotato('fleet restore monday', cwd, database.env)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('is not empty'),
    });
    expect((await listReleases(store)).map(({ name }) => name)).toEqual(['v3', 'v2', 'v1']);
  });

  test('is of one instant, while calls keep coming', async () => {
    const [store, out] = [await database.open({ workspace: 'acme' }), join(folderWith(), 'monday')];
    const add = () => addCall(store, { incidents: [{ at: 1 }, { at: 5 }] });
    await add();
    let isDone = false;
    const saving = backUp(database.settings, out).finally(() => (isDone = true));
    while (!isDone) await add().then(() => new Promise(setImmediate));
    const { calls } = await saving;
    const tables = await withStore(inFolder(out), (backup) => dump(backup, backup));
    const ingests = tables.audit_log.filter((row) => row.includes('call.ingest'));
    expect([tables.call_details.length, tables.moments.length, ingests.length]).toEqual([calls, 2 * calls, calls]);
  });
});

test('audio that is damaged or missing is named, and the rest is kept', async () => {
  const cwd = folderWith();
  const path = await withStore({ ...inFolder(join(cwd, 'old')), create: true }, async (store) =>
    audioPath(store, (await fill(store)).audioHash),
  );
  writeFileSync(path, 'rot');
  expect(screen(await hotato('fleet backup monday --home old', cwd)).replace(path, '<file>')).toMatchInlineSnapshot(`
    "Saved 1 workspace, with 1 call and 0 audio files, in monday

    Left out 1 audio file, missing or damaged. To put one back, delete it from the store if it is there, and ingest its recording again.
      <file>

    It holds callers' voices, and no token. To bring it back as a new store, run: hotato fleet restore monday --home restored
    [exit 1]"
  `);
  rmSync(path);
  expect((await hotato('fleet backup tuesday --home old', cwd)).status).toBe(1);
  expect(await hotato('fleet restore tuesday --home new', cwd)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('with 1 call and 0 audio files'),
  });
});

test('a folder that is no backup, or a damaged one, is refused', async () => {
  const cwd = folderWith({ 'broken/workspace.sqlite': 'This is no database, whatever its name says.' });
  mkdirSync(join(cwd, 'empty'));
  expect(screen(await hotato('fleet restore empty --home new', cwd))).toMatchInlineSnapshot(`
    "[stderr] hotato: empty is no backup: it has no workspace.sqlite. Give a folder that "fleet backup" made.
    [exit 2]"
  `);
  expect(existsSync(join(cwd, 'new'))).toBe(false);
  expect(screen(await hotato('fleet restore broken --home new', cwd))).toMatchInlineSnapshot(`
    "[stderr] hotato: The database in broken is damaged. Use another backup.
    [exit 2]"
  `);
  expect(screen(await hotato('fleet backup monday -w acme', cwd))).toMatchInlineSnapshot(`
    "[stderr] hotato: A backup holds every workspace of the store. Leave out -w.
    [exit 2]"
  `);
});

const STORED = join(ROOT, 'test/stored/backup');

/** Restores a copy of the stored backup, once `damage` has been done to its database. */
async function restoreDamaged(damage) {
  const folder = folderWith();
  cpSync(STORED, join(folder, 'backup'), { recursive: true });
  damage(join(folder, 'backup/workspace.sqlite'));
  return restore(join(folder, 'backup'), { home: join(folder, 'new'), database: null }, 'dana').finally(() =>
    rmSync(folder, { recursive: true }),
  );
}

test.each([
  ['lacks a table', 'drop table run_checks'],
  ['lacks a column', 'alter table runs drop column command'],
  ['lacks rows that others refer to', 'delete from runs'],
  ['holds text that is not UTF-8', "update calls set name = cast(x'ff80' as text)"],
  ['holds bytes in place of text', 'update calls set name = cast(name as blob)'],
  ['names audio outside its folder', "update calls set audio_hash = '../../../elsewhere'"],
])('a backup is refused if it %s', async (_, statement) => {
  const edit = (path) => {
    const db = new Database(path);
    db.exec(`pragma foreign_keys = off; ${statement}`);
    db.close();
  };
  await expect(restoreDamaged(edit)).rejects.toThrow(/^The database in .* is damaged\. Use another backup\.$/);
});

test('a backup with any damage is restored or refused', async () => {
  const bytes = readFileSync(join(STORED, 'workspace.sqlite'));
  // Most of a small database is empty, and damage there shows nothing.
  const used = [...bytes.keys()].filter((at) => bytes[at] !== 0);
  const flipped = fc
    .tuple(fc.noBias(fc.nat(used.length - 1)), fc.nat(7))
    .map(([at, bit]) => bytes.with(used[at], bytes[used[at]] ^ (1 << bit)));
  await fuzz(
    fc.oneof(flipped, mutateBytes(bytes)),
    (damaged) => restoreDamaged((path) => writeFileSync(path, damaged)),
    { runs: 10 },
  );
});
