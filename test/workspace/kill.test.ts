import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { sha256 } from '@hotato/core';
import { audioFolder, countMoments, labelMoment, listMoments } from '@hotato/workspace';
import { describeEachDatabase, readAuditLog } from '@hotato/workspace/testing';
import { expect, onTestFinished, test } from 'vitest';
import { deaf } from '../support/calls.js';
import { addFiles, BIN, folderWith, settingsOf } from '../support/index.js';

/** What a process has in the folder of incoming audio when it is killed. The other two processes are left alone. */
const KILLED_AT = {
  'copying audio': (name) => !name.includes('.'),
  'inside its transaction': (name) => name.includes('.'),
};

describeEachDatabase('four processes that ingest overlapping folders while a reviewer labels', (database) => {
  test('lose and double nothing, though two are killed and run again', async () => {
    const cwd = folderWith();
    const hashes = new Set();
    /** Each has one ignored interruption, and differs from the others in its last sample. */
    function addCalls(folders, count) {
      for (let left = count; left > 0; left--) {
        const wav = Buffer.from(deaf);
        wav.writeInt16LE(hashes.size, wav.length - 2);
        addFiles(cwd, Object.fromEntries(folders.map((folder) => [`${folder}/${hashes.size}.wav`, wav])));
        hashes.add(sha256(wav));
      }
    }
    const folders = ['a', 'b', 'c', 'd'];
    addCalls(folders, 6);
    for (const [index, folder] of folders.entries()) addCalls([folder, folders.at(index - 1)], 4);

    const incoming = join(audioFolder({ ...database.settings, workspace: 'default' }), 'incoming');
    async function ingest(folder, isTimeToKill) {
      const child = spawn(
        process.execPath,
        [BIN, 'fleet', 'ingest', '--agent', 'support', folder],
        settingsOf(cwd, database.env),
      );
      onTestFinished(() => void child.kill('SIGKILL'));
      const ended = Promise.all([text(child.stderr), text(child.stdout), once(child, 'exit')]);
      for (; isTimeToKill && child.exitCode === null && child.signalCode === null; await sleep(1)) {
        const own = existsSync(incoming) ? readdirSync(incoming).filter((name) => name.includes(`-${child.pid}-`)) : [];
        if (own.some(isTimeToKill)) child.kill('SIGKILL');
      }
      const [stderr, , [status, signal]] = await ended;
      if (!signal) expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
      return signal;
    }
    async function ingestAndRecover(folder, isTimeToKill) {
      // On a busy machine a process can finish between two looks at it. It then gets more to do.
      if (isTimeToKill)
        do addCalls([folder], 4);
        while ((await ingest(folder, isTimeToKill)) !== 'SIGKILL');
      expect(await ingest(folder)).toBeNull();
    }

    // Nothing has made the store yet, so five processes race to.
    let isIngesting = true;
    const ingests = Promise.all(
      folders.map((folder, index) => ingestAndRecover(folder, Object.values(KILLED_AT)[index])),
    ).finally(() => {
      isIngesting = false;
    });
    const store = await database.open();
    const labels = new Map();
    async function review() {
      for (; isIngesting; await sleep(5))
        for (const { id, version, choices } of (await listMoments(store, {}, { limit: 2 })).moments) {
          const decision = choices[labels.size % choices.length];
          await labelMoment(store, id, { decision, version, reviewer: 'dana' });
          labels.set(id, decision);
        }
    }
    await Promise.all([ingests, review()]);

    const calls = await store.db.selectFrom('calls').selectAll().execute();
    expect(calls.map(({ audioHash }) => audioHash).sort()).toEqual([...hashes].sort());
    const { moments } = await listMoments(store, { status: 'all' }, { limit: 1000 });
    expect(moments.map(({ callId }) => callId).sort()).toEqual(calls.map(({ id }) => id).sort());

    const days = await store.db.selectFrom('callDays').select('calls').execute();
    expect(days.reduce((sum, day) => sum + day.calls, 0)).toBe(hashes.size);

    expect(labels.size).toBeGreaterThan(0);
    expect(new Map(moments.flatMap(({ id, decision }) => (decision ? [[id, decision]] : [])))).toEqual(labels);
    const { open, labelled, dismissed } = await countMoments(store);
    expect([open, labelled + dismissed]).toEqual([hashes.size - labels.size, labels.size]);

    const log = await readAuditLog(store, { limit: 10_000 });
    expect(log.map(({ action, subject }) => `${action} ${subject}`).sort()).toEqual(
      [
        'workspace.create default',
        'agent.add support',
        ...calls.map(({ id }) => `call.ingest ${id}`),
        ...[...labels.keys()].map((id) => `moment.label ${id}`),
      ].sort(),
    );

    const files = readdirSync(audioFolder(store), { recursive: true, withFileTypes: true }).filter((each) =>
      each.isFile(),
    );
    expect(files.map(({ name }) => name).sort()).toEqual([...hashes].sort());
    for (const { name, parentPath } of files) expect(sha256(readFileSync(join(parentPath, name)))).toBe(name);
  });
});
