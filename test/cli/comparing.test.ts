import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buzz, serve } from '@hotato/live/testing';
import { describe, expect, test } from 'vitest';
import { resultsFile, runAction } from '../support/action.js';
import { falseStop, holds, quick, slow } from '../support/calls.js';
import { contractWith } from '../support/contracts.js';
import {
  addFiles,
  BIN,
  expectToFitSchema,
  fixtureFiles,
  folderWith,
  hotato,
  hotatoJson,
  interruption,
  ROOT,
  YIELD_LABEL,
} from '../support/index.js';
import { readPage } from '../support/page.js';
import { screen } from '../support/screen.js';
import { steppedAgent } from '../support/stepped-agent.js';

const read = (folder, name) => readFileSync(join(folder, name), 'utf8');
const conversationTest = (deterministic, more = {}) => ({
  kind: 'hotato.conversation-test',
  version: 1,
  id: 'refund',
  assertions: { deterministic },
  ...more,
});
const says = (regex, id = 'says') => ({ id, kind: 'phrase', regex });
const TRANSCRIPT = [{ role: 'agent', text: 'It is refunded.' }];

describe('with the agent unchanged, new terms are no fix', () => {
  const PACK = (regex) => ({ name: 'ours', rules: [{ id: 'rule', type: 'banned', regex }] });
  const files = {
    'call.wav': slow,
    'pause.wav': falseStop,
    'call.json': TRANSCRIPT,
    'trace.jsonl': '{"type":"tool_call","name":"look_up","start_sec":1}\n',
    'test.json': conversationTest([says('sorry'), says('refunded', 'other')]),
  };
  const TEST = 'test run test.json --transcript call.json';
  const editTest = (...args) => ({ 'test.json': conversationTest(...args) });

  test.each([
    [
      'The bound on time to yield rose from 0.20 s to 2.00 s.',
      'run --stereo call.wav --max-time-to-yield 0.2',
      'run --stereo call.wav --max-time-to-yield 2',
    ],
    [
      'The bound of 0.20 s on talk-over was removed.',
      'run --stereo call.wav --max-time-to-yield 2 --max-talk-over 0.2',
      'run --stereo call.wav --max-time-to-yield 2',
    ],
    [
      'The threshold minStopSec went from 0.9 to 4.',
      'run --stereo pause.wav --expect hold',
      'run --stereo pause.wav --expect hold --threshold minStopSec=4',
    ],
    [
      'The label went from hold to yield.',
      'run --stereo pause.wav --expect hold',
      'run --stereo pause.wav --expect yield',
    ],
    ['The onset moved from 2 s to 2.8 s.', 'run --stereo call.wav --onset 2', 'run --stereo call.wav --onset 2.8'],
    ['The assertion "says" was changed.', TEST, TEST, editTest([says('is'), says('refunded', 'other')])],
    ['The assertion "says" was removed.', TEST, TEST, editTest([says('refunded', 'other')])],
    [
      'The assertion "rules" was changed.',
      TEST,
      TEST,
      { 'pack.json': PACK('damn') },
      { 'pack.json': PACK('refunded'), ...editTest([{ id: 'rules', kind: 'policy', pack_path: 'pack.json' }]) },
    ],
    [
      'The same words are now given to other speakers.',
      `${TEST} --roles 0=caller,1=agent`,
      `${TEST} --roles 0=agent,1=caller`,
      {},
      {
        'call.json': [
          { speaker: '0', text: 'Sorry.' },
          { speaker: '1', text: 'Fine.' },
        ],
        ...editTest([{ ...says('sorry'), role: 'agent' }]),
      },
    ],
  ])('%s', async (sentence, before, after, edits = {}, start = {}) => {
    const folder = folderWith({ ...files, ...start });
    expect((await hotato(`${before} --results a.json`, folder)).status).toBe(1);
    addFiles(folder, edits);
    const { status, stdout } = await hotato(`${after} --results b.json --base a.json --pr-comment b.md`, folder);
    expect(status).toBe(0);
    expect(stdout).toContain('Against the base: 1 passing with no proof of a fix, 1 with changed terms.');
    expect(stdout).toContain(sentence);
    expect(read(folder, 'b.md').split('\n')[0]).toMatch(
      /PASS: 1 passed · terms changed in 1 check: 1 (loosened|relabelled)$/,
    );
    const { json } = await hotatoJson('verify --before a.json --after b.json', folder);
    expect(json).toMatchObject({
      exit_code: 2,
      pairs: [{ result: 'not_scorable', reason: expect.stringContaining(sentence) }],
    });
    expectToFitSchema(json, 'verify');
    expectToFitSchema(JSON.parse(read(folder, 'b.json')), 'results');
  });

  test("in the commands' own JSON too", async () => {
    const folder = folderWith(files);
    for (const [name, flags] of [
      ['a', ''],
      ['b', ' --threshold minStopSec=4'],
    ])
      addFiles(folder, {
        [`${name}.json`]: (await hotatoJson(`run --stereo pause.wav --expect hold${flags}`, folder)).json,
      });
    expect((await hotato('verify --before a.json --after b.json', folder)).stdout).toContain(
      'The threshold minStopSec went from 0.9 to 4.',
    );
  });

  test('nor is evidence that went missing under a policy that forgives it', async () => {
    const forgiving = conversationTest([says('sorry')], { success: { required: ['no_deterministic_fail'] } });
    const folder = folderWith({ ...files, 'test.json': forgiving });
    await hotato(`${TEST} --results a.json`, folder);
    const { stdout } = await hotato('test run test.json --trace trace.jsonl --results b.json --base a.json', folder);
    expect(stdout).toContain('Against the base: 1 passing with no proof of a fix.');
    expect((await hotato('prove --saved b.json', folder)).status).toBe(2);
  });

  test('nor a stored recording after a live failure, though the reverse is a fix', async () => {
    const folder = folderWith();
    contractWith({ parent: join(folder, 'contracts') });
    const deaf = await steppedAgent({ stopAfter: 2 });
    expect((await hotato(`contract verify contracts --agent-url ${deaf.url} --results live.json`, folder)).status).toBe(
      1,
    );
    expect(screen(await hotato('verify --before live.json --after contracts', folder))).toMatchInlineSnapshot(`
      "Before:  live.json  1 saved result
      After:   contracts  1 contract

      NOT SCORABLE cut-in
        It called the agent, and now it rests on stored evidence. Judge both sides by the same terms.

      hotato verify: NO VERDICT. 1 not scorable

      Strength of the evidence: 0 of 4 ("none"), since the two sides were judged by different terms.
      [exit 2]"
    `);
    const { stdout } = await hotato('contract verify contracts --base live.json', folder);
    expect(stdout).toContain('LOOSENED cut-in: It called the agent, and now it rests on stored evidence.');
  });

  test('a pinned failure that passes its replay is fixed, unless the pass rate was lowered for it', async () => {
    const folder = folderWith();
    contractWith({ parent: join(folder, 'contracts'), stopAfter: null });
    const { url } = await steppedAgent({ stopAfter: 0.3 });
    const verifyReplay = async (flags) => {
      await hotato(`contract verify contracts --agent-url ${url} --repetitions 2 --results live.json${flags}`, folder);
      return (await hotatoJson('verify --before contracts --after live.json', folder)).json.pairs;
    };
    expect(await verifyReplay('')).toMatchObject([{ result: 'fixed' }]);
    expect(await verifyReplay(' --pass-rate 0.5')).toMatchObject([
      { result: 'not_scorable', term_changes: [{ kind: 'loosened', text: 'The pass rate went from 100 % to 50 %.' }] },
    ]);
  });

  test('a moment of no known turn compares with a replay that could only reach the greeting, and no other turn does', async () => {
    const folder = folderWith();
    contractWith({ parent: join(folder, 'contracts'), stopAfter: null });
    const replay = async (name, reply, flags = '') => {
      const { url } = await steppedAgent({ stopAfter: 0.3, greeting: buzz(9), reply });
      await hotato(`contract verify contracts --agent-url ${url} --results ${name}${flags}`, folder);
    };
    await replay('greeting.json', buzz(0));
    await replay('reply.json', buzz(9));
    await replay('asked.json', buzz(9), ' --turn 0');
    const verify = async (before, after) =>
      (await hotatoJson(`verify --before ${before} --after ${after}`, folder)).json;
    expect(await verify('contracts', 'greeting.json')).toMatchObject({
      exit_code: 0,
      warnings: expect.arrayContaining([expect.stringContaining('the replay went to its greeting')]),
    });
    const moved = {
      pairs: [{ term_changes: [{ text: "A replay went to the agent's turn 1, and now goes to turn 0." }] }],
    };
    expect(await verify('reply.json', 'greeting.json')).toMatchObject({ exit_code: 2, ...moved });
    expect(await verify('contracts', 'asked.json')).toMatchObject({ exit_code: 2, ...moved });
  });

  test('a renamed assertion, or keys in another order, are no change', async () => {
    const folder = folderWith({ ...files, ...editTest([says('refunded')]) });
    await hotato(`${TEST} --results a.json`, folder);
    addFiles(folder, editTest([{ regex: 'refunded', kind: 'phrase', id: 'renamed', description: 'Why.' }]));
    expect((await hotato(`${TEST} --base a.json`, folder)).stdout).toContain('Against the base: no verdict changed.');
  });

  test('a results file of version 0.1.0 still pairs, and shows a raised bound', async () => {
    const stored = join(ROOT, 'test/stored');
    const label = JSON.parse(read(stored, 'fixtures/scenarios/late-stop.json'));
    const run = async (bound) => {
      const folder = folderWith({
        'own/late-stop.json': { ...label, expected: { ...label.expected, max_time_to_yield_sec: bound } },
      });
      return (
        await hotato(`run --scenarios own --audio ${stored}/fixtures/audio --base ${stored}/results.json`, folder)
      ).stdout;
    };
    expect(await run(1)).toContain('Against the base: 1 still failing.');
    expect(await run(2)).toContain('LOOSENED late-stop: The bound on time to yield rose from 1.00 s to 2.00 s.');
  });
});

describe('under new-failure, an old failure does not excuse', () => {
  const underNewFailure = async (folder) =>
    (await runAction(folder, { inputs: { 'fail-on': 'new-failure', results: 'head', baseline: 'base' } })).outputs;

  test.each([
    ['a test with the same id in another folder', 'test run b/test.json --transcript call.json'],
    ['the same test on another call', 'test run a/test.json --transcript other.json'],
    [
      'the same test and transcript with another state',
      'test run a/test.json --transcript call.json --state state.json',
    ],
    ['the same test on another agent', 'test run a/test.json --transcript call.json --agent other'],
  ])('%s', async (_, second) => {
    const failing = conversationTest([says('sorry')]);
    const folder = folderWith({
      'a/test.json': failing,
      'b/test.json': failing,
      'call.json': TRANSCRIPT,
      'other.json': TRANSCRIPT,
      'state.json': { orders: [] },
    });
    for (const out of ['base/1', 'head/1'])
      await hotato(`test run a/test.json --transcript call.json --results ${out}.json`, folder);
    await hotato(`${second} --results head/2.json`, folder);
    const outputs = await underNewFailure(folder);
    expect(outputs).toMatchObject({ status: 'fail', failed: '2', regressed: '1' });
    expect(new Set(JSON.parse(readFileSync(outputs.output, 'utf8')).checks.map(({ key }) => key)).size).toBe(2);
  });

  test('another moment of the same recording', async () => {
    const folder = folderWith({ 'call.wav': slow });
    for (const out of ['base/1', 'head/1'])
      await hotato(`run --stereo call.wav --onset 2 --results ${out}.json`, folder);
    await hotato('run --stereo call.wav --onset 2 --expect hold --results head/2.json', folder);
    expect(await underNewFailure(folder)).toMatchObject({ status: 'fail', failed: '2', regressed: '1' });
  });

  test('a further assertion that fails in the same test', async () => {
    const folder = folderWith({
      'test.json': conversationTest([says('sorry'), says('refunded', 'other')]),
      'call.json': TRANSCRIPT,
    });
    await hotato('test run test.json --transcript call.json --results base/1.json', folder);
    addFiles(folder, { 'call.json': [{ role: 'agent', text: 'No.' }] });
    await hotato('test run test.json --transcript call.json --results head/1.json', folder);
    expect(await underNewFailure(folder)).toMatchObject({ status: 'fail', regressed: '1' });
  });
});

describe('baseline check', () => {
  /** Runs a fixture for each id, whose agent stops after so many seconds, under a bound of 2 s. */
  async function saveRun(folder, name, stops) {
    for (const [id, stopAfter] of Object.entries(stops))
      addFiles(folder, {
        [`${name}/scenarios/${id}.json`]: { ...YIELD_LABEL, id, expected: { yield: true, max_time_to_yield_sec: 2 } },
        [`${name}/audio/${id}.example.wav`]: interruption({
          stopAfter,
          replyAt: stopAfter === null ? null : 5.6,
          durationSec: 8,
        }),
      });
    const run = await hotatoJson(
      `run --scenarios ${name}/scenarios --audio ${name}/audio --results ${name}.json`,
      folder,
    );
    addFiles(folder, { [`${name}.envelope.json`]: run.json });
  }
  async function check(before, after, tolerances = 'seconds_to_yield: "+10%"') {
    const folder = folderWith({ 'tolerances.yaml': tolerances });
    await saveRun(folder, 'base', before);
    await saveRun(folder, 'new', after);
    const { json } = await hotatoJson('baseline check tolerances.yaml base.json new.json --junit out.xml', folder);
    const fromEnvelopes = await hotatoJson(
      'baseline check tolerances.yaml base.envelope.json new.envelope.json',
      folder,
    );
    expect(fromEnvelopes.json.dimensions).toEqual(json.dimensions);
    expect(fromEnvelopes.status).toBe(json.exit_code);
    if (json.kind) expectToFitSchema(json, 'baseline');
    return { folder, json };
  }

  test('fails a slowdown inside the bound, which the mean would hide', async () => {
    const { folder, json } = await check({ a: 0.2, b: 1.7 }, { a: 1.7, b: 0.2 });
    expect(json).toMatchObject({
      exit_code: 1,
      within_tolerance: false,
      drifted: ['seconds_to_yield'],
      dimensions: { seconds_to_yield: { delta_sec: 0, within: false, baseline: { n: 2 } } },
    });
    expect(read(folder, 'out.xml')).toContain('tests="2" failures="1"');
    expect(screen(await hotato('baseline check tolerances.yaml base.json new.json', folder))).toMatchInlineSnapshot(`
      "FAIL a
        Time to yield rose from 0.21 s to 1.79 s (allowed: +10%, so 0.23 s).
        The agent stopped 1.79 s after the caller cut in at 2.00 s (allowed: 2.00 s).

      Measure           Checks  Mean before  Mean now  Each may rise  Result
      seconds_to_yield  2       1.00 s       1.00 s    +10%           1 drifted

      hotato baseline check: FAIL. 1 of 2 checks kept to the baseline

      Strength of the evidence: 0 of 4 ("none"), since the same call was used twice.
      [exit 1]"
    `);
    expect((await hotato('report new.json --base base.json --format md', folder)).stdout).toMatchInlineSnapshot(`
      "## ✅ hotato PASS: 2 passed · 1 slower

      **Against the base:** 1 slower.

      **Evidence:** stored recording (2 checks). A stored recording does not change when the agent does.

      **Strength of the evidence:** 1 of 4 ("asserted"), since a saved result was not scored again. From weakest to strongest, the evidence tiers are none, asserted, measured, paired and attested.

      ### Slower, though inside the bound

      |  | Check | Measured | Bound | Change |
      | :-- | :-- | :-- | :-- | :-- |
      | ✅ | <code>a</code> | Time to yield 1.79 s | ≤ 2.00 s | +1.58 s (was 0.21 s) |

      <details>
      <summary>1 other check passed</summary>

      |  | Check | Measured | Bound | Change |
      | :-- | :-- | :-- | :-- | :-- |
      | ✅ | <code>b</code> | Time to yield 0.21 s | ≤ 2.00 s | −1.58 s (was 1.79 s) |

      </details>
      "
    `);
  });

  test.each([
    ['the same times', 0, { a: 0.3 }, { a: 0.3 }],
    ['a quicker stop', 0, { a: 1.5 }, { a: 0.3 }],
    ['a rise within the tolerance', 0, { a: 0.3 }, { a: 0.7 }, 'seconds_to_yield: +0.6'],
    ['a rise in a measure that is not named', 0, { a: 0.3 }, { a: 1.5 }, 'response_gap_sec: "+0.05"'],
    ['an old failure that is no worse', 0, { a: 0.3, b: 2.4 }, { a: 0.3, b: 2.4 }],
    ['a new check that passes', 0, { a: 0.3 }, { a: 0.3, b: 1.5 }],
    ['more talk-over', 1, { a: 0.3 }, { a: 1.5 }, 'talk_over_sec: "+0.1"'],
    ['an agent that stops yielding', 1, { a: 0.3, b: 0.3 }, { a: 0.3, b: null }],
    ['a failure that gets worse', 1, { a: 0.3, b: 2.2 }, { a: 0.3, b: 2.7 }, 'response_gap_sec: "+5"'],
    ['a check that no longer runs', 1, { a: 0.3, b: 0.3 }, { a: 0.3 }],
    ['a new check that fails', 1, { a: 0.3 }, { a: 0.3, b: null }],
    ['a measure that neither side has', 2, { a: null }, { a: null }],
  ])('%s exits %i', async (_, exitCode, ...args) => {
    expect((await check(...args)).json).toMatchObject({ exit_code: exitCode, within_tolerance: exitCode === 0 });
  });

  test.each([
    [
      'seconds_to_yeild: "+10%"',
      'tolerances.yaml:1: "seconds_to_yeild" is no measure. Did you mean "seconds_to_yield"?',
    ],
    ['talk_over_sec: "+1%"\nseconds_to_yield: 150', 'tolerances.yaml:2: seconds_to_yield must be a rise'],
    ['seconds_to_yield: "-10%"', 'must be a rise'],
    ['seconds_to_yield: "+0,05"', 'must be a rise'],
    ['{}', 'names no tolerance'],
  ])('refuses the tolerances %j', async (tolerances, message) => {
    const folder = folderWith({
      'tolerances.yaml': tolerances,
      'a.json': resultsFile([{}]),
      'b.json': resultsFile([{}]),
    });
    expect(await hotato('baseline check tolerances.yaml a.json b.json', folder)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });

  test.each([
    ['tightened', 0, 0.9, 1.5],
    ['tightened, and worse', 1, 0.9, 1.6],
    ['loosened', 2, 1.2, 1.5],
    ['loosened, and worse', 1, 1.2, 1.6],
  ])('an old failure that is %s exits %i', async (_, exitCode, within, value) => {
    const failing = (bound, time) =>
      resultsFile([
        {
          status: 'fail',
          label: { expect: 'yield', within: bound },
          measurements: [{ name: 'time_to_yield', value: time, bound }],
        },
      ]);
    const folder = folderWith({
      'tolerances.yaml': 'seconds_to_yield: +5',
      'a.json': failing(1, 1.5),
      'b.json': failing(within, value),
    });
    expect((await hotato('baseline check tolerances.yaml a.json b.json', folder)).status).toBe(exitCode);
  });

  test('refuses one file as both sides', async () => {
    const folder = folderWith({ 'tolerances.yaml': 'seconds_to_yield: "+1%"', 'a.json': resultsFile([{}]) });
    expect((await hotato('baseline check tolerances.yaml a.json ./a.json', folder)).stderr).toContain(
      'nothing could drift',
    );
  });
});

describe('what a reviewer reads', () => {
  const traded = { 'before/a.wav': slow, 'before/b.wav': holds, 'after/a.wav': quick, 'after/b.wav': falseStop };

  test.each([
    ['compare --before before/a.wav --after after/a.wav', 2],
    ['verify --before before --after after', 4],
    ['prove --before before --after after', 4],
  ])('%s shows both values, the result and both takes', async (command, takes) => {
    const folder = folderWith(traded);
    const { stdout } = await hotato(`${command} --html page.html --format md`, folder);
    expect(stdout).toMatch(
      /before: before\/a\.wav · after: after\/a\.wav.*Time to yield 0\.44 s.*\*\*fixed\*\*<br>−1\.07 s \(was 1\.51 s\)/,
    );
    const { text } = readPage(folder, 'page.html');
    expect(text).toContain('Fail, time to yield 1.51 s Pass, time to yield 0.44 s');
    expect(text).toMatch(
      /Before, in before\/a\.wav: The agent stopped after 1\.51 s.*After, in after\/a\.wav: The agent stopped 0\.44 s/,
    );
    expect(read(folder, 'page.html').match(/<audio /g).length).toBeGreaterThanOrEqual(takes);
    for (const shown of [stdout, text])
      expect(shown.includes('trades a missed interruption for a false stop')).toBe(takes > 2);
  });

  test('the worst failure comes first', async () => {
    const folder = folderWith();
    for (const [id, stopAfter] of Object.entries({ 'a-little': 1.2, 'b-much': 2.2, 'c-never': null }))
      contractWith({ parent: folder, id, stopAfter });
    const { stdout } = await hotato('contract verify . --html page.html --format md', folder);
    for (const shown of [stdout, readPage(folder, 'page.html').text])
      expect(shown).toMatch(/^(?:(?!a-little|b-much).)*c-never.*b-much.*a-little/s);
  });
});

test.each([
  ['keys in camel case', { checks: [{ otherTimes: 5, terms: { label: { expect: 'yield', maxTalkOver: 'x' } } }] }],
  ['a path that no system has', { config_files: [{ path: 'a\0b', sha256: '' }] }],
  [
    'a flood of measurements',
    { checks: [{ measurements: Array(150_000).fill({ name: 'time_to_yield', value: 0.4, bound: 1 }) }] },
  ],
])('a results file with %s is read without a crash', async (_, { checks = [{}], ...more }) => {
  const base = resultsFile([{ label: { expect: 'yield', max_talk_over: 1 } }]);
  const folder = folderWith({ 'a.json': base, 'b.json': { ...resultsFile(checks), ...more } });
  expect(await hotato('report b.json --base a.json --format md', folder)).toMatchObject({ status: 0, stderr: '' });
});

test('a command that is killed leaves no earlier pass behind', async () => {
  const folder = folderWith(fixtureFiles(0.3));
  const command = 'run --scenarios own/scenarios --audio own/audio --results out.json --junit out.xml';
  await hotato(command, folder);
  expect((await hotato('prove --saved out.json', folder)).status).toBe(0);

  await using agent = await serve(() => child.kill('SIGKILL'));
  const child = spawn(process.execPath, [BIN, ...command.split(' '), '--agent-url', agent.url], { cwd: folder });
  expect(await once(child, 'exit')).toEqual([null, 'SIGKILL']);
  expect((await hotato('prove --saved out.json', folder)).status).toBe(2);
  expect(read(folder, 'out.xml')).toContain('errors="1"');
});
