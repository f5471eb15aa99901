import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { VERSION } from '@hotato/base';
import { sql } from 'kysely';
import { describe, expect, test, vi } from 'vitest';
import { describeEachDatabase } from '../testing/index.js';
import { readAuditLog } from '../testing/read-back.js';
import { incomingFolder } from './incoming.js';
import {
  audioPath,
  audit,
  change,
  keepAudio,
  openStore,
  resolveSettings,
  SQLITE_FILE,
  toStoreFlags,
  withStore,
} from './index.js';

const modeOf = (path) => (statSync(path).mode & 0o777).toString(8);

describeEachDatabase('a store', (database) => {
  test('is made once, however many open it at the same time', async () => {
    const [store] = await Promise.all([1, 2, 3, 4].map(() => database.open()));
    expect((await readAuditLog(store)).map(({ action }) => action)).toEqual(['workspace.create']);
  });

  test('is not made by reading it, and does not pass for an empty one', async () => {
    await expect(database.open({ create: false })).rejects.toThrow(
      /^There is no workspace in .* run: hotato fleet init --home /,
    );
    expect(existsSync(database.settings.home)).toBe(false);
  });

  test('keeps half a surrogate pair as text that can be read back', async () => {
    const store = await database.open();
    await change(store, (inside) => audit(inside, { actor: 'a\ud800', action: 'workspace.create', subject: '\udc00' }));
    expect(await readAuditLog(store)).toContainEqual(expect.objectContaining({ actor: 'a\ufffd', subject: '\ufffd' }));
  });

  test('names the workspace that a misspelt one is near', async () => {
    await database.open({ workspace: 'support' });
    await expect(database.open({ workspace: 'suport', create: false })).rejects.toThrow('Did you mean "support"?');
  });

  test('is refused once a newer hotato has upgraded it', async () => {
    const { db } = await database.open();
    await sql`insert into hotato_versions values (99, '9.1.0')`.execute(db);
    await expect(database.open()).rejects.toThrow(
      `was upgraded by hotato 9.1.0, and this is ${VERSION}, which cannot read it. Install hotato 9.1.0 or later.`,
    );
  });

  test('keeps nothing of a change that fails', async () => {
    const store = await database.open();
    const failing = change(store, async (inner) => {
      await change(inner, (nested) => audit(nested, { actor: 'dana', action: 'test', subject: 'lost' }));
      throw new Error('Halfway');
    });
    await expect(failing).rejects.toThrow('Halfway');
    expect(await readAuditLog(store, { subject: 'lost' })).toEqual([]);
  });

  test('lets writers take turns, so that what one has read cannot change under it', async () => {
    const stores = [await database.open(), await database.open(), await database.open()];
    const countUp = (outer) =>
      change(outer, async (store) => {
        const { length } = await readAuditLog(store);
        await audit(store, { actor: 'dana', action: 'count', subject: String(length) });
      });
    await Promise.all([...stores, ...stores].map(countUp));
    expect((await readAuditLog(stores[0])).map(({ subject }) => subject)).toEqual([...'654321', 'default']);
  });

  test.skipIf(process.platform === 'win32')('lets only its owner at the voices', async () => {
    const store = await database.open();
    const path = audioPath(store, keepAudio(store, Buffer.from('a voice')));
    const files = [path, ...(store.engine === 'sqlite' ? [store.location, `${store.location}-wal`] : [])];
    expect([store.home, join(store.home, 'audio'), join(path, '..')].map(modeOf)).toEqual(['700', '700', '700']);
    expect(files.map(modeOf)).toEqual(files.map(() => '600'));
  });

  test('keeps apart the audio of workspaces whose ids differ only in case', async () => {
    const paths = [await database.open({ workspace: 'qa' }), await database.open({ workspace: 'QA' })].map((store) =>
      audioPath(store, 'ab'),
    );
    expect(paths[0].toLowerCase()).not.toBe(paths[1].toLowerCase());
  });

  if (database.engine === 'postgres') {
    test('is not started again in SQLite by a machine that lacks the URL', async () => {
      mkdirSync(incomingFolder(await database.open()), { recursive: true });
      await expect(database.open({ database: null })).rejects.toThrow(
        'If its database is PostgreSQL, set HOTATO_DATABASE_URL.',
      );
    });

    test('says so when its connection breaks in the middle of a change', async () => {
      const hangUp = ({ db }) => sql`select pg_terminate_backend(pg_backend_pid())`.execute(db);
      await expect(
        withStore({ ...database.settings, create: true }, (store) => change(store, hangUp)),
      ).rejects.toMatchObject({ code: 'backend_unavailable' });
    });

    test('says what is wrong with a URL, without its password', async () => {
      const url = Object.assign(new URL(database.settings.database), { password: 'hunter2', pathname: '/absent' });
      const { message } = await database.open({ database: url.href }).catch((error) => error);
      expect(message).toContain(`Cannot use the PostgreSQL database "absent" on ${url.host}: `);
      expect(message).not.toContain('hunter2');
    });
  } else {
    test('leaves a file that is no database as it is', async () => {
      const { home } = database.settings;
      const text = 'These are notes, which someone saved under the wrong name.';
      mkdirSync(home);
      writeFileSync(join(home, SQLITE_FILE), text);
      await expect(database.open()).rejects.toThrow('it is damaged, or is no database. Restore it from a backup');
      expect(readFileSync(join(home, SQLITE_FILE), 'utf8')).toBe(text);
    });
  }
});

describe('the settings', () => {
  test.each([
    'mysql://dana:hunter2@127.0.0.1/calls',
    'host=127.0.0.1 password=hunter2',
    'postgres://dana:12/hunter2@127.0.0.1/calls',
    'postgres://dana:hunter2#1@127.0.0.1/calls',
    'postgres://dana:hunter2@127.0.0.1:port/calls',
  ])('refuse %s without quoting it', (database) => {
    expect(() => resolveSettings({ database })).toThrow(/^The database must be the URL(?!.*hunter2)/);
  });

  test.each(['../other', '', 'a b', 'x'.repeat(65)])('refuse the workspace "%s"', (workspace) =>
    expect(openStore({ workspace })).rejects.toThrow('The id of a workspace must be'),
  );

  test('come from the environment, unless they are given', () => {
    vi.stubEnv('HOTATO_FLEET_HOME', '~/calls');
    vi.stubEnv('HOTATO_DATABASE_URL', 'postgres://127.0.0.1/calls');
    expect(resolveSettings({})).toMatchObject({
      home: expect.not.stringContaining('~'),
      database: 'postgres://127.0.0.1/calls',
    });
    expect(resolveSettings({ database: null }).database).toBeUndefined();
  });

  test('go into a printed command without the password', () => {
    const database = 'postgres://dana:hunter2@127.0.0.1/calls?password=hunter2';
    vi.stubEnv('HOTATO_DATABASE_URL', database);
    expect(toStoreFlags({ home: 'our calls', workspace: 'qa', database })).toBe(
      ` --home 'our calls' -w qa --database "$HOTATO_DATABASE_URL"`,
    );
    vi.stubEnv('HOTATO_DATABASE_URL', 'postgres://127.0.0.1/another');
    expect(toStoreFlags({ database })).toBe(' --database postgres://dana@127.0.0.1/calls');
  });

  test('refuse a URL as the folder, without quoting it', () => {
    expect(() => resolveSettings({ home: 'postgres://dana:hunter2@127.0.0.1/calls' })).toThrow(
      /^The store's folder is a URL(?!.*hunter2)/,
    );
  });
});
