import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadCall, runConversationTest } from '@hotato/api';
import { readResults } from '@hotato/findings/compare';
import { expect, test } from 'vitest';
import { addFiles, folderWith, hotato, hotatoJson, ROOT } from '../support/index.js';
import { startPlatform } from '../support/platform.js';

// The files in test/stored/ are as version 0.1.0 wrote them, and are never written again. If a test here fails, fix the reader.
const STORED = join(ROOT, 'test/stored');
const INCIDENT = 'apx-27aaf825c8f5#1';
const STOP = expect.closeTo(1.51, 1);
const SIGNED = { HOTATO_ATTEST_KEY: 'stored-test-key' };

function copy() {
  const folder = folderWith();
  cpSync(STORED, folder, { recursive: true });
  return folder;
}

test.each([
  ['a contract', 'contracts'],
  ['its pack', 'unpacked'],
])('%s is still sealed, signed and passing', async (_, dir) => {
  const folder = copy();
  if (dir === 'unpacked')
    expect((await hotato('contract unpack late-stop.hotato.pack --out unpacked', folder)).status).toBe(0);
  expect((await hotatoJson(`contract verify ${dir}`, folder, SIGNED)).json.results).toMatchObject([
    {
      id: 'late-stop',
      passed: true,
      authenticity: 'authenticated',
      onset_sealed: true,
      bounds: { max_time_to_yield_sec: 2 },
      measurement: { seconds_to_yield: STOP },
    },
  ]);
});

test('a contract on an answer is still sealed, signed and passing', async () => {
  expect((await hotatoJson('contract verify contracts-v2', copy(), SIGNED)).json.results).toMatchObject([
    { id: 'answer', expect: 'respond', passed: true, authenticity: 'authenticated', onset_sealed: true },
  ]);
});

test('a fixture still fails, and a results file still knows it as the same check', async () => {
  const folder = copy();
  const command = 'run --scenarios fixtures/scenarios --audio fixtures/audio --base results.json --results now.json';
  expect(await hotato(command, folder)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/base: 1 still failing\.$/m),
  });
  const [stored, now] = ['results.json', 'now.json'].map((name) => readResults([join(folder, name)]));
  const measurements = [{ name: 'time_to_yield', value: STOP, bound: 1 }, { name: 'talk_over' }];
  for (const checks of [stored, now])
    expect(checks).toMatchObject([
      { subject: { id: 'late-stop' }, status: 'fail', terms: { label: { expect: 'yield' } }, measurements },
    ]);
});

test.each([
  ['results.json', 'fail'],
  ['envelope.json', 'fail'],
  ['contract-verify.json', 'pass'],
])('the saved run %s is still a %s', async (name, status) => {
  expect((await hotatoJson(`prove --saved ${name}`, copy())).json.parts).toMatchObject([
    { status, checks: [{ id: 'late-stop', status, evidence: 'recording' }] },
  ]);
});

test.each([INCIDENT, 'findings/scan.json#1'])('the finding %s can still be pinned', async (incident) => {
  const folder = copy();
  expect((await hotato(`pin ${incident} --from findings --out pinned`, folder)).status).toBe(0);
  expect((await hotatoJson('contract verify pinned', folder)).json.results).toMatchObject([
    { expect: 'yield', passed: false, measurement: { seconds_to_yield: STOP } },
  ]);
});

test("a scan's history is carried on, and its JSON serves as a base", async () => {
  const folder = copy();
  cpSync(join(folder, 'fixtures/audio'), join(folder, 'calls'), { recursive: true });
  expect((await hotato('scan calls --out findings --base findings/scan.json', folder)).status).toBe(0);
  const scansIn = (root) => JSON.parse(readFileSync(join(root, 'findings/scan-history.json'), 'utf8')).scans;
  expect(scansIn(folder)).toEqual([...scansIn(STORED), expect.objectContaining({ dir: '../calls', scored_calls: 2 })]);
});

test('a pulled call still brings its words, its tool calls and its stack', () => {
  expect(loadCall(join(STORED, 'calls/vapi-c0.wav'))).toMatchObject({
    stack: 'vapi',
    transcript: [
      { role: 'agent', text: 'We are open from nine', start: 0.2, end: 3.5 },
      { role: 'caller', text: 'Wait hold on', start: 2, end: 4.3 },
    ],
    trace: {
      spans: [
        { name: 'refund', latencyMs: 500, payload: { arguments: { order: 7 }, result: { ok: true } } },
        { type: 'termination', payload: { by: 'caller' } },
      ],
    },
  });
});

test('a saved conversation still matches its manifest, and its evidence still passes', async () => {
  const folder = copy();
  const evidence = '--transcript saved-run/transcript.json --trace saved-run/trace.jsonl --state saved-run/state.json';
  expect(await hotato('conversation verify saved-run', folder)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('4 files'),
  });
  expect((await hotato(`test run saved-run.test.yaml ${evidence}`, folder)).status).toBe(0);
});

test.each(['trace.jsonl', 'otlp.json'])(
  'the trace %s still passes the assertions that were made from it',
  async (name) => {
    expect((await hotato(`assert run --assertions assertions.yaml --trace ${name}`, copy())).status).toBe(0);
    expect(loadCall({ trace: join(STORED, name) }).trace.spans).toMatchObject([
      { name: 'lookup_order', latencyMs: 300, payload: { result: { status: 'delivered', total: 34 } } },
      { name: 'issue_refund', latencyMs: 700, payload: { arguments: { id: 'B-204', amount: 34 } } },
    ]);
  },
);

test('a first test still passes on its scenario', async () => {
  expect(await hotato('test run refund.test.yaml', copy())).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('2 of 2 runs passed'),
  });
});

test("the judge's cache still gives its vote, and no model is asked", async () => {
  const folder = copy();
  const cache = join(folder, 'judge-cache');
  const judge = { model: 'stored', cache, provider: () => ({ verdict: 'fail', rationale: 'Asked again.' }) };
  const call = loadCall({ transcript: join(folder, 'saved-run/transcript.json') });
  const result = await runConversationTest(join(folder, 'judged.test.yaml'), call, { judge, gateJudge: true });
  expect(result.passed).toBe(true);
  expect(readdirSync(cache)).toHaveLength(1);
});

test('a stored key still opens its account', async (context) => {
  const { url } = await startPlatform(context, 'vapi', [{}]);
  const home = folderWith();
  addFiles(home, { '.hotato/credentials.json': readFileSync(join(STORED, 'credentials.json')) });
  const env = { HOME: home, USERPROFILE: home, VAPI_API_KEY: '' };
  const { stdout } = await hotato(['pull', '--stack', 'vapi', '--base-url', url], home, env);
  expect(stdout).toContain('Saved 1 of 1');
});
