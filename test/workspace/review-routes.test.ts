import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { addCall, describeEachDatabase, readAuditLog, serveInProcess } from '@hotato/workspace/testing';
import { expect, test, vi } from 'vitest';
import { fromBuffer } from 'yauzl';
import { removeWords } from '../../packages/workspace/src/privacy/redact.js';
import { folderWith, hotato } from '../support/index.js';
import { copyStore, readText } from '../support/workspace.js';

const openCopy = copyStore();
const post = async (site, path, body) => {
  const response = await site.post(path, body);
  return { ...(await response.json()), status: response.status };
};

async function unzip(response) {
  const zip = await promisify(fromBuffer)(Buffer.from(await response.arrayBuffer()), { lazyEntries: true });
  const files = {};
  await new Promise((resolve) => {
    zip.on('end', resolve).on('entry', async (entry) => {
      files[entry.fileName] = await buffer(await promisify(zip.openReadStream).call(zip, entry));
      zip.readEntry();
    });
    zip.readEntry();
  });
  return folderWith(files);
}

describeEachDatabase('the routes of Review', (database) => {
  test('a script pages through the moments, worst first, and reading changes nothing', async () => {
    const store = await database.open();
    await addCall(store, {
      release: 'v1',
      incidents: [{ sizeSec: 1 }, { kind: 'dropout', severity: 'warning', at: 9 }],
    });
    await addCall(store, {
      agent: 'sales',
      origin: 'mock',
      happenedAt: '2026-03-05',
      incidents: [{ at: 5, sizeSec: 3 }],
    });
    const site = serveInProcess(store);
    const list = async (query) => (await site.json(`/review?${query}`)).moments.map(({ onset_sec }) => onset_sec);
    const { next, counts } = await site.json('/review?limit=2');
    expect(counts).toEqual({ open: 3, labelled: 0, dismissed: 0 });
    for (const [query, onsets] of Object.entries({
      'agent=': [5, 2, 9],
      [`after=${next}`]: [9],
      'agent=sales': [5],
      'release=v1&severity=critical': [2],
      'kind=dropout': [9],
      'origin=real': [2, 9],
      'day=2026-03-05': [5],
      'status=labelled': [],
    }))
      expect([query, await list(query)]).toEqual([query, onsets]);
    for (const query of ['kind=hiccup', 'day=yesterday', 'limit=0', 'after=x'])
      expect([query, (await site.request(`/review?${query}`)).status]).toEqual([query, 400]);
    // A slip must not look like a day with no faults.
    for (const address of ['/review?agent=sale', '/review?release=v9', '/calls?agent=sale', '/calls?release=v9'])
      expect([address, (await site.request(address)).status]).toEqual([address, 400]);
    expect((await readAuditLog(store, { limit: 50 })).filter(({ action }) => action.startsWith('moment'))).toEqual([]);
  });

  test('it labels, notes and undoes, and never overrules a colleague unseen', async () => {
    const store = await database.open();
    await addCall(store, { incidents: [{}] });
    const [dana, lee] = [serveInProcess(store), serveInProcess(store, { reviewer: 'lee' })];
    const path = `/review/${(await dana.json('/review')).moments[0].id}`;

    expect(await post(dana, `${path}/decision`, { decision: 'yield', version: 0 })).toMatchObject({
      moment: { status: 'labelled', decision: 'yield', reviewer: 'dana', version: 1 },
      counts: { open: 0, labelled: 1 },
    });
    for (const body of [{ decision: 'hold', version: 0 }, { decision: 'hold' }])
      expect(await post(lee, `${path}/decision`, body)).toMatchObject({ status: 409, moment: { decision: 'yield' } });
    await post(lee, `${path}/decision`, { decision: 'bad_input', version: 1 });
    expect((await post(dana, `${path}/undo`, {})).status).toBe(409);
    expect((await post(lee, `${path}/undo`, {})).moment).toMatchObject({ decision: 'yield', reviewer: 'dana' });

    await post(dana, `${path}/note`, { note: 'Mine' });
    await post(lee, `${path}/note`, { note: 'His' });
    expect((await post(dana, `${path}/undo`, { what: 'note' })).notes).toMatchObject([
      { reviewer: 'lee', note: 'His' },
    ]);
    expect((await post(dana, `${path}/undo`, { what: 'note' })).status).toBe(400);
    await post(lee, `${path}/undo`, { what: 'note' });
    expect(await dana.json(path)).toMatchObject({ moment: { decision: 'yield', note: null }, notes: [] });
  });
});

test('a write that cannot be met says why', async () => {
  const { store } = await openCopy();
  const site = serveInProcess(store);
  const path = `/review/${(await site.json('/review')).moments[0].id}`;
  const answers = [
    await post(site, `${path}/decision`, {}),
    await post(site, `${path}/decision`, { decision: 'respond' }),
    await post(site, `${path}/decision`, { decision: 'yield', version: '0' }),
    await post(site, `${path}/note`, { note: 7 }),
    await post(site, `${path}/note`, { note: ' ' }),
    await post(site, `${path}/undo`, { what: 'all' }),
    await post(site, '/review/m-0/decision', { decision: 'yield' }),
  ];
  expect(answers.map(({ status, message }) => `${status} ${message}`)).toMatchInlineSnapshot(`
    [
      "400 "decision" in the body must be one of yield, hold, respond, confirmed, not_a_useful_event, bad_input, or null to reopen the moment.",
      "400 That decision does not fit this barge-in. Use one of: yield, hold, not_a_useful_event, bad_input.",
      "400 "version" in the body must be the whole number that the moment had when it was read.",
      "400 "note" in the body must be text.",
      "400 A note must have 1 to 4000 characters.",
      "400 "what" in the body must be "decision" or "note".",
      "404 This workspace has no moment with that id. Its call may have been deleted.",
    ]
  `);
  expect((await site.json('/review')).counts.open).toBe(4);
});

test('the download and the printed command give the same contracts, but only the command gives personal data', async () => {
  const { store } = await openCopy();
  const site = serveInProcess(store);
  expect((await site.request('/contracts.zip')).status).toBe(404);
  const { moments } = await site.json('/review');
  const decisions = { 'deaf.wav': 'yield', 'slow.wav': 'bad_input', 'mhm.wav': 'hold', 'lookup.wav': 'respond' };
  for (const { id, call_name } of moments)
    await post(site, `/review/${id}/decision`, { decision: decisions[call_name] });

  const downloaded = await unzip(await site.request('/contracts.zip?agent=support'));
  const [, command] = /hotato (fleet contract create .*)\n/.exec(
    readFileSync(join(downloaded, 'left-out.txt'), 'utf8'),
  );
  expect(readText(await site.html('/review?agent=support'))).toContain(`hotato ${command}`);
  const written = folderWith();
  expect((await hotato(command, written)).status).toBe(0);

  const list = (folder) => readdirSync(join(folder, 'contracts')).sort();
  const [cutIn, wait, falseStop] = list(written);
  expect([cutIn, wait, falseStop].join(' ')).toMatch(/^barge-in-\S+ dead-air-\S+ false-stop-\S+$/);
  expect(list(downloaded)).toEqual([cutIn, falseStop]);
  expect(readFileSync(join(downloaded, 'left-out.txt'), 'utf8')).toMatch(/^dead-air.* may hold personal data/);
  const verified = JSON.parse((await hotato('contract verify contracts --format json', downloaded)).stdout);
  expect(verified.summary).toMatchObject({ failed: 2, passed: 0 });

  const [waited, deaf] = ['lookup.wav', 'deaf.wav'].map((name) => moments.find(({ call_name }) => call_name === name));
  expect(list(await unzip(await site.request(`/contracts.zip?moment=${deaf.id}`)))).toEqual([cutIn]);
  expect((await site.request(`/contracts.zip?moment=${waited.id}`)).status).toBe(409);
});

test('a download that is never read leaves no audio behind, and none holds a span that is yet to be blanked', async () => {
  const { store } = await openCopy();
  const [site, scratch, leaving] = [serveInProcess(store), folderWith(), new AbortController()];
  const { id, call_id } = (await site.json('/review')).moments.find(({ call_name }) => call_name === 'deaf.wav');
  await post(site, `/review/${id}/decision`, { decision: 'yield' });
  vi.stubEnv('TMPDIR', scratch);
  for (const init of [{ method: 'HEAD' }, { signal: leaving.signal }]) {
    expect((await site.request('/contracts.zip', init)).status).toBe(200);
    expect(readdirSync(scratch)).toEqual([]);
  }
  leaving.abort();

  await removeWords(store, call_id, { start: 0, end: 0.1 }, 'dana');
  expect(await (await site.request('/contracts.zip')).json()).toMatchObject({
    status: 409,
    message: expect.stringContaining('A redaction of its call was cut short.'),
  });
});
