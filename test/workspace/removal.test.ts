import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { encodeWav, readTracks, withAudio } from '@hotato/core';
import {
  addAgent,
  audioPath,
  change,
  deleteCalls,
  findCallRow,
  ingestCalls,
  labelMoment,
  listMoments,
  pinLabelled,
  planDeletion,
  planDeletionById,
  readHealth,
} from '@hotato/workspace';
import { addCall, describeEachDatabase, readAuditLog, serveInProcess } from '@hotato/workspace/testing';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { deaf, quick, slow } from '../support/calls.js';
import { BIN, folderWith, hotato, hotatoJson, nodeAsync } from '../support/index.js';
import { screen } from '../support/screen.js';

const FILES = {
  'marigold.wav': deaf,
  'marigold.transcript.json': [
    { role: 'agent', text: 'Our opening hours', start: 0.2, end: 1 },
    { role: 'caller', text: 'Wait, my password is zanzibar', start: 2, end: 3.5 },
  ],
  'marigold.trace.jsonl': JSON.stringify({
    type: 'tool_call',
    name: 'log_in',
    start_sec: 6,
    end_sec: 6.5,
    arguments: { word: 'quetzal' },
  }),
  'other.wav': quick,
};
/** The caller's voice and the agent's, at 2.5 s. */
const VOICE = Buffer.from(deaf)
  .subarray(44 + 2.5 * 4 * deaf.readUInt32LE(24))
  .subarray(0, 64);
const SECRETS = { voice: VOICE, transcript: 'zanzibar', trace: 'quetzal', note: 'kumquat', name: 'marigold' };

/** Kills the process at the first removal or renaming of a stored file, or just after it. */
const KILLER = `const fs = require('node:fs');
  const [name, when] = process.env.KILL.split(' ');
  const work = fs[name];
  fs[name] = (...args) => {
    if (!/[0-9a-f]{64}$/.test(args.filter((arg) => typeof arg === 'string').at(-1))) return work(...args);
    if (when === 'after') work(...args);
    process.kill(process.pid, 'SIGKILL');
  };`;

describeEachDatabase('removing calls', (database) => {
  const cwd = folderWith({ ...FILES, 'killer.cjs': KILLER });
  const run = (line) => hotato(`fleet ${line}`, cwd, database.env);
  const json = async (line) => (await hotatoJson(`fleet ${line}`, cwd, database.env)).json;
  const show = async (line) =>
    screen(await run(line))
      .replace(/call-[0-9a-f]{16}/g, '<call>')
      .replace(/ {2}The words in PostgreSQL.*\n/, '');
  const ingest = async (store, ...inputs) => {
    await addAgent(store, { id: 'support' }, 'dana');
    const files = inputs.map((input) => ({
      input: typeof input === 'string' ? join(cwd, input) : input,
      stack: 'generic',
    }));
    return ingestCalls(store, files, { agent: 'support', actor: 'dana' });
  };
  const listAudio = () => globSync('audio/**', { cwd: database.settings.home });

  /** Closing a file drops this process's locks on it, so another one reads the home. */
  const readHome = () =>
    execFileSync(
      process.execPath,
      [
        '-e',
        'for (const path of process.argv.slice(1)) process.stdout.write(fs.readFileSync(path))',
        ...globSync('**', { cwd: database.settings.home, absolute: true, dot: true }),
      ],
      { maxBuffer: 1 << 28 },
    );

  /** Which secrets are anywhere in the home's bytes, or in a row of any table. */
  async function findSecrets(store) {
    const tables = await store.db.introspection.getTables();
    const [{ schema } = {}] =
      database.engine === 'postgres'
        ? [{ schema: /test_\w+/.exec(decodeURIComponent(database.settings.database))[0] }]
        : [];
    const rows = [];
    for (const { name } of tables.filter((table) => !schema || table.schema === schema))
      rows.push(await store.db.selectFrom(name).selectAll().execute());
    const bytes = Buffer.concat([readHome(), Buffer.from(JSON.stringify(rows))]);
    return Object.keys(SECRETS).filter((key) => bytes.includes(SECRETS[key]));
  }

  /** The store stays open, as a running server's would. */
  async function fill() {
    const store = await database.open();
    const [{ call }, { call: other }] = await ingest(store, 'marigold.wav', 'other.wav');
    const [moment] = (await listMoments(store, { callId: call.id })).moments;
    await labelMoment(store, moment.id, { decision: 'yield', reviewer: 'dana', note: 'She said kumquat' });
    return { store, call, other, moment };
  }

  test('delete leaves no byte of the call, names its contract, and ingest does not bring it back', async () => {
    const { store, call, other, moment } = await fill();
    const { folder } = await pinLabelled(store, moment.id, { out: join(cwd, database.engine), reviewer: 'dana' });
    const before = (await readHealth(store, { origin: 'real' })).overall;
    expect((await json('contract list')).contracts).toMatchObject([{ path: folder, expect: 'yield' }]);
    expect(await findSecrets(store)).toEqual(Object.keys(SECRETS));

    expect((await show(`delete ${call.id}`)).replace(folder, '<folder>')).toMatchInlineSnapshot(`
      "Deleted 1 call: <call>.

      hotato cannot reach these, so remove them yourself:
        The contract <folder>, and its history in version control.
        The files that were ingested, and any copy on the platform or in another workspace.
        Backups and exports made before now, and contracts that were downloaded from a page.
      [exit 0]"
    `);
    expect(await findSecrets(store)).toEqual([]);
    expect(readFileSync(audioPath(store, other.audioHash)).equals(quick)).toBe(true);
    expect((await readAuditLog(store, { subject: call.id }))[0]).toMatchObject({ action: 'call.delete' });
    expect((await readHealth(store, { origin: 'real' })).overall).toEqual({ ...before, deleted: 1 });

    expect(await ingest(store, 'marigold.wav')).toMatchObject([{ status: 'deleted' }]);
    expect(await findSecrets(store)).toEqual([]);
    expect(await json(`delete ${call.id}`)).toMatchObject({ deleted: [], exit_code: 0 });
  });

  test('redact silences the span alone, and leaves none of its bytes or words', async () => {
    const { store, call, moment } = await fill();
    const { folder } = await pinLabelled(store, moment.id, {
      out: join(cwd, `${database.engine}-2`),
      reviewer: 'dana',
    });
    expect((await show(`redact ${call.id} --from 2 --to 00:03.5`)).replace(folder, '<folder>')).toMatchInlineSnapshot(`
      "<call> is now silent from 00:02.00 to 00:03.50, on every channel.

      That also removed 1 transcript line, 1 moment, 1 note, and the contents of any trace. If the same words are said elsewhere in the call, as when the agent reads a number back, redact that span too.

      hotato cannot reach these, so remove them yourself:
        The contract <folder>, and its history in version control.
        The files that were ingested, and any copy on the platform or in another workspace.
        Backups and exports made before now, and contracts that were downloaded from a page.
      [exit 0]"
    `);
    expect(await findSecrets(store)).toEqual(['name']);

    const read = (input) => withAudio(input, (stream) => readTracks(stream, [0, 1]));
    const expected = read(deaf);
    for (const { samples, sampleRate } of expected) samples.fill(0, 2 * sampleRate, 3.5 * sampleRate);
    const blanked = audioPath(store, (await findCallRow(store, call.id)).audioHash);
    expect(
      readFileSync(blanked).equals(
        encodeWav(
          expected.map(({ samples }) => samples),
          expected[0].sampleRate,
        ),
      ),
    ).toBe(true);
    const shown = await serveInProcess(store).html(`/conversation/${call.id}`);
    expect([shown.includes('Our opening hours'), shown.includes('[redacted]')]).toEqual([true, true]);
    const { sketch } = await store.db
      .selectFrom('callDetails')
      .select('sketch')
      .where('callId', '=', call.id)
      .executeTakeFirst();
    const peaks = Buffer.from(JSON.parse(sketch).loudness.agent, 'base64');
    expect([Math.max(...peaks.subarray(100, 175)), Math.max(...peaks) > 0]).toEqual([0, true]);

    expect(await ingest(store, 'marigold.wav')).toMatchObject([{ status: 'known' }]);
    expect(await findSecrets(store)).toEqual(['name']);
    expect((await json(`delete ${call.id}`)).not_reached.contracts).toEqual([folder]);
    expect(listAudio()).toHaveLength(1);
  });

  test.each([
    ['delete', '', 'rmSync before', []],
    ['delete', '', 'rmSync after', []],
    ['redact', ' --from 2 --to 3.5', 'renameSync before', ['name']],
    ['redact', ' --from 2 --to 3.5', 'renameSync after', ['name']],
  ])('%s%s, killed at %s, is finished by the next run', async (command, flags, KILL, left) => {
    const { store, call } = await fill();
    const line = `fleet ${command} ${call.id}${flags}`.split(' ');
    const killed = await nodeAsync(['--require', './killer.cjs', BIN, ...line], cwd, { ...database.env, KILL });
    expect(killed.output).toBe('');
    expect((await json('status')).unfinished_removal).toBe(true);

    await (KILL.endsWith('after') ? ingest(store, 'marigold.wav') : run('retention --apply'));
    expect(await findSecrets(store)).toEqual(left);
    expect(listAudio()).toHaveLength(1 + left.length);
    expect((await json('status')).unfinished_removal).toBe(false);
  });

  test('a file that another call or workspace uses is kept, until its last call goes', async () => {
    const split = (wav) =>
      withAudio(wav, (stream) => readTracks(stream, [0, 1]).map((each) => encodeWav([each.samples], each.sampleRate)));
    const [[caller, first], [, second]] = [split(deaf), split(slow)];
    const folder = folderWith({ 'caller.wav': caller, 'first.wav': first, 'second.wav': second });
    const pairs = ['first', 'second'].map((name) => ({
      caller: join(folder, 'caller.wav'),
      agent: join(folder, `${name}.wav`),
    }));
    const [store, elsewhere] = [await database.open(), await database.open({ workspace: 'other' })];
    const [one, two] = (await ingest(store, ...pairs)).map(({ call }) => call);
    await ingest(elsewhere, pairs[0]);

    expect((await json(`delete ${one.id}`)).not_reached.shared_with_calls).toEqual([two.id]);
    expect(listAudio()).toHaveLength(2 + 2);
    expect((await json(`redact ${two.id} --from 2 --to 3`)).not_reached.shared_with_calls).toEqual([]);
    expect(listAudio().filter((path) => path.includes(one.audioHash))).toEqual([expect.stringContaining('/other/')]);
    await run(`delete ${two.id}`);
    expect(listAudio()).toEqual([expect.stringContaining('/other/'), expect.stringContaining('/other/')]);
    expect(await findCallRow(elsewhere, one.id)).toBeDefined();
  });

  test('a legal hold blocks every removal until it is lifted', async () => {
    const { store, call, other } = await fill();
    const planned = await planDeletionById(store, [call.id]);
    expect(await show(`retention ${call.id} --legal-hold --consent withdrawn`)).toMatchInlineSnapshot(`
      "Call                   Consent    Legal hold
      <call>  withdrawn  yes

      Calls are kept for ever.
      [exit 0]"
    `);
    expect(await show(`delete ${other.id} ${call.id} --yes`)).toMatchInlineSnapshot(`
      "[stderr] hotato: The call <call> is under a legal hold, so nothing was changed. If the hold has ended, lift it with: hotato fleet retention <call> --lift-hold
      [exit 2]"
    `);
    expect((await run(`redact ${call.id} --from 2 --to 3`)).stderr).toContain('legal hold');
    const kept = { deleted: [], held: [call.id] };
    expect(await deleteCalls(store, planned, { actor: 'dana', cause: 'request' })).toMatchObject(kept);
    expect(await json('retention --apply --yes')).toMatchObject(kept);
    expect(await json('delete --agent support --yes')).toMatchObject({ ...kept, deleted: [other.id], exit_code: 1 });
    expect(await findSecrets(store)).toEqual(Object.keys(SECRETS));

    await run(`retention ${call.id} --lift-hold`);
    expect((await json('retention --apply --yes')).deleted).toEqual([call.id]);
    expect(
      (await readAuditLog(store, { subject: call.id })).map(({ action, detail }) => [action, detail]).slice(0, 3),
    ).toEqual([
      ['call.delete', { cause: 'retention', forget: false }],
      ['call.retention', { consent: 'withdrawn', legal_hold: false }],
      ['call.retention', { consent: 'withdrawn', legal_hold: true }],
    ]);
  });

  test("calls go once they are older than their agent's period, or else the workspace's", async () => {
    const store = await database.open();
    const add = async (agent, days, into = store) =>
      (await addCall(into, { agent, happenedAt: new Date(Date.now() - days * 86_400_000) })).id;
    const due = [await add('support', 31), await add('sales', 8)];
    for (const [agent, days] of [
      ['support', 29],
      ['sales', 6],
      ['legal', 900],
    ])
      await add(agent, days);
    await add('support', 900, await database.open({ workspace: 'other' }));
    expect((await json('retention')).due).toEqual([]);
    for (const flags of ['30', '7 --agent sales', 'forever --agent legal']) await run(`retention --keep-days ${flags}`);
    expect((await show('retention')).replace(/\d{4}-\d\d-\d\d/g, '<day>')).toMatchInlineSnapshot(`
      "Calls are kept for 30 days.
      Those of legal are kept for ever.
      Those of sales are kept for 7 days.

      Due for deletion: 2 calls from <day> to <day> (<call>, <call>).
      To delete what is due, run this now and every day: hotato fleet retention --apply --yes
      [exit 0]"
    `);

    expect(await run('retention --apply')).toMatchObject({ status: 2, stderr: expect.stringContaining('add --yes') });
    expect((await json('retention')).due).toEqual(due);
    expect((await json('retention --apply --yes')).deleted.sort()).toEqual(due.sort());
    expect((await json('status')).origins.real).toMatchObject({ calls: 5, deleted: 2 });
  });

  test('--forget takes a call out of the figures, and lets it be ingested again', async () => {
    const { store, call } = await fill();
    await run(`delete ${call.id} --forget`);
    expect((await readHealth(store, { origin: 'real' })).overall).toMatchObject({ calls: 1, critical: 0, deleted: 0 });
    expect(await ingest(store, 'marigold.wav')).toMatchObject([{ status: 'stored' }]);
  });

  test.runIf(database.engine === 'postgres')('a removal from a home without the audio does not exit 0', async () => {
    const { store, call } = await fill();
    await run(`retention ${call.id} --consent withdrawn`);
    expect(await json('retention --apply --yes --home elsewhere')).toMatchObject({ deleted: [call.id], exit_code: 1 });
    expect(await findSecrets(store)).toEqual(['voice']);
    expect((await run('retention --apply --yes')).status).toBe(0);
    expect(await findSecrets(store)).toEqual([]);
  });

  test('a doubtful request removes nothing', async () => {
    const { store, call, other } = await fill();
    rmSync(audioPath(store, other.audioHash));
    const lines = [
      'delete',
      `delete ${call.id} --agent support`,
      `delete ${call.id} call-0123456789abcdef --yes`,
      'delete --release v9 --yes',
      'delete --before 2026-02-30 --yes',
      'delete --origin real',
      `delete ${other.id}`,
      `redact ${call.id} --from 3 --to 2`,
      `redact ${call.id} --from 2000 --to 3500`,
      `redact ${call.id} --from 2,5 --to 3`,
      'retention --legal-hold',
      `retention ${call.id} --keep-days 3`,
      'retention --keep-days 1 --apply --yes',
    ];
    const shown = (await Promise.all(lines.map(show))).join('\n');
    expect(
      shown.replaceAll(database.settings.home, '<home>').replace(/(of|from|to) 20\d\d-\d\d-\d\d/g, '$1 <day>'),
    ).toMatchInlineSnapshot(`
      "[stderr] hotato: Name the calls by their ids, or choose them with --agent, --release, --origin or --before.
      [exit 2]
      [stderr] hotato: Name the calls by their ids, or choose them with --agent, --release, --origin or --before, but not both.
      [exit 2]
      [stderr] hotato: There is no call "<call>" in the workspace "default". A call's id starts with call-, and "fleet ingest" and the call's page show it.
      [exit 2]
      [stderr] hotato: The release "v9" has no calls. A call gets its release from the --release of "fleet ingest".
      [exit 2]
      [stderr] hotato: --before cannot be "2026-02-30". It must be a day, such as 2025-03-31. Add --help to see the usage.
      [exit 2]
      [stderr] hotato: This would delete 2 calls of <day> (<call>, <call>) for good, with their audio, words, labels and notes. The audio of <call> is not in <home>, so it cannot be removed from here. If it is in another folder, name that with --home. Nothing has been deleted. To go ahead, add --yes.
      [exit 2]
      [stderr] hotato: The audio of <call> is not in <home>, so it cannot be removed from here. If it is in another folder, name that with --home. If it is lost, add --yes.
      [exit 2]
      [stderr] hotato: The span ends at 2.00 s, which is not after its start.
      [exit 2]
      [stderr] hotato: The span starts at 2000.00 s, but the call lasts only 7.00 s. Give its times in seconds.
      [exit 2]
      [stderr] hotato: --from cannot be "2,5". It must be a time in the call, such as 67.5 or 01:07.5. Add --help to see the usage.
      [exit 2]
      [stderr] hotato: --legal-hold is for calls. Give their ids.
      [exit 2]
      [stderr] hotato: --keep-days is for the workspace or an agent, and not for one call. To keep a call, use --legal-hold.
      [exit 2]
      [stderr] hotato: --apply deletes every call of the workspace that is due. Make your change first, see what is due, and then give --apply alone.
      [exit 2]"
    `);
    expect((await json('status')).origins.real.deleted).toBe(0);
    expect(await findSecrets(store)).toEqual(Object.keys(SECRETS));
  });

  test.runIf(database.engine === 'sqlite')('words that SQLite has moved between pages go too', async () => {
    const store = await database.open();
    await change(store, async (inner) => {
      for (let index = 0; index < 400; index++) {
        const [agent, word] = index % 2 ? ['sales', 'zanzibar'] : ['support', 'harmless'];
        await addCall(inner, {
          agent,
          transcript: [{ speaker: 'caller', role: 'caller', text: word.repeat(1 + (index % 50)) }],
        });
      }
    });
    const plan = await planDeletion(store, { agent: 'sales' });
    await deleteCalls(store, plan, { actor: 'dana', cause: 'request' });
    expect([readHome().includes('zanzibar'), readHome().includes('harmless')]).toEqual([false, true]);
  });
});
