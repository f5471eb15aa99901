import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { deaf, mono, quick } from '../support/calls.js';
import { expectToFitSchema, folderWith, hotato, hotatoJson } from '../support/index.js';

const BY_NPX = { npm_config_user_agent: 'npm/10' };
const BY_PATH = { npm_config_user_agent: '' };

/** The arguments in the last line of some output. */
function nextIn({ stdout }) {
  const [, line] = /\n {2}(?:npx )?hotato (.*)\n$/.exec(stdout);
  return line.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", ''));
}

test('doctor, demo and start each end with a command that runs, and lead to init', async () => {
  const folder = folderWith({ 'package.json': {} });
  const checked = await hotato(['doctor', '--out', 'my out'], folder, BY_NPX);
  expect(checked.stdout).toContain('10 good calls pass, and 10 bad calls fail');
  expect(checked.stdout).toMatch(/npx hotato demo --out 'my out'\n$/);
  const shown = await hotato(nextIn(checked), folder, BY_PATH);
  expect(shown.stdout).toContain('1 passed, 3 failed');
  expect(shown.stdout).not.toContain('npx');
  const toured = await hotato(nextIn(shown), folder);
  expect(toured.stdout).toMatch(/CRITICAL barge-in.*FAIL.*hotato verify: PASS. 3 fixed/s);
  expect([checked.status, shown.status, toured.status, nextIn(toured)]).toEqual([0, 0, 0, ['init']]);
  for (const page of ['doctor.html', 'demo.html', 'demo/scan.html'])
    expect(existsSync(join(folder, 'my out', page))).toBe(true);
});

test('demo --fail exits as its verdicts would, with a failure of each label', async () => {
  const folder = folderWith();
  const { status, json } = await hotatoJson('demo --fail --stack vapi', folder);
  expectToFitSchema(json, 'envelope');
  expect([status, json.exit_code, json.bundled]).toEqual([1, 1, true]);
  expect(json.events.filter(({ verdict }) => !verdict.passed).map(({ category }) => category)).toEqual([
    'should_yield',
    'should_not_yield',
    'should_respond',
  ]);
  expect(readFileSync(join(folder, json.report_path), 'utf8')).toContain('stopSpeakingPlan');
});

test('start can be run again, and needs --demo', async () => {
  const folder = folderWith();
  await hotato('start --demo', folder);
  const { status, json } = await hotatoJson('start --demo', folder);
  expectToFitSchema(json, 'start');
  expect([status, json.steps[1].output.result.passed, json.steps[2].output.passed]).toEqual([0, false, true]);
  expect(json.notes).toContainEqual(expect.stringContaining('fails on purpose'));
  const onItsCalls =
    'verify --before hotato-output/demo/before --after hotato-output/demo/after --min-evidence measured';
  expect(await hotatoJson(onItsCalls, folder)).toMatchObject({ status: 2, json: { evidence_tier: 'asserted' } });
  expect((await hotato('start', folder)).status).toBe(2);
});

test('start leaves files for the next commands, and init does not take its contract for yours', async () => {
  const folder = folderWith({ 'package.json': {} });
  const { stdout } = await hotato('start --demo', folder);
  const [promote, verify] = /Try them yourself\n(.*)\n(.*)/
    .exec(stdout)
    .slice(1)
    .map((line) => nextIn({ stdout: `\n${line}\n` }));
  expect((await hotato(promote, folder)).status).toBe(0);
  expect(await hotato(verify, folder)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('fails on purpose'),
  });
  const { json } = await hotatoJson('init', folder);
  expect(json.files).toContainEqual({ path: 'contracts/sample-interruption.hotato', action: 'created' });
  expect(json.next).toContainEqual(expect.stringContaining('Delete contracts/demo-missed-interruption.hotato'));
});

test('start overwrites nothing of yours, and adds no failure to your contracts', async () => {
  const mine = {
    'hotato-sweep.json': 'mine',
    'hotato-output/scan.json': 'mine',
    'contracts/mine.hotato/contract.json': 'mine',
  };
  const folder = folderWith(mine);
  const { status, stdout } = await hotato('start --demo', folder);
  expect([status, readdirSync(folder).sort(), readdirSync(join(folder, 'contracts'))]).toEqual([
    0,
    ['contracts', 'hotato-output', 'hotato-sweep.json'],
    ['mine.hotato'],
  ]);
  for (const name of Object.keys(mine)) expect(readFileSync(join(folder, name), 'utf8')).toBe('mine');
  expect(stdout).toContain('contracts was left as it is');
});

test.each([
  ['a bad call', deaf, 0, 'pin'],
  ['a good call', quick, 0, 'scan'],
  ['a mono call', mono, 2, 'doctor'],
])('doctor on %s', async (_, wav, code, command) => {
  const folder = folderWith({ 'my calls/one.wav': wav });
  const args = ['doctor', '--stereo', 'my calls/one.wav', '--out', 'out'];
  const seen = await hotato(args, folder);
  expect([seen.status, nextIn(seen)[0], (await hotato(nextIn(seen), folder)).status]).toEqual([code, command, code]);
  expectToFitSchema(JSON.parse((await hotato([...args, '--format', 'json'], folder)).stdout), 'doctor');
});

test('doctor fails on a runner that is too old, and on a folder that it cannot write in', async () => {
  const folder = folderWith({ 'node_modules/vitest/package.json': { version: '2.1.9' }, taken: '' });
  const { status, json } = await hotatoJson('doctor --out taken', folder);
  expectToFitSchema(json, 'doctor');
  expect([status, json.checks.filter((check) => check.status === 'fail').map(({ name }) => name)]).toEqual([
    1,
    ['vitest', 'reports'],
  ]);
});
