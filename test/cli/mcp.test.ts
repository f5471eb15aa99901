import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import {
  addFiles,
  BIN,
  expectToFitSchema,
  folderWith,
  hotato,
  hotatoJson,
  interruption,
  node,
  ROOT,
  spawnHotato,
} from '../support/index.js';
import { person } from '../support/keys.js';
import { connect } from '../support/mcp.js';

const GOOD = interruption();
const BAD = interruption({ stopAfter: null });
const CREATE = 'contract create --onset 2 --expect yield --id cut-in';
const testOf = (assertion, more = {}) => ({
  kind: 'hotato.conversation-test',
  version: 1,
  id: 'one',
  assertions: { deterministic: [{ id: 'check', ...assertion }] },
  ...more,
});
const SAYS_HELLO = { kind: 'phrase', regex: 'hello' };
const HELLO = [{ role: 'agent', text: 'hello' }];

async function connectForTest(...args) {
  const server = await connect(...args);
  onTestFinished(() => server.client.close());
  return server;
}

/** The server starts in `project`. `project-private` begins with the same letters, and is out of bounds. */
const parent = folderWith({
  'project/good.wav': GOOD,
  'project/bad.wav': BAD,
  'project/hello.json': HELLO,
  'project/hello.test.json': testOf(SAYS_HELLO),
  'project-private/call.wav': BAD,
  'project-private/hello.json': HELLO,
  'project-private/deep/.keep': '',
});
const cwd = join(parent, 'project');
const outside = join(parent, 'project-private');
cpSync(join(ROOT, 'examples/conversation/calls'), join(cwd, 'calls'), { recursive: true });
cpSync(join(ROOT, 'examples/conversation/refund.test.yaml'), join(cwd, 'refund.test.yaml'));
const { client, call } = await connect(cwd, { env: { HOTATO_FLEET_HOME: join(parent, 'no-workspace') } });
afterAll(() => client.close());

test('it lists its tools, and describes every argument', async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual([
    'voice_eval_run',
    'autopsy',
    'pin',
    'contract_verify',
    'test_run',
    'fleet_status',
    'candidate_list',
    'contract_list',
    'trial_explain',
    'artifact_verify',
    'experiment_propose',
    'experiment_run',
    'clone_cleanup',
  ]);
  for (const { inputSchema } of tools) {
    expect(inputSchema.additionalProperties).toBe(false);
    for (const { description } of Object.values(inputSchema.properties)) expect(description).toMatch(/\.$/);
  }
  expect(client.getInstructions()).toContain(cwd);
});

test('min_evidence refuses a pass on a supplied transcript', async () => {
  const given = { test: 'hello.test.json', transcript: 'hello.json' };
  expect(await call('test_run', { ...given, min_evidence: 'asserted' })).toMatchObject({ exit_code: 0 });
  expect(await call('test_run', { ...given, min_evidence: 'measured' })).toMatchObject({
    evidence_tier: 'asserted',
    exit_code: 2,
  });
});

test("every argument stands for a flag that the tool's command has", async () => {
  const sampleOf = ({ type, enum: choices }) => choices?.[0] ?? { string: 'a=agent.html', boolean: true }[type] ?? 1;
  for (const { name, inputSchema } of (await client.listTools()).tools) {
    const values = Object.entries(inputSchema.properties).map(([key, schema]) => [key, sampleOf(schema)]);
    expect((await call(name, Object.fromEntries(values))).message).not.toMatch(/unknown option|too many/);
  }
});

describe('voice_eval_run', () => {
  test.each([
    [{ stereo: 'good.wav' }, '--stereo good.wav', 0],
    [{ stereo: 'bad.wav', onset_sec: 2, stack: 'vapi' }, '--stereo bad.wav --onset 2 --stack vapi', 1],
    [{ stereo: 'good.wav', max_time_to_yield_sec: 0.1 }, '--stereo good.wav --max-time-to-yield 0.1', 1],
    [{ stereo: 'good.wav', max_talk_over_sec: 0 }, '--stereo good.wav --max-talk-over 0', 1],
    [
      { stereo: 'good.wav', expect: 'hold', onset_sec: 2, caller: null },
      '--stereo good.wav --expect hold --onset 2',
      1,
    ],
    [
      { stereo: 'good.wav', onset_sec: 6, caller_channel: 1, agent_channel: 0 },
      '--stereo good.wav --onset 6 --caller-channel 1 --agent-channel 0',
      2,
    ],
    [{ suite: 'barge-in' }, '--suite barge-in', 0],
    [{ suite: 'barge-in-defects' }, '--suite barge-in-defects', 1],
  ])('gives the envelope of the command line for %j', async (values, flags, exitCode) => {
    const envelope = await call('voice_eval_run', values);
    expectToFitSchema(envelope, 'envelope');
    expect(envelope).toEqual((await hotatoJson(`run ${flags}`, cwd)).json);
    expect(envelope.exit_code).toBe(exitCode);
  });

  test('writes a report, and replaces no other page', async () => {
    const write = (stereo, report_path) => call('voice_eval_run', { stereo, report_path });
    const read = (path) => readFileSync(join(cwd, path), 'utf8');
    expect(await write('good.wav', 'out/a.html')).toMatchObject({ report_path: 'out/a.html', exit_code: 0 });
    expect(await write('bad.wav', 'out/a.html')).toMatchObject({ report_path: 'out/a.html', exit_code: 1 });
    expect(read('out/a.html')).toContain('The agent never stopped');

    addFiles(cwd, { 'index.html': 'mine' });
    expect(await write('good.wav', 'index.html')).toMatchObject({ error_code: 'file_exists' });
    expect(await write('good.wav', '.env')).toMatchObject({ error_code: 'usage_error' });
    expect(read('index.html')).toBe('mine');
  });
});

test('autopsy finds an incident, pin keeps it, and contract_verify fails on it', async () => {
  const found = await call('autopsy', { stereo: 'bad.wav' });
  expectToFitSchema(found, 'autopsy');
  const wanted = { incident: found.incidents[0].id, id: 'talks-on' };
  expect(await call('pin', wanted)).toMatchObject({ dir: join('contracts', 'talks-on.hotato'), exit_code: 0 });
  expect(await call('pin', { ...wanted, force: false })).toMatchObject({ error_code: 'file_exists' });
  expect(await call('pin', { ...wanted, force: true })).toMatchObject({ exit_code: 0 });
  const verified = await call('contract_verify', { dir: 'contracts' });
  expectToFitSchema(verified, 'contract-verify');
  expect(verified).toMatchObject({ summary: { passed: 0, failed: 1 }, exit_code: 1 });
});

test('test_run passes a refund that was made, and neither one that was claimed nor one without evidence', async () => {
  const run = (evidence) =>
    call('test_run', { test: 'refund.test.yaml', transcript: 'calls/transcript.json', ...evidence });
  const of = (name) => ({ trace: `calls/${name}/trace.jsonl`, state: `calls/${name}/state.json` });
  expect(await run(of('honest'))).toMatchObject({ kind: 'hotato.test-run', exit_code: 0 });
  expect(await run(of('claimed'))).toMatchObject({ exit_code: 1 });
  expect(await run({})).toMatchObject({ success: { passed: false } });
});

test.each([
  ['voice_eval_run', {}, 'missing_input', '"stereo" FILE, or "caller"'],
  ['voice_eval_run', { stereo: 'good.wav', suite: 'gold' }, 'mode_conflict', '"stereo" is for a single call'],
  ['voice_eval_run', { mono: 'bad.wav', stereo: 'good.wav' }, 'mode_conflict', 'Name the audio once'],
  ['autopsy', { mono: 'bad.wav', stereo: 'good.wav' }, 'mode_conflict', 'Name the audio once'],
  ['voice_eval_run', { stereo: 'gone.wav' }, 'file_not_found', 'gone.wav'],
  ['voice_eval_run', { stereo: 'good.wav/a.wav' }, 'io_error', 'a file stands where a folder is needed'],
  ['voice_eval_run', { suite: 'bronze' }, 'unknown_suite', 'Use barge-in, silver'],
  ['voice_eval_run', { stereo: 'good.wav', max_talk_over: 0 }, 'usage_error', 'Did you mean "max_talk_over_sec"?'],
  ['voice_eval_run', { stereo: 'good.wav', agent_url: 'x' }, 'usage_error', 'no argument "agent_url"'],
  ['voice_eval_run', { stereo: 'good.wav', onset_sec: 'soon' }, 'usage_error', '"onset_sec" is wrong'],
  ['voice_eval_run', { stereo: 'a\0.wav' }, 'usage_error', 'NUL'],
  ['voice_eval_run', { stereo: '--version' }, 'file_not_found', '--version'],
  ['contract_verify', { dir: '--help' }, 'file_not_found', '--help'],
  ['pin', {}, 'missing_input', '"incident"'],
])('%s with %j gives the usual error', async (name, values, code, text) => {
  const error = await call(name, values);
  expectToFitSchema(error, 'error');
  expect(error).toMatchObject({ error_code: code, message: expect.stringContaining(text) });
});

describe('it keeps to its folder', () => {
  const link = (target, name) => symlinkSync(join(outside, target), join(cwd, name), 'junction');
  const listing = () => readdirSync(parent, { recursive: true }).filter((path) => !/^project[/\\]/.test(path));
  let before = [];

  beforeAll(async () => {
    await hotato(`${CREATE} --stereo call.wav --out contracts`, outside);
    await hotato(`${CREATE} --stereo good.wav --out hollow`, cwd);
    rmSync(join(cwd, 'hollow/cut-in.hotato/audio/event.wav'));
    link('contracts/cut-in.hotato/audio/event.wav', 'hollow/cut-in.hotato/audio/event.wav');
    const { id } = await call('autopsy', { stereo: 'bad.wav' });
    const saved = JSON.parse(readFileSync(join(cwd, 'hotato-output', `${id}.json`), 'utf8'));
    addFiles(cwd, {
      'edited.json': { ...saved, input: { ...saved.input, files: [join(outside, 'call.wav')] } },
      'pulled.wav': GOOD,
      'pack.test.json': testOf({ kind: 'policy', pack_path: '../project-private/hello.json' }),
      'bundle.test.json': testOf({ kind: 'timing_contract', bundle: '../project-private/contracts/cut-in.hotato' }),
      'no-bundle.test.json': testOf({ kind: 'timing_contract', bundle: '../project-private/gone.hotato' }),
      'scenario.test.json': testOf(SAYS_HELLO, { scenario: 'linked/hello.json' }),
    });
    mkdirSync(join(cwd, 'a/b/c'), { recursive: true });
    mkdirSync(join(cwd, 'some'));
    link('', 'linked');
    link('deep', 'deep');
    link('call.wav', 'link.wav');
    link('gone', 'broken');
    link('hello.json', 'pulled.call.json');
    link('contracts', 'some/more');
    symlinkSync(join(cwd, 'a/b/c'), join(cwd, 'down'), 'junction');
    before = listing();
  });

  const words = { transcript: 'hello.json' };
  test.each([
    ['a path that goes up', 'voice_eval_run', { stereo: '../project-private/call.wav' }],
    ['an absolute path', 'autopsy', { stereo: join(outside, 'call.wav') }],
    ['a file that is not there', 'autopsy', { stereo: '../gone.wav' }],
    ['the second of two files', 'voice_eval_run', { caller: 'good.wav', agent: 'link.wav' }],
    ['a linked folder', 'autopsy', { stereo: 'linked/call.wav' }],
    ['the parent of a linked folder', 'autopsy', { stereo: 'deep/../call.wav' }],
    ['a path that leaves only when it is tidied', 'autopsy', { stereo: 'down/../../bad.wav' }],
    ['the transcript beside a recording', 'autopsy', { stereo: 'pulled.wav' }],
    ['a file URL', 'test_run', { test: 'hello.test.json', transcript: `file://${outside}/hello.json` }],
    ['a test', 'test_run', { test: 'linked/hello.json' }],
    ["a test's policy pack", 'test_run', { test: 'pack.test.json', ...words }],
    ["a test's contract", 'test_run', { test: 'bundle.test.json', ...words }],
    ["a test's contract that is not there", 'test_run', { test: 'no-bundle.test.json', ...words }],
    ["a test's scenario", 'test_run', { test: 'scenario.test.json' }],
    ["a saved autopsy's recording", 'pin', { incident: 'edited.json#1' }],
    ['a folder of contracts', 'contract_verify', { dir: '..' }],
    ['a link among the contracts', 'contract_verify', { dir: 'some' }],
    ["a contract's audio", 'contract_verify', { dir: 'hollow' }],
    ['a report', 'voice_eval_run', { stereo: 'good.wav', report_path: 'linked/new/a.html' }],
    ['the report of a run that breaks off', 'voice_eval_run', { report_path: '../a.html' }],
    ['writing above it', 'pin', { incident: 'bad.wav#1', out: '../new' }],
    ['writing through a link', 'pin', { incident: 'bad.wav#1', out: 'linked/new' }],
    ['writing through a broken link', 'pin', { incident: 'bad.wav#1', out: 'broken' }],
    ['replacing through a link', 'pin', { incident: 'bad.wav#1', out: 'some/more', id: 'cut-in', force: true }],
  ])('and refuses %s', async (_, name, values) => {
    expect(await call(name, values)).toMatchObject({ error_code: 'outside_folder' });
    expect(listing()).toEqual(before);
  });

  test('and refuses to save where hotato-output is a link', async () => {
    renameSync(join(cwd, 'hotato-output'), join(cwd, 'kept'));
    link('deep', 'hotato-output');
    expect(await call('autopsy', { stereo: 'bad.wav' })).toMatchObject({ error_code: 'outside_folder' });
    expect(listing()).toEqual(before);
  });

  test('but takes an absolute path, a link and a name that begins with two dots, inside it', async () => {
    addFiles(cwd, { 'a/b/c/good.wav': GOOD, '..good.wav': GOOD });
    for (const stereo of [join(cwd, 'good.wav'), 'down/good.wav', 'a/../good.wav', '..good.wav'])
      expect(await call('voice_eval_run', { stereo })).toMatchObject({ exit_code: 0 });
  });
});

test('--root names the folder, compressed audio is decoded in it, and a client of the newest protocol is served', async () => {
  const folder = folderWith({ 'call.mp3': readFileSync(join(ROOT, 'test/audio/call.mp3')) });
  const { call } = await connectForTest(cwd, {
    flags: ['--root', folder],
    env: { TMPDIR: join(folder, '../no-such-folder') },
    options: { versionNegotiation: { mode: { pin: '2026-07-28' } } },
  });
  expect(await call('voice_eval_run', { stereo: 'call.mp3' })).toMatchObject({ exit_code: 0 });
  expect(await call('voice_eval_run', { stereo: join(cwd, 'good.wav') })).toMatchObject({
    error_code: 'outside_folder',
  });
  expect(readdirSync(folder)).toEqual(['call.mp3']);
});

test('the signing key in the home folder counts, though no tool may name it', async () => {
  const home = folderWith({ '.hotato/attest.key': 'secret' });
  const folder = folderWith({ 'good.wav': GOOD, 'hello.test.json': testOf(SAYS_HELLO) });
  await hotato(`${CREATE} --stereo good.wav --out contracts`, folder);
  const { call } = await connectForTest(folder, { env: { HOME: home, USERPROFILE: home } });
  expect(await call('contract_verify', { dir: 'contracts' })).toMatchObject({
    results: [{ authenticity: 'unsigned', passed: false }],
  });
  expect(await call('test_run', { test: join(home, '.hotato/attest.key') })).toMatchObject({
    error_code: 'outside_folder',
  });
});

test('it checks with trusted keys, and never signs with the key of the person who started it', async () => {
  const alice = person('alice');
  const folder = folderWith({ 'bad.wav': BAD, 'keys/alice.pub': alice.pem });
  const { call } = await connectForTest(folder, { env: alice.env });
  expect(await call('pin', { incident: 'bad.wav#1' })).toMatchObject({ result: { signatures: [] } });
  const verify = async () => (await call('contract_verify', { dir: 'contracts', trusted_keys: 'keys' })).results[0];
  expect((await verify()).reasons).toEqual([expect.stringContaining('not signed by a key in keys')]);
  await hotato('contract sign contracts', folder, alice.env);
  expect((await verify()).authenticated).toBe(true);
});

test('it ends with its input, having printed nothing, and names a --root that is missing', async () => {
  expect(await spawnHotato('mcp', cwd)).toMatchObject({ status: 0, stdout: '' });
  expect(await spawnHotato('mcp --root gone', cwd)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('gone does not'),
  });
});

test('neither the matchers nor another command loads it', () => {
  const folder = folderWith({
    'package.json': {},
    'good.wav': GOOD,
    'loaded.cjs': `process.on('exit', () => console.log(Object.keys(require.cache).some((path) => /lib.mcp/.test(path))));`,
    'use.cjs': `require('hotato/matchers').toYield(require('hotato').loadCall('good.wav'));`,
  });
  const loads = (...args) =>
    node(['-r', './loaded.cjs', ...args], folder)
      .stdout.trim()
      .split('\n')
      .at(-1);
  expect([loads('use.cjs'), loads(BIN, 'run', '--stereo', 'good.wav'), loads(BIN, 'mcp')]).toEqual([
    'false',
    'false',
    'true',
  ]);
});
