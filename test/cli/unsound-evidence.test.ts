import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { readTrend } from '@hotato/findings/compare';
import { describe, expect, test } from 'vitest';
import { resultsFile } from '../support/action.js';
import { contractWith, editContract } from '../support/contracts.js';
import { addFiles, fixtureFiles, folderWith, hotato, hotatoJson, YIELD_LABEL } from '../support/index.js';
import { fixtures, PATCH, pythonEvent, pythonRun, toLabel } from '../support/ladder.js';

const BEFORE = fixtures('before', { a: 'misses', b: 'stops', mhm: 'holds' });
const CHANGE = { ...BEFORE, ...fixtures('after', { a: 'stops', b: 'stops', mhm: 'holds' }), 'patch.json': PATCH };
const SIDES = '--before before --after after';

test.each(['verify', 'prove'])('%s takes no call from before the change for its fix', async (command) => {
  const folder = folderWith({ ...CHANGE, 'after/audio/a.example.wav': BEFORE['before/audio/b.example.wav'] });
  expect(await hotato(`${command} ${SIDES}`, folder)).toMatchObject({
    status: 2,
    stdout: expect.stringContaining('a in --after has the same audio as b in --before'),
  });
});

test.each([
  ['a tighter bound', toLabel('a', 'yield', { max_time_to_yield_sec: 0.1 }), 2, 'rose from 0.10 s to 1.00 s'],
  ['another label', toLabel('a', 'hold'), 2, 'The label went from hold to yield'],
  ['a looser bound', toLabel('a', 'yield', { max_time_to_yield_sec: 2 }), 0, 'IMPROVED'],
])('a trial whose battery has %s than its sides', async (_, label, status, text) => {
  const folder = folderWith({ ...CHANGE, 'battery/a.json': label });
  const run = await hotato(`fix trial patch.json --name step ${SIDES} --min-n 1 --battery battery`, folder);
  expect(run).toMatchObject({ status, stdout: expect.stringContaining(text) });
});

test('a shard behind a link is read, and a link that leads round in a circle is read once', async () => {
  const folder = folderWith({
    'shards/one.json': resultsFile([{}]),
    'elsewhere/two.json': resultsFile([{ key: 'other', status: 'fail' }]),
  });
  symlinkSync(join(folder, 'elsewhere'), join(folder, 'shards/two'), 'junction');
  symlinkSync(join(folder, 'shards'), join(folder, 'elsewhere/back'), 'junction');
  expect((await hotato('prove --saved shards', folder)).status).toBe(1);
});

test('a link to the latest run is not one more run', async () => {
  const folder = folderWith({ 'runs/run-1/a.json': resultsFile([{}]), 'runs/run-2/a.json': resultsFile([{}]) });
  symlinkSync(join(folder, 'runs/run-2'), join(folder, 'runs/latest'), 'junction');
  expect(readTrend(join(folder, 'runs'), { order: 'name' }).runs.map(({ name }) => name)).toEqual(['run-1', 'run-2']);
});

test('a folder that lacks a shard is no pass, though one shard may be named alone', async () => {
  const folder = folderWith();
  for (const id of ['a', 'b']) contractWith({ parent: join(folder, 'contracts'), id });
  const save = async (index) => {
    const { json } = await hotatoJson(`contract verify contracts --shard ${index}/2`, folder);
    addFiles(folder, { [`shards/${index}.json`]: json });
  };
  await save(1);
  expect(await hotato('prove --saved shards', folder)).toMatchObject({
    status: 2,
    stdout: expect.stringContaining('Shard 2/2 of contracts is missing'),
  });
  expect((await hotato('prove --saved shards/1.json', folder)).status).toBe(0);
  await save(2);
  expect((await hotato('prove --saved shards', folder)).status).toBe(0);
});

test('a contract that was moved into the folder of another is still checked', async () => {
  const outer = contractWith();
  editContract(contractWith({ parent: outer, id: 'inner' }), (file) =>
    Object.assign(file.label, { expected_behavior: 'hold' }),
  );
  expect((await hotatoJson('contract verify .', outer)).json).toMatchObject({ count: 2, exit_code: 1 });
});

describe('a saved run that contradicts itself is no pass', () => {
  const prove = async (run) => (await hotato('prove --saved run.json', folderWith({ 'run.json': run }))).status;

  test('its exit code', async () => {
    const run = pythonRun(pythonEvent('a', true, { passed: true, seconds_to_yield: 0.3 }));
    expect([await prove(run), await prove({ ...run, exit_code: 1 })]).toEqual([0, 2]);
  });

  test("a contract's other fields", async () => {
    const { json } = await hotatoJson('contract verify .', contractWith());
    const edit = (fields) => prove({ ...json, results: [{ ...json.results[0], ...fields }] });
    expect([await edit({}), await edit({ passed: false }), await edit({ authenticity: 'tampered' })]).toEqual([
      0, 1, 1,
    ]);
  });
});

test('a link to a contract that git wrote as a file is not passed over', async () => {
  const folder = folderWith({ 'linked.hotato': '../shared/linked.hotato' });
  contractWith({ parent: folder });
  expect(await hotato('contract verify .', folder)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/linked\.hotato.*: a file stands where a folder is needed/),
  });
});

test("a fault in a contract's assertions is not put down to the top of its file", async () => {
  const contract = editContract(contractWith(), (file) => Object.assign(file, { assertions: [] }));
  expect((await hotato('contract verify .', contract)).stderr).toContain('"assertions" must be of type object');
});

test('a fixture that was relabelled after a person signed its label says so', async () => {
  const run = async (decision) => {
    const folder = folderWith();
    addFiles(folder, fixtureFiles(0.3, { ...YIELD_LABEL, label_record: { decision } }));
    return (await hotato('run --scenarios own/scenarios --audio own/audio', folder)).stdout;
  };
  expect(await run('hold')).toContain('is for another label');
  expect(await run('yield')).not.toContain('label record');
});
