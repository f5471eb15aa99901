import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buzz } from '@hotato/live/testing';
import { expect, test } from 'vitest';
import { folderWith, hotato } from '../support/index.js';
import { checkedJson, fixtures, toLabel } from '../support/ladder.js';
import { screen } from '../support/screen.js';
import { steppedAgent } from '../support/stepped-agent.js';

const FEWER = { target: { improve: { failed_count: 'decrease' } } };
const BEFORE = { a: 'misses', b: 'misses', c: 'lags', d: 'stops', mhm: 'holds' };
const PARTLY = { ...BEFORE, a: 'stops', b: 'stops' };
const COMMAND = 'verify --before before --after after --policy policy.json';

const change = (before, after, policy, files) =>
  folderWith({ ...fixtures('before', before), ...fixtures('after', after), 'policy.json': policy, ...files });
const verify = (folder, flags = '') => checkedJson(`${COMMAND} ${flags}`.trim(), folder, 'verify');
const guarded = (guardrails) => ({ ...FEWER, guardrails });

test('a policy lets a partial fix pass, which fails without one', async () => {
  const yaml =
    'target:\n  improve:\n    failed_count: decrease\n    talk_over_sec_p95: -0.3\nguardrails:\n  max_new_false_yields: 0\n  require_hold_fixture: true\n';
  const folder = change(BEFORE, PARTLY, FEWER, { 'policy.yaml': yaml });
  expect((await hotato('verify --before before --after after', folder)).status).toBe(1);
  expect(screen(await hotato(COMMAND.replace('.json', '.yaml'), folder))).toMatchInlineSnapshot(`
    "Before:  before  5 fixtures
    After:   after   5 fixtures

    FIXED       a    Time to yield: never → 0.31 s (allowed: 1.00 s)
    FIXED       b    Time to yield: never → 0.31 s (allowed: 1.00 s)
    STILL PASS  d    Time to yield: 0.30 s → 0.30 s (allowed: 1.00 s)
    STILL PASS  mhm

    UNCHANGED c
      Time to yield: 1.51 s → 1.52 s (allowed: 1.00 s)
      Talk-over: 1.51 s → 1.52 s
      The agent stopped after 1.52 s, 0.52 s too late (allowed: stop within 1.00 s).

                1s        2s        3s        4s        5s
        caller  ··········███████████████████████·················
        agent   █████████████████████████·························
                          ▲ 2.00 s

      Try: lower the length of speech that counts as an interruption, and drop queued audio when the caller cuts in. Risk: it may then stop for "mhm".

    Policy policy.yaml:
      MET  failed_count          3 → 1 (must fall)
      MET  talk_over_sec_p95     2.33 s → 1.34 s (must fall by 0.30 s or more)
      MET  max_new_false_yields  0 new false stops (allowed: 0)
      MET  require_hold_fixture  1 hold with a verdict before, and one on a new call after

    hotato verify: PASS by the policy. 1 unchanged, 2 fixed, 2 still pass

    Strength of the evidence: 3 of 4 ("paired"), since an earlier and a later call were compared, but the call is a stored recording.
    [exit 0]"
  `);
  expect(await verify(folder)).toMatchObject({
    status: 'fail',
    passed: true,
    regression_axis: { used_to_fail: 3, now_pass: 2, still_fail: 1 },
    hold_axis: { hold_guards: 1, still_pass: 1, regressed: 0 },
    policy: { passed: true, targets: [{ metric: 'failed_count', before: 3, after: 1, met: true }] },
  });
});

const { c: _, ...DROPPED } = PARTLY;
const LOOSENED = { 'after/scenarios/c.json': toLabel('c', 'yield', { max_time_to_yield_sec: 2.5 }) };
const LENIENT = guarded({ max_new_false_yields: 5, max_not_scorable: 5 });

test.each([
  ['a yield that regressed', { ...PARTLY, d: 'misses' }, LENIENT, 1, 'd'],
  ['a failure that got worse', { ...PARTLY, c: 'misses' }, LENIENT, 1, 'c'],
  ['a dropped check', DROPPED, LENIENT, 2, 'c'],
  ['a new check that fails', { ...PARTLY, e: 'misses' }, LENIENT, 1, 'e'],
  ['a loosened check', PARTLY, LENIENT, 2, 'c', LOOSENED],
  ['a relabelled check', { ...PARTLY, c: 'holds' }, LENIENT, 2, 'c'],
  ['a false stop that no guardrail allows', { ...PARTLY, mhm: 'flinches' }, FEWER, 1, 'mhm'],
  ['an unscorable call that no guardrail allows', { ...PARTLY, c: 'unscorableYield' }, FEWER, 2, 'c'],
])('targets that are met do not excuse %s', async (_, after, policy, exit_code, id, files) => {
  expect(await verify(change(BEFORE, after, policy, files))).toMatchObject({
    exit_code,
    policy: { passed: false, targets_met: true, objections: [{ id }] },
  });
});

test('a guardrail allows as many false stops as it names, unless --fail-on-regression is given', async () => {
  const after = { ...PARTLY, mhm: 'flinches' };
  const folder = change(BEFORE, after, guarded({ max_new_false_yields: 1 }));
  expect([(await verify(folder)).exit_code, (await verify(folder, '--fail-on-regression')).exit_code]).toEqual([0, 1]);
  expect(await verify(change(BEFORE, after, guarded({ max_new_false_yields: 0 })))).toMatchObject({
    exit_code: 1,
    regressions: ['mhm'],
    policy: { guardrails: [{ name: 'max_new_false_yields', observed: 1, ok: false }] },
  });
});

test('a failure that became unscorable is not one fewer', async () => {
  const folder = change({ a: 'misses', b: 'misses' }, { a: 'unscorableYield', b: 'misses' }, LENIENT);
  expect(await verify(folder)).toMatchObject({
    exit_code: 1,
    policy: { targets: [{ before: 1, after: 1, met: false }] },
  });
});

test('an unscorable hold is no hold', async () => {
  const policy = guarded({ require_hold_fixture: true, max_not_scorable: 1 });
  const folder = change({ a: 'misses', mhm: 'holds' }, { a: 'stops', mhm: 'unscorableHold' }, policy);
  expect(await verify(folder)).toMatchObject({
    exit_code: 1,
    policy: {
      guardrails: [
        { observed: 0, ok: false },
        { observed: 1, ok: true },
      ],
    },
  });
});

const [EARLIER, LATER] = [fixtures('before', BEFORE), fixtures('after', PARTLY)];
const OLD_HOLD = { 'after/audio/mhm.example.wav': EARLIER['before/audio/mhm.example.wav'] };

test.each([
  guarded({ require_hold_fixture: true }),
  guarded({ max_new_false_yields: 0 }),
  { target: { improve: { false_yield_count: 'no_worse' } } },
])('a hold that was not recorded again does not meet %j', async (policy) => {
  expect(await verify(change(BEFORE, PARTLY, policy, OLD_HOLD))).toMatchObject({
    exit_code: 1,
    hold_axis: { hold_guards: 0 },
    warnings: expect.arrayContaining([
      'mhm in --after has the same audio as mhm in --before, so it says nothing about the change. It is not counted. Record or replay it again with the changed agent.',
    ]),
  });
});

test.each([
  ['an earlier call that passed', EARLIER['before/audio/d.example.wav']],
  ["another check's new call", LATER['after/audio/a.example.wav']],
])('a copy of %s is no second fix', async (_, audio) => {
  const policy = { target: { improve: { failed_count: -2 } } };
  expect(await verify(change(BEFORE, PARTLY, policy, { 'after/audio/b.example.wav': audio }))).toMatchObject({
    exit_code: 1,
    policy: { targets: [{ delta: -1, met: false }] },
  });
});

test('a live hold counts if it was called again, and not if its results were copied', async () => {
  const files = { ...fixtures('yields', { a: 'misses' }), ...fixtures('holds', { mhm: 'holds' }) };
  const folder = folderWith({ ...files, 'policy.json': guarded({ require_hold_fixture: true }) });
  const replay = async (kind, side, stopAfter) => {
    const { url } = await steppedAgent({ stopAfter, greeting: buzz(9) });
    const saving = `--recordings calls/${side} --results ${side}/${kind}.json`;
    await hotato(
      `run --scenarios ${kind}/scenarios --audio ${kind}/audio --agent-url ${url} --turn 0 ${saving}`,
      folder,
    );
  };
  await replay('yields', 'before', Infinity);
  await replay('holds', 'before', Infinity);
  cpSync(join(folder, 'before'), join(folder, 'after'), { recursive: true });
  await replay('yields', 'after', 0.6);
  expect(await verify(folder)).toMatchObject({ exit_code: 1, policy: { targets_met: true, guardrails_ok: false } });
  await replay('holds', 'after', 0.6);
  expect((await verify(folder)).exit_code).toBe(0);
});

test.each([
  ['nothing is paired', { b: 'stops' }, {}],
  ['nothing has a verdict', { a: 'unscorableYield' }, {}],
  [
    'both sides are the same audio',
    { a: 'misses' },
    { 'after/audio/a.example.wav': fixtures('before', { a: 'misses' })['before/audio/a.example.wav'] },
  ],
])('guardrails alone do not pass where %s', async (_, after, files) => {
  const folder = change({ a: 'misses' }, after, { guardrails: { max_not_scorable: 5 } }, files);
  expect(await verify(folder)).toMatchObject({ exit_code: 2, policy: { passed: false } });
});

test.each([
  ['seconds_to_yield_p95', 'no_worse', false],
  ['false_yield_count', 'no_worse', false],
  ['talk_over_sec_p95', -1, true],
  ['talk_over_sec_p95', -5, false],
  ['failed_count', 'no_worse', true],
  ['failed_count', 'no_better', false],
  ['failed_count', 'unchanged', false],
  ['failed_count', 'increase', false],
])('after a miss is fixed, %s: %s is met: %s', async (metric, aim, met) => {
  const folder = change({ a: 'misses' }, { a: 'stops' }, { target: { improve: { [metric]: aim } } });
  expect(await verify(folder, '--junit out.xml')).toMatchObject({
    exit_code: met ? 0 : 1,
    policy: { targets: [{ met }] },
  });
  expect(readFileSync(join(folder, 'out.xml'), 'utf8').includes('<failure')).toBe(!met);
});

test('a policy that asks for nothing, or for something unknown, is refused', async () => {
  const refuse = async (yaml) =>
    (await hotato('verify --before a --after b --policy p.yaml', folderWith({ 'p.yaml': yaml }))).stderr;
  const policies = [
    '',
    'guardrails:\n  require_hold_fixture: false',
    'guardrail:\n  max_not_scorable: 0',
    'target:\n  improve:\n    failed_cuont: decrease',
    'target:\n  improve:\n    failed_count: less',
    'guardrails:\n  max_not_scorable: -1',
  ];
  let messages = '';
  for (const policy of policies) messages += await refuse(policy);
  expect(messages).toMatchInlineSnapshot(`
    "hotato: p.yaml:1: the file is empty. Write it again.
    hotato: p.yaml asks for nothing. Add a target, such as "failed_count: decrease" under target.improve, or a guardrail.
    hotato: p.yaml:1: the top level has an unknown key, "guardrail". Did you mean "guardrails"?
    hotato: p.yaml:3: target.improve has an unknown key, "failed_cuont". Did you mean "failed_count"?
    hotato: p.yaml:3: target.improve.failed_count must be the largest allowed rise, as a number without quotes, or one of decrease, increase, no_worse, no_better and unchanged.
    hotato: p.yaml:2: guardrails.max_not_scorable must be >= 0.
    "
  `);
});

test('--min-n gives no verdict on too few failures, but never hides a regression', async () => {
  const run = (after, count) =>
    checkedJson(
      `verify --before before --after after --min-n ${count}`,
      change({ a: 'misses', b: 'stops' }, after, {}),
      'verify',
    );
  expect(await run({ a: 'stops', b: 'stops' }, 1)).toMatchObject({ exit_code: 0, claim: { supported: true } });
  expect(await run({ a: 'stops', b: 'stops' }, 2)).toMatchObject({ exit_code: 2, claim: { supported: false } });
  expect((await run({ a: 'stops', b: 'misses' }, 2)).exit_code).toBe(1);
});

test('--out writes the JSON or the page, spares the inputs, and leaves no old pass behind', async () => {
  const folder = change({ a: 'misses' }, { a: 'stops' }, FEWER);
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  expect(await verify(folder, '--out proof.json')).toEqual(JSON.parse(read('proof.json')));
  await verify(folder, '--out proof.html');
  expect(read('proof.html')).toContain('1 → 0 (must fall)');
  for (const input of ['policy.json', 'after/scenarios/a.json'])
    expect((await verify(folder, `--out ${input}`)).error_code).toBe('file_exists');
  await hotato('verify --before before --after gone --out proof.json', folder);
  expect(JSON.parse(read('proof.json'))).toMatchObject({ ok: false, exit_code: 2 });
});
