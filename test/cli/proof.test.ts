import { readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { nextCut, renderCall } from '@hotato/corpus';
import { buzz } from '@hotato/live/testing';
import { describe, expect, test } from 'vitest';
import { answered, deaf, falseStop, holds, mono, quick, slow } from '../support/calls.js';
import { contractWith, editContract } from '../support/contracts.js';
import { expectToFitSchema, folderWith, hotato, hotatoJson, interruption, YIELD_LABEL } from '../support/index.js';
import { screen } from '../support/screen.js';
import { steppedAgent } from '../support/stepped-agent.js';

const noCaller = interruption({ clip: null });

async function json(command, folder) {
  const { status, json } = await hotatoJson(command, folder);
  expectToFitSchema(json, json.kind ?? 'error');
  expect(json.exit_code).toBe(status);
  return json;
}

describe('compare', () => {
  const compare = (before, after, flags = '') =>
    json(`compare --before b.wav --after a.wav ${flags}`.trim(), folderWith({ 'b.wav': before, 'a.wav': after }));

  test.each([
    ['fixed', 0, '', deaf, quick],
    ['still_pass', 0, '', interruption({ stopAfter: 0.6 }), quick],
    ['regressed', 1, '', quick, slow],
    ['improved', 1, '', deaf, slow],
    ['worse', 1, '', slow, deaf],
    ['unchanged', 1, '', deaf, deaf],
    ['not_scorable', 2, '', noCaller, quick],
    ['not_scorable', 2, '', deaf, noCaller],
    ['fixed', 0, '--expect hold', falseStop, holds],
    ['fixed', 0, '--expect respond', answered(3), answered(0.5)],
    ['improved', 1, '--expect respond', answered(20), answered(3)],
    ['worse', 1, '--expect respond', answered(3), answered(4)],
  ])('says %s and exits %i %s', async (result, exit_code, flags, before, after) => {
    expect(await compare(before, after, flags)).toMatchObject({ result, exit_code, passed: exit_code === 0 });
  });

  test('a fix that costs a false stop elsewhere in the call is no pass', async () => {
    const [first, second] = [0.2, 11].map((at) => ({ clip: 'agent-hours', at }));
    const call = (stops) =>
      renderCall({
        durationSec: 19,
        caller: [
          { clip: 'wait-hold-on', at: 2 },
          { clip: 'mhm', at: 13 },
        ],
        agent: stops
          ? [first, second].map((turn) => ({ ...turn, until: nextCut(turn, turn.at + 2.3) }))
          : [first, second],
      });
    expect(await compare(call(false), call(true))).toMatchObject({
      result: 'regressed',
      exit_code: 1,
      after: { verdict: { passed: true } },
      trade: { gained: 'yield' },
    });
  });

  test('each take has its own onset, and one file twice is pointed out', async () => {
    expect((await compare(deaf, quick, '--onset 2 --after-onset 0.5')).result).toBe('not_scorable');
    expect((await compare(quick, quick)).warnings).toEqual([expect.stringContaining('the same evidence')]);
    expect((await compare(deaf, mono)).error_code).toBe('mono_as_stereo');
    expect((await json('compare --after a.wav', folderWith())).error_code).toBe('missing_input');
  });
});

const check = (id, status, rest = {}) => ({
  key: `contract:${id}`,
  source: 'contract',
  id,
  title: id,
  status,
  evidence: 'live',
  reasons: [],
  measurements: [],
  ...rest,
});
const saved = (...checks) => ({ kind: 'hotato.results', version: 1, checks });

describe('verify', () => {
  const verify = (files, flags = '') => json(`verify --before b --after a ${flags}`.trim(), folderWith(files));
  const resultsOf = ({ pairs }) => pairs.map(({ id, result }) => `${id} ${result}`);
  const before = { 'b/cut.wav': deaf, 'b/mhm.wav': holds };
  const stillHolds = interruption({ clip: 'yeah', stopAfter: null });

  test('passes a fix that breaks nothing', async () => {
    const found = await verify({ ...before, 'a/cut.wav': quick, 'a/mhm.wav': stillHolds });
    expect(found).toMatchObject({ exit_code: 0, passed: true, trade: null });
    expect(resultsOf(found)).toEqual(['cut (yield) fixed', 'mhm (hold) still_pass']);
  });

  test('fails a trade in either direction, and names it', async () => {
    const folder = folderWith({ ...before, 'a/cut.wav': quick, 'a/mhm.wav': falseStop });
    expect(screen(await hotato('verify --before b --after a --junit j.xml', folder))).toMatchInlineSnapshot(`
      "Before:  b  2 recordings
      After:   a  2 recordings

      FIXED  cut (yield)  Time to yield: never → 0.44 s (allowed: 1.00 s)

      REGRESSED mhm (hold)
        Stopped after: never → 0.44 s
        The agent stopped 0.44 s after a sound that it should have talked through.

                  1s        2s        3s        4s        5s        6s
          caller  ··········███···············································
          agent   ██████████████··························█████████████·······
                            ▲ 2.00 s

      Warning: A short sound is taken for "mhm". If it was "stop", give it a label with --scenarios: mhm (hold).

      This change trades a missed interruption for a false stop, which is no fix. Try a setting between the two. If none passes both, the agent needs something that tells "mhm" from "stop".

      hotato verify: FAIL. 1 regressed, 1 fixed

      Strength of the evidence: 3 of 4 ("paired"), since an earlier and a later call were compared, but the call is a stored recording.
      [exit 1]"
    `);
    expect(readFileSync(join(folder, 'j.xml'), 'utf8')).toContain('failures="1"');
    expect(await json('verify --before a --after b', folder)).toMatchObject({
      exit_code: 1,
      trade: { gained: 'hold' },
    });
  });

  test('the silence after a false stop goes with it, and a missing guard is pointed out', async () => {
    const found = await verify({ 'b/mhm.wav': interruption({ clip: 'mhm' }), 'a/mhm.wav': holds });
    expect(resultsOf(found)).toEqual(['mhm (hold) fixed']);
    expect(found.warnings.join()).toContain('missed interruption that this change brought would go unseen');
  });

  test.each([
    ['a call left out after', { ...before, 'a/cut.wav': quick }],
    ['a call with no earlier take', { 'b/cut.wav': deaf, 'a/cut.wav': quick, 'a/mhm.wav': holds }],
    ['a later take with no interruption', { 'b/cut.wav': deaf, 'a/cut.wav': answered(0.5) }],
    ['a slow answer that is not asked for again', { 'b/c.wav': answered(4), 'a/c.wav': holds }],
    ['a mono take', { 'b/cut.wav': mono, 'a/cut.wav': quick }],
    ['unreadable takes', { 'b/x.wav': '', 'a/x.wav': '', 'b/cut.wav': deaf, 'a/cut.wav': quick }],
    ['a copy of the folder', { 'b/cut.wav': quick, 'a/cut.wav': quick }],
    ['an empty folder', { ...before, 'a/notes.txt': '' }],
    ['a missing folder', before],
    ['saved runs of nothing', { 'b/r.json': saved(), 'a/r.json': saved() }],
    [
      'a pass on no evidence',
      { 'b/r.json': saved(check('c', 'fail')), 'a/r.json': saved(check('c', 'pass', { evidence: 'none' })) },
    ],
    [
      'a recording beside saved runs',
      { 'b/r.json': saved(check('c', 'fail')), 'a/r.json': saved(check('c', 'pass')), 'a/x.wav': deaf },
    ],
    ['a verdict that it cannot read', { 'b/cut.wav': deaf, 'a/cut.wav': quick, 'a/s.json': { exit_code: 1 } }],
  ])('gives no verdict on %s', async (_, files) => {
    expect((await verify(files)).exit_code).toBe(2);
  });

  test.each([
    [{ expected: { yield: true, max_time_to_yield_sec: 2.5 } }, 'bound on time to yield rose'],
    [{ category: 'should_respond', expected: { yield: false, max_response_gap_sec: 2 } }, 'went from yield to respond'],
  ])('a changed label is no fix', async (change, reason) => {
    const wav = interruption({ stopAfter: 1.5, replyAt: 5 });
    const label = { ...YIELD_LABEL, expected: { yield: true, max_time_to_yield_sec: 1 } };
    const found = await verify({
      'b/scenarios/c.json': label,
      'b/audio/cut-in.example.wav': wav,
      'a/scenarios/c.json': { ...label, ...change },
      'a/audio/cut-in.example.wav': wav,
    });
    expect(found).toMatchObject({ exit_code: 2, pairs: [{ reason: expect.stringContaining(reason) }] });
  });

  test('--scenarios labels both folders, so that "stop" is not taken for "mhm"', async () => {
    const [ignored, heard] = [null, 0.3].map((stopAfter) => interruption({ clip: 'stop', stopAfter }));
    const files = { 'labels/c.json': YIELD_LABEL, 'b/cut-in.example.wav': ignored, 'a/cut-in.example.wav': heard };
    expect(resultsOf(await verify(files, '--scenarios labels'))).toEqual(['cut-in fixed']);
  });

  test('contracts pair with their saved runs, in either format, unless they are tampered', async () => {
    const folder = folderWith();
    contractWith({ stopAfter: null, parent: join(folder, 'b') });
    const fixed = contractWith({ parent: join(folder, 'a') });
    const printed = (await hotato(`contract verify a --format json --results ${join('out', 'results.json')}`, folder))
      .stdout;
    for (const after of ['a', 'out', join(folderWith({ 'run.json': `\uFEFF${printed}` }), 'run.json')])
      expect(resultsOf(await json(`verify --before b --after ${after}`, folder))).toEqual(['cut-in fixed']);
    editContract(fixed, (file) => Object.assign(file.label, { rationale: 'edited' }));
    expect((await json('verify --before b --after a', folder)).exit_code).toBe(1);
  });
});

describe('prove', () => {
  const suiteOf = (assertion, policy) => ({
    'suite.json': { kind: 'hotato.suite', version: 1, suite_id: 's', inconclusive_policy: policy, tests: ['t.json'] },
    't.json': {
      kind: 'hotato.conversation-test',
      version: 1,
      id: 't',
      scenario: 's.json',
      assertions: {
        deterministic: [
          { id: 'said', kind: 'phrase', regex: 'hello' },
          { id: 'other', ...assertion },
        ],
      },
      success: { required: ['no_deterministic_fail'] },
    },
    's.json': { kind: 'hotato.scenario', version: 1, id: 's', caller: { script: [{ say: 'hello' }] } },
  });
  const PASSING = {
    ...suiteOf({ kind: 'phrase', regex: 'bye', absent: true }),
    'b/c.wav': deaf,
    'a/c.wav': quick,
    'r.json': saved(check('c', 'pass')),
  };

  async function proveAll(files = {}, stopAfter = 0.3) {
    const folder = folderWith({ ...PASSING, ...files });
    contractWith({ stopAfter, parent: join(folder, 'contracts') });
    const found = await json(
      'prove --contracts contracts --suite suite.json --saved r.json --before b --after a',
      folder,
    );
    return { folder, summary: [found.exit_code, found.parts.map(({ status }) => status[0]).join('')] };
  }

  test('passes only if each part does', async () => {
    expect((await proveAll()).summary).toEqual([0, 'pppp']);
    expect((await proveAll({}, null)).summary).toEqual([1, 'fppp']);
    expect((await proveAll(suiteOf({ kind: 'phrase', regex: 'bye' }))).summary).toEqual([1, 'pfpp']);
    expect((await proveAll({ 'r.json': saved() })).summary).toEqual([2, 'ppip']);
    expect((await proveAll({ 'suite.json': '{', 'a/c.wav': slow })).summary).toEqual([1, 'pipf']);
  });

  test('missing evidence is no proof, even where the suite lets it through', async () => {
    const { folder, summary } = await proveAll(suiteOf({ kind: 'state', resource: 'orders' }, 'report'));
    expect((await hotato('suite run suite.json', folder)).status).toBe(0);
    expect(summary).toEqual([2, 'pipp']);
  });

  test.each(['', ' --contracts .', ' --fixtures .', ' --saved .', ' --before .'])(
    'has no verdict on nothing:%s',
    async (flags) => {
      expect((await json(`prove${flags}`, folderWith())).exit_code).toBe(2);
    },
  );

  test('replays contracts against a running agent', async () => {
    const agent = await steppedAgent({ greeting: buzz(9) });
    const folder = folderWith(PASSING);
    contractWith({ stopAfter: null, parent: join(folder, 'contracts') });
    const command = `prove --contracts contracts --before b --after a --agent-url ${agent.url}`;
    expect(screen(await hotato(command, folder))).toMatchInlineSnapshot(`
      "change b → a
        Warning: No new take has a hold, so a false stop that this change brought would go unseen. Add a call with an "mhm".

      PASS  contracts  contracts  1 passed
      PASS  change     b → a      1 passed

      A live call tests the agent as it is now.
      A stored recording does not change when the agent does.

      hotato prove: PASS. 2 of 2 parts passed

      Strength of the evidence: 3 of 4 ("paired"), since an earlier and a later call were compared, but the call is a stored recording.
      [exit 0]"
    `);
  });
});

describe('team', () => {
  const gap = (id, value) =>
    check(id, value !== null && value <= 2 ? 'pass' : 'fail', {
      measurements: [{ name: 'response_gap', value, bound: 2 }],
    });
  const timed = (...gaps) => saved(...gaps.map((value, at) => gap(`c${at}`, value)));
  const team = (files, flags = '') => json(`team . ${flags}`.trim(), folderWith(files));

  test('gives each run in order, the percentiles, and what keeps failing', async () => {
    const folder = folderWith({
      'run-9.json': timed(1, 3),
      'run-10/shard-1.json': saved(gap('c0', 1)),
      'run-10/shard-2.json': saved(gap('c1', 2)),
      'run-11.json': timed(1, 4),
      'package.json': {},
    });
    const found = await json('team .', folder);
    expect(found.runs.map(({ name, pass_rate }) => [name, pass_rate])).toEqual([
      ['run-9.json', 0.5],
      ['run-10', 1],
      ['run-11.json', 0.5],
    ]);
    expect(found).toMatchObject({
      overall: { response_gap_sec: { count: 6, p50: 1.5, p95: 3.75 } },
      recurring: [{ id: 'c1', runs: 3, failures: 2, flips: 2, latest: 'fail' }],
      skipped: ['package.json'],
      gate: null,
    });
    utimesSync(join(folder, 'run-9.json'), 4e9, 4e9);
    expect((await json('team . --order mtime --last 1', folder)).runs).toMatchObject([{ name: 'run-9.json' }]);
    expect(screen(await hotato('team .', folder))).toMatchInlineSnapshot(`
      "Run          Passed  Failed  No verdict  Pass rate  Yield p95  Gap p95
      run-9.json   1       1       0           50 %       -          2.90 s
      run-10       2       0       0           100 %      -          1.95 s
      run-11.json  1       1       0           50 %       -          3.85 s

      Pass rate      50 % → 50 % over 3 runs
      Time to yield  none measured
      Response gap   p50 1.50 s, p90 3.50 s, p95 3.75 s (6 measured)

      Failed most often
        c1  failed in 2 of 3 runs  last seen: FAIL, and changed 2 times

      Not a saved run
        package.json
      [exit 0]"
    `);
  });

  test('reads what run prints, and takes no false stop for a yield', async () => {
    const folder = folderWith({
      'cut.wav': interruption({ replyAt: 5.2 }),
      'mhm.wav': falseStop,
      'slow.wav': answered(3),
    });
    const printed = ['cut.wav', 'mhm.wav --expect hold', 'slow.wav --expect respond'].map(async (rest, at) => [
      `${at}.json`,
      (await hotatoJson(`run --stereo ${rest}`, folder)).json,
    ]);
    expect((await team(Object.fromEntries(await Promise.all(printed)))).overall).toMatchObject({
      counts: { pass: 1, fail: 2 },
      time_to_yield_sec: { count: 1 },
      response_gap_sec: { count: 2 },
    });
  });

  test.each([
    ['quick answers', 0, { '1.json': timed(1), '2.json': timed(1.5) }],
    ['a slow history', 1, { '1.json': timed(4), '2.json': timed(1) }],
    ['one slow run after many quick answers', 1, { '1.json': timed(...Array(50).fill(1)), '2.json': timed(1.9) }],
    ['an answer that never came', 1, { '1.json': timed(1, null) }],
    ['a latest run that timed nothing', 2, { '1.json': timed(1), '2.json': saved(check('c', 'pass')) }],
    ['a check with no verdict', 2, { '1.json': saved(gap('a', 1), check('b', 'inconclusive')) }],
    ['an empty run', 2, { '1.json': timed(1), '2.json': saved() }],
    ['a run that broke', 2, { '1.json': timed(1), '2.json': { tool: 'hotato', ok: false, exit_code: 2 } }],
    ['a file that is cut off', 2, { '1.json': timed(1), '2.json': '{"kind":' }],
    ['no runs', 2, {}],
  ])('--max-response-gap on %s exits %i', async (_, code, files) => {
    expect((await team(files, '--max-response-gap 1.5')).exit_code).toBe(code);
  });
});
