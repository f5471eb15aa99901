import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { callAgent, inProcess, interrupt, loadFixtures, replay, say } from '@hotato/api';
import { requireRecording, scoreFixture } from '@hotato/core';
import { renderCall, voice } from '@hotato/corpus';
import { buzz, referenceAgent } from '@hotato/live/testing';
import { beforeAll, describe, expect, test } from 'vitest';
import { editContract } from '../support/contracts.js';
import { expectToFitSchema, folderWith, hotato, hotatoJson, interruption } from '../support/index.js';
import { screen } from '../support/screen.js';
import { steppedAgent } from '../support/stepped-agent.js';

const FIXED = { greeting: voice('agent-hours'), reply: voice('agent-order') };
/** It cannot be interrupted in its second reply, as during a read-back. */
const BUGGY = { ...FIXED, stopAfter: (turn) => (turn === 2 ? Infinity : 0.5) };
const CONTRACT = 'contracts/read-back.hotato';
const LEAD_IN = `${CONTRACT}/audio/lead-in.wav`;
const NOT_CI = { CI: '' };

let wav: Buffer;
let onset: number;

beforeAll(async () => {
  const script = [say('opening-hours'), say('just-thursday'), interrupt('correction', { after: 1.5 })];
  const call = await callAgent(inProcess(referenceAgent(BUGGY)), { script });
  [wav, onset] = [Buffer.from(requireRecording(call).sides.caller.input), call.labels[0].at];
});

async function pinned(flags = '', noun = 'contract', out = 'contracts') {
  const cwd = folderWith({ 'call.wav': wav });
  const create = `${noun} create --stereo call.wav --id read-back --onset ${onset} --expect yield --out ${out}`;
  const run = await hotato(`${create} ${flags}`.trim(), cwd);
  expect(run.status, run.output).toBe(0);
  return { cwd, run };
}

const verify = async (cwd, behaviour, flags = '') =>
  hotatoJson(
    `contract verify contracts --agent-url ${(await steppedAgent(behaviour)).url} ${flags}`.trim(),
    cwd,
    NOT_CI,
  );
const policyOf = (cwd) => JSON.parse(readFileSync(join(cwd, CONTRACT, 'contract.json'), 'utf8')).policy;

test('pinning keeps a small lead-in, and says that it is more of the caller in git', async () => {
  const { cwd, run } = await pinned();
  expect(screen(run)).toMatchInlineSnapshot(`
    "Wrote contracts/read-back.hotato. As it stands:

    FAIL read-back (contracts/read-back.hotato)
      The agent never stopped. It talked over the caller for 1.89 s (allowed: stop within 1.00 s).

                1s        2s        3s        4s        5s        6s
        caller  ··········███████████████████·······························
        agent   █████████████████████████████··█████████████████████████████
                          ▲ 2.00 s

      Try: lower the length of speech that counts as an interruption, and drop queued audio when the caller cuts in. Risk: it may then stop for "mhm".

    A replay cuts into the agent's turn 2 (its second reply), after a lead-in of 2 turns.
    The lead-in puts 3.22 s more of the caller's voice in contracts/read-back.hotato/audio/lead-in.wav, so listen to it before you commit it. To leave it out, add --no-lead-in --force.

    Next, commit it, and replay it against your agent: hotato contract verify contracts --agent-url ws://127.0.0.1:3000/media
    [exit 0]"
  `);
  expect(statSync(join(cwd, LEAD_IN)).size).toBeLessThan(64_000);
  expect((await hotato(`contract inspect ${CONTRACT}`, cwd)).stdout).toContain(
    "cuts into the agent's turn 2 (its second reply), after a lead-in of 2 turns",
  );
});

test('a replay fails the agent that made the bug, and passes it once it is fixed', async () => {
  const { cwd } = await pinned();
  const failed = await verify(cwd, BUGGY, '--update');
  expectToFitSchema(failed.json, 'contract-verify');
  expect(failed).toMatchObject({ status: 1, json: { updated: [], results: [{ takes: [{ turn: 2 }] }] } });
  expect(await verify(cwd, FIXED, '--update')).toMatchObject({ status: 0, json: { updated: ['read-back'] } });
  // The stored take passes, and the contract still leads to the turn that had the bug.
  expect((await hotato('contract verify contracts', cwd)).status).toBe(0);
  expect((await verify(cwd, BUGGY)).status).toBe(1);
});

test('a fixture keeps its lead-in too', async () => {
  const { cwd } = await pinned('', 'fixture', 'own');
  expect(readdirSync(join(cwd, 'own/audio'))).toEqual(['read-back.example.wav', 'read-back.lead-in.wav']);
  const [fixture] = loadFixtures(join(cwd, 'own'));
  const judge = async (behaviour) =>
    scoreFixture((await replay(fixture, inProcess(referenceAgent(behaviour))))[0]).score;
  expect([await judge(BUGGY), await judge(FIXED)]).toMatchObject([
    { status: 'fail', moment: { agentTurn: 2 } },
    { status: 'pass', moment: { agentTurn: 2 } },
  ]);
  rmSync(join(cwd, 'own/audio/read-back.lead-in.wav'));
  expect(() => loadFixtures(join(cwd, 'own'))[0].call).toThrow(/lead-in\.wav, is missing/);
});

test.each([0.3, 0.5, 0.7])('an answer %d s after "stop" is counted as a turn', async (answerAfter) => {
  const fast = { greeting: buzz(1), reply: buzz(6), answerAfter, stopAfter: (turn) => (turn === 2 ? Infinity : 0.2) };
  const script = [say('opening-hours'), interrupt('stop'), interrupt('correction')];
  const call = await callAgent(inProcess(referenceAgent(fast)), { script });
  const cwd = folderWith();
  call.save(join(cwd, 'call.wav'));
  await hotato(
    `contract create --stereo call.wav --id a --onset ${call.labels[1].at} --expect yield --out contracts`,
    cwd,
  );
  expect(await verify(cwd, fast)).toMatchObject({ status: 1, json: { results: [{ takes: [{ turn: 2 }] }] } });
});

test("a click on the agent's line is no turn", async () => {
  const caller = [
    { clip: 'long-story', at: 3 },
    { clip: 'just-thursday', at: 9 },
    { clip: 'correction', at: 13 },
  ];
  const agent = [
    { clip: 'agent-reply', at: 0.5 },
    { clip: 'agent-order', at: 5, until: 5.12 },
    { clip: 'agent-order', at: 11.5 },
  ];
  const cwd = folderWith({ 'call.wav': renderCall({ durationSec: 20, caller, agent }) });
  const { stdout } = await hotato(
    'contract create --stereo call.wav --id a --onset 13 --expect yield --out contracts',
    cwd,
  );
  expect(stdout).toContain('turn 1 (its first reply), after a lead-in of 1 turn.');
});

describe('--update keeps the evidence', () => {
  test.each([
    ['--turn 1', '', "is in the agent's turn 2, and this take went to turn 1"],
    ['', '--after 0.5', 'and this take cut in at 0.50 s'],
  ])('when pinned with "%s" and replayed with "%s"', async (pinning, replaying, reason) => {
    const { json } = await verify((await pinned(pinning)).cwd, FIXED, `--update ${replaying}`);
    expect(json).toMatchObject({ updated: [], not_updated: [{ reason: expect.stringContaining(reason) }] });
  });

  test('of a moment in the greeting of a whole call, until the replay goes there', async () => {
    const cwd = folderWith({ 'call.wav': interruption({ stopAfter: null, durationSec: 30 }) });
    await hotato('pin call.wav#1 --id greeting', cwd);
    expect((await verify(cwd, FIXED, '--update')).json.not_updated).toMatchObject([
      { reason: expect.stringContaining('Add --turn 0') },
    ]);
    expect((await verify(cwd, FIXED, '--update --turn 0')).json.updated).toEqual(['greeting']);
  });
});

describe('with --no-lead-in', () => {
  test('a pass in another turn warns, and is never stored over the evidence', async () => {
    const { cwd } = await pinned('--no-lead-in');
    expect(existsSync(join(cwd, LEAD_IN))).toBe(false);
    const before = readFileSync(join(cwd, CONTRACT, 'audio/event.wav'));
    const { url } = await steppedAgent(BUGGY);
    expect(
      screen(await hotato(`contract verify contracts --agent-url ${url} --update`, cwd, NOT_CI)),
    ).toMatchInlineSnapshot(`
      "PASS read-back: The agent stopped 0.51 s after the caller cut in at 12.60 s (allowed: 1.00 s). The caller cut into the agent's turn 1 (its first reply).
        Warning: The moment happened in turn 2, and was played in turn 1. A fault that only turn 2 has would not show.

      1 contract in contracts: 1 passed, 0 failed
      These are live calls to your agent as it is now.

      Stored a live take in 0 contracts.

      read-back keeps its audio. Its moment is in the agent's turn 2, and this take went to turn 1. Add --turn 2.

      Strength of the evidence: 3 of 4 ("paired"), since an earlier and a later call were compared, but nobody has signed its terms.
      [exit 0]"
    `);
    expect(readFileSync(join(cwd, CONTRACT, 'audio/event.wav')).equals(before)).toBe(true);
  });

  test('--turn reaches the turn with stock questions, when pinning or when replaying', async () => {
    expect((await verify((await pinned('--no-lead-in --turn 2')).cwd, BUGGY)).status).toBe(1);
    expect((await verify((await pinned('--no-lead-in')).cwd, BUGGY, '--turn 2')).status).toBe(1);
  });
});

describe('the seal', () => {
  const stateOf = async (cwd) => (await hotatoJson('contract verify contracts', cwd)).json.results[0].authenticity;

  test.each([
    [
      'a changed lead-in',
      (cwd) => writeFileSync(join(cwd, LEAD_IN), readFileSync(join(cwd, LEAD_IN)).fill(0x7f, 1000, 1100)),
    ],
    ['a missing lead-in', (cwd) => rmSync(join(cwd, LEAD_IN))],
    ['a changed turn', (cwd) => editContract(join(cwd, CONTRACT), ({ policy }) => (policy.route.turn = 1))],
    ['a route that was taken out', (cwd) => editContract(join(cwd, CONTRACT), ({ policy }) => delete policy.route)],
  ])('shows %s', async (_, change) => {
    const { cwd } = await pinned();
    expect(await stateOf(cwd)).toBe('unsigned');
    change(cwd);
    expect(await stateOf(cwd)).toBe('tampered');
  });

  test('holds through pack and unpack', async () => {
    const { cwd } = await pinned();
    await hotato(`contract pack ${CONTRACT} --out shared.pack`, cwd);
    rmSync(join(cwd, CONTRACT), { recursive: true });
    await hotato(`contract unpack shared.pack --out ${CONTRACT}`, cwd);
    expect([await stateOf(cwd), (await verify(cwd, BUGGY)).json.results[0].takes[0].turn]).toEqual(['unsigned', 2]);
  });

  test('holds through an update, which keeps the route', async () => {
    const { cwd } = await pinned();
    const { route } = policyOf(cwd);
    await hotato(`contract update ${CONTRACT} --max-time-to-yield 0.9`, cwd);
    expect([await stateOf(cwd), policyOf(cwd)]).toMatchObject(['unsigned', { route }]);
  });
});
