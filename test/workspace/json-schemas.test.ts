import { expect, test } from 'vitest';
import { deaf, falseStop, mono, quick } from '../support/calls.js';
import { expectToFitSchema, folderWith, hotatoJson } from '../support/index.js';
import { fixtures } from '../support/ladder.js';

test('every command of the workspace has a schema, and keeps to it', async () => {
  const cwd = folderWith({
    ...{ 'v1/deaf.wav': deaf, 'v1/mono.wav': mono, 'v2/quick.wav': quick, 'v2/mhm.wav': falseStop },
    ...fixtures('before', { cut: 'misses', mhm: 'holds' }),
    ...fixtures('after', { cut: 'stops', mhm: 'holds' }),
  });
  const { commands } = (await hotatoJson('describe')).json;
  const untried = new Set(commands.map(({ name }) => name).filter((name) => /^(fleet|release) /.test(name)));
  async function check(name, rest = '', home = 'store') {
    const { json } = await hotatoJson(`${name} ${rest}`.trim(), cwd, { HOTATO_FLEET_HOME: home });
    expect(json.error_code, json.message).toBeUndefined();
    expectToFitSchema(json, commands.find((each) => each.name === name).output_schema.replace('.schema.json', ''));
    untried.delete(name);
    return json;
  }

  await check('fleet init');
  await check('fleet agent add', '--agent-id support');
  await check('fleet ingest', '--agent support --release v1 v1');
  await check('fleet run', '--agent support --release v2 --recordings v2/quick.wav v2/mhm.wav');
  await check('fleet discover', '--agent support');
  await check('fleet discover', '--agent support v1/deaf.wav');
  const [{ candidate_id: moment, call_id: call }] = await check('fleet review', '--kind barge-in');
  await check('fleet label', `${moment} --decision yield`);
  await check('fleet note', `${moment} rude`);
  await check('fleet contract create', `--from-candidate ${moment}`);
  await check('fleet contract create', '--labelled --out more');
  await check('fleet contract list');
  await check('fleet undo');
  await check('fleet history', moment);
  for (const name of ['agent list', 'review', 'status', 'trend', 'benchmark', 'export']) await check(`fleet ${name}`);
  await check('fleet export', '--out all.json');
  await check('fleet canary', 'v1 v2');

  await check('fleet experiment create', 'step --battery before --min-n 1');
  await check('fleet experiment run', 'step --before before --after after');
  await check('fleet experiment approve', 'step --approver dana');
  await check('fleet experiment show', 'step');
  await check('fleet experiment propose', 'before --stack vapi');

  await check('run', '--stereo v2/quick.wav --results results.json --release v1');
  await check('release record', 'results.json --release v2');
  await check('release compare', 'v1 v2');
  await check('release record', 'results.json --release v1');
  await check('release discard', '1 --reason broke');
  await check('release show', 'v1');
  await check('release list');

  await check('fleet backup', 'saved');
  await check('fleet restore', 'saved', 'restored');
  await check('fleet retention', '--keep-days 30');
  await check('fleet retention', `${call} --consent withdrawn`);
  await check('fleet redact', `${call} --from 1 --to 2`);
  await check('fleet retention', '--apply --yes');
  await check('fleet delete', '--release v2 --yes');
  // The tests of `apply` check this one, since it takes the receipt of a platform.
  expect([...untried]).toEqual(['fleet experiment cleanup']);
});
