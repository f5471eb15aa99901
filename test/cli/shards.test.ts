import { describe, expect, test } from 'vitest';
import { resultsFile, runAction } from '../support/action.js';
import { contractWith } from '../support/contracts.js';
import { folderWith, hotato, hotatoJson } from '../support/index.js';
import { screen } from '../support/screen.js';

const shard = (index, { workflow_run, checks = [{ key: `check-${index}` }], ...split } = {}) => ({
  ...resultsFile(checks),
  workflow_run,
  shard: { of: 'vitest', index, count: 2, whole: 'same', ...split },
});

/** Each file is in a folder of its own, as a download of artifacts leaves them. */
const save = (files) => ({
  folder: folderWith(Object.fromEntries(files.map((file, at) => [`all/${at}/r.json`, file]))),
  paths: files.map((_, at) => `all/${at}/r.json`),
});

describe.each([
  ['every shard', true, [shard(2), shard(1)]],
  ['every shard of two jobs', true, [shard(1), shard(2), shard(1), shard(2)]],
  ['files that record no shard', true, [resultsFile([{ key: 'a' }]), resultsFile([{ key: 'b' }])]],
  ['two shards of three', false, [shard(1, { count: 3 }), shard(3, { count: 3 })]],
  ['one shard twice', false, [shard(1), shard(1)]],
  ['two jobs, of which one lacks a shard', false, [shard(1), shard(2), shard(1)]],
  ['shards of two counts', false, [shard(1), shard(2, { count: 3 })]],
  ['shards of two runners', false, [shard(1), shard(2, { of: 'jest' })]],
  ['shards of other test files', false, [shard(1), shard(2, { whole: 'other' })]],
  ['shards of two workflow runs', false, [shard(1, { workflow_run: '7' }), shard(2, { workflow_run: '8' })]],
])('%s', (_, isWhole, files) => {
  test(isWhole ? 'pass wherever they are read' : 'get no verdict wherever they are read', async () => {
    const { folder, paths } = save(files);
    const saved = paths.map((_, at) => `--saved all/${at}`).join(' ');
    for (const line of [`report ${paths.join(' ')} --format md`, 'prove --saved all', `prove ${saved}`])
      expect((await hotato(line, folder)).status, line).toBe(isWhole ? 0 : 2);
    const { outputs } = await runAction(folder, { inputs: { results: 'all/*/r.json' } });
    expect(outputs.status).toBe(isWhole ? 'pass' : 'inconclusive');
  });
});

test('the report says which file is missing, does not belong or is one too many', async () => {
  const files = [shard(1), shard(1), shard(2), shard(2, { whole: 'other' })];
  const { folder, paths } = save(files);
  const show = async (...chosen) => screen(await hotato(['report', ...chosen.map((at) => paths[at])], folder));
  expect(await show(0, 1)).toMatchInlineSnapshot(`
    "hotato INCONCLUSIVE: 1 inconclusive, 1 passed

    Shard 2/2 of the Vitest run is missing, or did not finish. Add its file or, to read one shard alone, name only that file.

    Strength of the evidence: 0 of 4 ("none") for 1 check, since there is nothing to go on; 1 of 4 ("asserted") for 1.

    Listen: hotato-output/report.html
    [exit 2]"
  `);
  expect(await show(0, 3)).toMatchInlineSnapshot(`
    "hotato INCONCLUSIVE: 2 inconclusive, 2 passed

    Shard 2/2 of the Vitest run is missing. all/3/r.json does not belong with all/0/r.json, since other tests were split. Give every shard of one run.

    Shard 1/2 of the Vitest run is missing. all/0/r.json does not belong with all/3/r.json, since other tests were split. Give every shard of one run.

    Strength of the evidence: 0 of 4 ("none") for 2 checks, since there is nothing to go on; 1 of 4 ("asserted") for 2.

    Listen: hotato-output/report.html
    [exit 2]"
  `);
  expect(await show(0, 1, 2)).toMatchInlineSnapshot(`
    "hotato INCONCLUSIVE: 1 inconclusive, 2 passed

    Shard 1/2 of the Vitest run is in all/0/r.json and all/1/r.json, but shard 2/2 is only in all/2/r.json. Add the file that is missing, or leave out the copy.

    Strength of the evidence: 0 of 4 ("none") for 1 check, since there is nothing to go on; 1 of 4 ("asserted") for 2.

    Listen: hotato-output/report.html
    [exit 2]"
  `);
  expect(await show(0)).toMatchInlineSnapshot(`
    "hotato PASS: 1 passed

    Warning: all/0/r.json is only shard 1/2 of the Vitest run. The others were not read.

    Strength of the evidence: 1 of 4 ("asserted"), since a saved result was not scored again.

    Listen: hotato-output/report.html
    [exit 0]"
  `);
});

test("one shard's job may name its own files, but a pattern that finds one shard is no pass", async () => {
  const { folder, paths } = save([shard(1), shard(1, { of: 'contracts' })]);
  const act = async (results) => (await runAction(folder, { inputs: { results } })).outputs.status;
  expect([await act(paths.join('\n')), await act('all/0/*.json')]).toEqual(['pass', 'inconclusive']);
  expect((await hotato(`report ${paths[0]} --results again/r.json`, folder)).status).toBe(0);
  expect((await hotato('prove --saved again', folder)).status).toBe(2);
});

test('a shard may have no checks, but not all of them', async () => {
  for (const [checks, code] of [
    [[{}], 0],
    [[], 2],
  ]) {
    const { folder, paths } = save([shard(1, { checks }), shard(2, { checks: [] })]);
    expect((await hotato(['report', ...paths], folder)).status).toBe(code);
    expect((await hotato('prove --saved all', folder)).status).toBe(code);
    expect((await runAction(folder, { inputs: { results: 'all' } })).status).toBe(code);
  }
});

test('a release that is given only some shards is not complete', async () => {
  const { folder, paths } = save([1, 2, 3].map((index) => shard(index, { count: 3 })));
  const record = async (given) =>
    (await hotatoJson(`release record ${given} --release v1 --home home`, folder)).json.recorded.complete;
  expect([await record(`${paths[0]} ${paths[1]}`), await record('all/0 all/1 all/2')]).toEqual([false, true]);
});

test('shards of contracts belong together only if the same contracts were split', async () => {
  const folder = folderWith();
  for (const id of ['b', 'c']) contractWith({ parent: `${folder}/contracts`, id });
  const verify = (index) => hotato(`contract verify contracts --shard ${index}/2 --results ${index}.json`, folder);
  await verify(1);
  await verify(2);
  expect((await hotato('report 1.json 2.json', folder)).status).toBe(0);
  contractWith({ parent: `${folder}/contracts`, id: 'a' });
  await verify(2);
  expect((await hotato('report 1.json 2.json', folder)).status).toBe(2);
});
