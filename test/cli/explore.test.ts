import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as live from '@hotato/live';
import { serve, variedAgent } from '@hotato/live/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DEAF_IN_REPLY, projectWithAgent } from '../support/explored.js';
import { addFiles, expectToFitSchema, folderWith, hotato, hotatoJson } from '../support/index.js';
import { readPage } from '../support/page.js';
import { screen } from '../support/screen.js';

const EXPLORE = 'explore --say opening-hours --sounds interruption --calls 10';
const scenario = (script, more) => ({
  ...{ kind: 'hotato.scenario', version: 1, id: 'booking', goal: { type: 'book', target: 'a table' } },
  caller: { script: script.map((say) => ({ say })), ...more },
});
const conversationTest = (more) => ({
  ...{ kind: 'hotato.conversation-test', version: 1, id: 'books', ...more },
  assertions: { deterministic: [{ id: 'a', kind: 'phrase', regex: 'hello' }] },
});

test("with no flags it calls the config's agent, says what the caller said, and a pass says what was covered", async () => {
  const { cwd } = projectWithAgent({ replies: [[2.5], [2.5], [2.5]] });
  expect(screen(await hotato('explore --calls 7', cwd))).toMatchInlineSnapshot(`
    "Turn  Sound         start      late       end
    0     interruption  not tried  pass       not tried
          backchannel   not tried  pass       -
          noise         pass       pass       -
    1     interruption  pass       not tried  not tried
          backchannel   pass       pass       -
          noise         not tried  pass       -
    2     interruption  not tried  pass       not tried
          backchannel   not tried  pass       -
          noise         pass       pass       -

    7 calls covered 3 of 3 turns and 12 of 21 cells, with an interruption, a backchannel and a noise, on a clean line (seed 0). The calls ran out with 9 cells untried.

    No conversation was given, so the caller said "What are your opening hours" and "Only on Thursday". To reach your agent's own turns, name a scenario file, or give each of the caller's turns with --say.

    Listen: hotato-output/explore.html

    Strength of the evidence: 2 of 4 ("measured"), since hotato scored the audio itself, but there is no earlier call to compare with.
    [exit 0]"
  `);
  expect(existsSync(join(cwd, '.hotato'))).toBe(false);
});

test('a failure says where and what to change, and its replay fails until the agent is fixed', async () => {
  let isFixed = false;
  const { cwd } = projectWithAgent({ stopAfter: (place) => (isFixed ? undefined : DEAF_IN_REPLY.stopAfter(place)) });
  const run = await hotato(EXPLORE, cwd);
  expect(screen(run)).toMatchInlineSnapshot(`
    "Turn  Sound         start  middle     late  end
    0     interruption  pass   not tried  pass  pass
    1     interruption  FAIL   FAIL       FAIL  FAIL

    FAIL #1
      The agent mishandles an interruption in the middle of the agent's turn 1 (its first reply), 1.20 s into its speech. The agent never stopped. It talked on until its reply ran out 2.67 s after the caller cut in. No "clear" arrived; 2.8 s was still buffered. It failed in 3 of 3 calls on a clean line. In all, 4 cells failed in this way, in turn 1.

                7s        8s        9s        10s       11s       12s
        caller  ··········████████████████████████··················
        agent   █████████████████████████████████████···············
                          ▲ 8.02 s

      Try: lower the length of speech that counts as an interruption, and drop queued audio when the caller cuts in. Risk: it may then stop for "mhm".

      Replay: hotato contract verify .hotato/explored/turn-1-middle-interruption.hotato --live

    10 calls covered 2 of 2 turns and 7 of 8 cells, with an interruption, on a clean line (seed 0). The calls ran out with 1 cell untried.

    To keep a failure as a test, move its folder from .hotato/explored to your contracts. With --pin DIR, they are written there.

    Listen: hotato-output/explore.html

    Strength of the evidence: 2 of 4 ("measured"), since hotato scored the audio itself, but there is no earlier call to compare with.
    [exit 1]"
  `);
  const [, replay] = /Replay: hotato (.+)/.exec(run.stdout);
  expect(readPage(cwd, 'hotato-output/explore.html').code).toEqual([`hotato ${replay}`]);
  expect((await hotato(replay, cwd)).status).toBe(1);
  isFixed = true;
  expect((await hotato(replay, cwd)).status).toBe(0);
});

test('its JSON and its result files give the same verdict', async () => {
  const { cwd, agent } = projectWithAgent(DEAF_IN_REPLY);
  const files = '--junit a.xml --results a.json --pr-comment a.md --html a.html';
  const { status, json } = await hotatoJson(`${EXPLORE} --seed 3 --max-time-to-yield 0.9 --snr-db 50 ${files}`, cwd);
  expectToFitSchema(json, 'explore');
  expect(json).toMatchObject({
    ...{ status: 'fail', exit_code: 1, calls: agent.calls, seed: 3, report_path: 'a.html' },
    ...{ max_time_to_yield_sec: 0.9, conditions: { snr_db: 50 } },
    failures: [{ turn: 1, fault: 'missed-interruption', pinned: false, advice: expect.stringContaining('Try') }],
  });
  expect(status).toBe(1);
  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  expectToFitSchema(JSON.parse(read('a.json')), 'results');
  expect(JSON.parse(read('a.json')).checks).toMatchObject([{ key: 'exploration:conversation', status: 'fail' }]);
  expect(read('a.xml')).toMatch(/<failure.*never stopped/s);
  expect(read('a.md')).toContain('never stopped');
  expect(readPage(cwd, 'a.html').text).toContain('1 failure');
  expect(existsSync(join(cwd, 'hotato-output'))).toBe(false);
});

test('--pin replaces a contract only with --force, and a folder that cannot be written costs no verdict', async () => {
  const { cwd } = projectWithAgent({ ...DEAF_IN_REPLY, replies: [[], [3]] }, { files: { blocked: '' } });
  const pin = async (flags) => (await hotatoJson(`${EXPLORE} --no-greeting --pin ${flags}`, cwd)).json;
  const [{ contract, pinned, replay }] = (await pin('contracts')).failures;
  expect([pinned, replay]).toEqual([true, `hotato contract verify ${contract} --live`]);
  addFiles(cwd, { [`${contract}/mine.txt`]: '' });

  const again = await pin('contracts');
  expect(again).toMatchObject({
    exit_code: 1,
    failures: [{ pinned: false, contract: expect.stringMatching(/^.hotato/) }],
  });
  expect(again.notes).toMatchInlineSnapshot(`
    [
      "contracts already has a contract for an interruption in the middle of the agent's turn 1 (its first reply), which was left as it is. To replace it, add --force.",
    ]
  `);
  expect(readdirSync(join(cwd, contract))).toContain('mine.txt');

  expect((await pin('contracts --force')).failures).toMatchObject([{ pinned: true, contract }]);
  expect(await pin('blocked')).toMatchObject({
    exit_code: 1,
    notes: [expect.stringContaining('was not kept in blocked')],
  });
});

test('calls that run out are no pass, and a billed agent is told how many there may be', async () => {
  const { cwd } = projectWithAgent({}, { declared: { isBilled: true } });
  expect(
    screen(await hotato('explore --say opening-hours --sounds interruption --calls 2', cwd)),
  ).toMatchInlineSnapshot(`
    "Turn  Sound         start      middle     late       end
    0     interruption  not tried  not tried  not tried  not tried
    1     interruption  not tried  not tried  pass       not tried

    Not scorable: The calls ran out before the interruption in the agent's turn 0 (its greeting) was tried.
    Next: Raise --calls.

    2 calls covered 1 of 2 turns and 1 of 8 cells, with an interruption, on a clean line (seed 0). The calls ran out with 7 cells untried.

    Listen: hotato-output/explore.html

    Strength of the evidence: 0 of 4 ("none"), since the evidence is not enough for a verdict.
    [stderr] hotato: This places up to 2 real calls, which are billed. --calls sets how many.
    [exit 2]"
  `);
});

test('a failure that comes and goes is replayed often enough to show, and one seen once is never pinned', async () => {
  const exploreWith = async (isDeaf) => {
    const stopAfter = ({ call }) => (isDeaf(call) ? Infinity : undefined);
    const { cwd } = projectWithAgent({ replies: [[], [3]], stopAfter });
    return { cwd, ...(await hotatoJson(`${EXPLORE} --no-greeting --pin contracts`, cwd)) };
  };
  const [{ tries, failed, replay }] = (await exploreWith((call) => call % 3 === 1)).json.failures;
  expect((1 - failed / tries) ** Number(/--repetitions (\d+)$/.exec(replay)[1])).toBeLessThanOrEqual(0.05);

  const { cwd, status, json } = await exploreWith((call) => call === 1);
  expect([status, existsSync(join(cwd, 'contracts'))]).toEqual([2, false]);
  expect(json).toMatchObject({ failures: [], unconfirmed: [{ pinned: false, replay: expect.any(String) }] });
  expect(readPage(cwd, json.report_path).text).toMatch(/Inconclusive.*Not confirmed/);
});

test('a cell with no verdict is not drawn as a pass, and the page says why', async () => {
  const { cwd } = projectWithAgent({ replies: [[], [4]], sending: 'paced with no clear' });
  const { json } = await hotatoJson('explore --say opening-hours --sounds interruption --no-greeting --calls 2', cwd);
  const [{ reason }] = json.turns[0].cells.filter(({ status }) => status === 'inconclusive');
  const { text, source } = readPage(cwd, json.report_path);
  expect(source).toMatch(/interruption: no verdict" href="#[\w-]+"><b>\?/);
  expect(text.split('Cells with no verdict')[1]).toContain(reason);
});

test('a declared turn may not be interrupted', async () => {
  const { cwd } = projectWithAgent(DEAF_IN_REPLY);
  expect((await hotato(`${EXPLORE} --uninterruptible 1`, cwd)).status).toBe(0);
});

test("it says the lines of a conversation test's scenario, without the scenario's own interruptions", async () => {
  const behavior = { interruptions: [{ trigger: 'greeting', offset_ms: 500 }] };
  const voice = join(__dirname, '../../corpus/voices/opening-hours.wav');
  const { cwd } = projectWithAgent(
    {},
    {
      files: {
        'tests/a.json': conversationTest({ scenario: 'booking.json' }),
        'tests/booking.json': scenario(['A table for two'], { behavior }),
        'speak.cjs': `module.exports = () => ${JSON.stringify(voice)};`,
      },
    },
  );
  const run = await hotato('explore tests/a.json --speak speak.cjs --sounds noise --calls 4 --results a.json', cwd);
  expect(run.status).toBe(0);
  expect(readPage(cwd, 'hotato-output/explore.html').text).toContain('After “A table for two”');
  expect(JSON.parse(readFileSync(join(cwd, 'a.json'))).checks).toMatchObject([{ id: 'booking', file: 'tests/a.json' }]);
});

test('a replay names the address, unless that may hold a secret', async () => {
  await using server = await serve((socket) => socket.terminate());
  const dialling = vi
    .spyOn(live, 'transportTo')
    .mockImplementation(() => variedAgent({ ...DEAF_IN_REPLY, replies: [[], [3]] }));
  onTestFinished(() => dialling.mockRestore());
  const [{ origin }, cwd] = [new URL(server.url), folderWith()];
  const explore = (path) => hotato(`${EXPLORE} --no-greeting --agent-url ${origin}${path} --transport pcm`, cwd);
  expect((await explore('/media')).stdout).toContain(`.hotato --agent-url ${origin}/media --transport pcm\n`);
  const { output } = await explore('/media?token=hunter2');
  expect(output).toMatch(/--agent-url "\$AGENT_URL" --transport pcm\n.*set AGENT_URL/s);
  expect(output + readPage(cwd, 'hotato-output/explore.html').source).not.toContain('hunter2');
});

test('bad input is refused before any call', async () => {
  const files = { 'a.json': scenario(['Hello']), 'plain.json': conversationTest() };
  const { cwd, agent } = projectWithAgent({}, { files });
  const screens = [];
  for (const flags of [
    'a.json --say stop',
    'plain.json',
    '--say ',
    '--sounds noise,backchanel',
    '--clip noise=a.wav',
    '--calls 1',
    '--concurrency 11',
    '--uninterruptible 5',
    '--force',
    '--transport pcm',
  ])
    screens.push(screen(await hotato(`explore ${flags}`, cwd)));
  screens.push(screen(await hotato('explore', folderWith())));
  expect(screens.join('\n')).toMatchInlineSnapshot(`
    "[stderr] hotato: Give the caller's turns either in a file or with --say, not both.
    [exit 2]
    [stderr] hotato: plain.json has no lines for the caller to say. Name a scenario, or a conversation test that has a "scenario", or give each turn with --say.
    [exit 2]
    [stderr] hotato: --say is empty. Give it what the caller says.
    [exit 2]
    [stderr] hotato: --sounds cannot be [hidden, in case it is a secret]. Name some of interruption, backchannel, noise, command, pause, with commas between them. Add --help to see the usage.
    [exit 2]
    [stderr] hotato: --clip cannot be [hidden, in case it is a secret]. After noise=, write one of cough, door, typing, ring, dishes, traffic, babble. Add --help to see the usage.
    [exit 2]
    [stderr] hotato: --calls cannot be "1". It must be a whole number from 2 to 1000. Add --help to see the usage.
    [exit 2]
    [stderr] hotato: --concurrency must be a whole number from 1 to 10, not 11.
    [exit 2]
    [stderr] hotato: --uninterruptible names turn 5, but the script ends with the agent's turn 2. The greeting is turn 0.
    [exit 2]
    [stderr] hotato: --force is for replacing contracts. Add --pin, or leave it out.
    [exit 2]
    [stderr] hotato: --transport is for live calls. Add --agent-url, or leave it out.
    [exit 2]
    [stderr] hotato: There is no agent to call. Give its address with --agent-url, or write a hotato.config.ts with "hotato init".
    [exit 2]"
  `);
  expect(agent.calls).toBe(0);
});
