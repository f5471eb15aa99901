import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { withStore } from '@hotato/workspace';
import { describeEachDatabase, findPages, serveInProcess } from '@hotato/workspace/testing';
import { expect, test } from 'vitest';
import { folderWith, hotato, hotatoJson, ROOT } from '../support/index.js';

// The workspace and its backup in test/stored/ are never written again. If a test here fails, fix the reader or add a migration.
const CALL = 'call-6f426f876e139c0f';
const MOMENT = 'm-6f426f876e139c0f-1';

function copy(name) {
  const folder = folderWith();
  cpSync(join(ROOT, 'test/stored', name), join(folder, name), { recursive: true });
  return folder;
}

/** It holds one call with one labelled moment, and the same failing check under two releases. */
async function expectWhole(settings, folder, env) {
  expect(await hotatoJson('release compare v1 v2', folder, env)).toMatchObject({
    status: 0,
    json: { answer: 'no_worse', still_failing: [{ scenario_id: 'late-stop' }] },
  });
  expect((await hotato(`fleet contract create --from-candidate ${MOMENT}`, folder, env)).status).toBe(0);
  expect((await hotatoJson('contract verify contracts', folder)).json.results).toMatchObject([
    { expect: 'yield', passed: false, measurement: { seconds_to_yield: expect.closeTo(1.51, 1) } },
  ]);
  await withStore(settings, async (store) => {
    const site = serveInProcess(store);
    for (const page of (await findPages(site)).values()) expect((await site.request(page)).status).toBe(200);
    expect(await site.json(`/conversation/${CALL}`)).toMatchObject({
      call: { name: 'call.wav', agent_id: 'support', release: 'v1', happened_at: '2026-03-02T10:00:00.000Z' },
      moments: [{ id: MOMENT, kind: 'barge-in', decision: 'yield', reviewer: 'dana', note: 'It talks on.' }],
    });
    expect((await site.json('/health')).overall).toMatchObject({ calls: 1, critical: 1 });
    expect((await site.post(`/review/${MOMENT}/undo`)).status).toBe(200);
  });
}

test('a stored workspace opens with its call, moment, label and releases', async () => {
  const folder = copy('workspace');
  const home = join(folder, 'workspace');
  await expectWhole({ home, database: null }, folder, { HOTATO_FLEET_HOME: home });
});

describeEachDatabase('a stored backup', (database) => {
  test('comes back whole', async () => {
    const folder = copy('backup');
    expect(await hotatoJson('fleet restore backup', folder, database.env)).toMatchObject({
      status: 0,
      json: { calls: 1, audio_files: 1, lost_audio: [] },
    });
    await expectWhole(database.settings, folder, database.env);
  });
});
