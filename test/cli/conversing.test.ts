import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as live from '@hotato/live';
import { serve, serveChat, talkingAgent } from '@hotato/live/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { configWith, inProcessAgent } from '../support/config.js';
import { folderWith, hotato, ROOT, spawnHotato } from '../support/index.js';
import { screen } from '../support/screen.js';

const TEST = {
  kind: 'hotato.conversation-test',
  version: 1,
  id: 'refund',
  caller: { persona: 'in a hurry', goal: 'get a refund' },
  assertions: { deterministic: [{ id: 'once', kind: 'tool_call', name: 'issue_refund', count: 1 }] },
};
const SCENARIO = {
  kind: 'hotato.scenario',
  version: 1,
  id: 'refund',
  caller: { script: [{ say: 'A refund, please' }] },
};
const REFUND = { tool: 'issue_refund', seconds: 1 };

/** The address of an agent that refunds this many times, on the stepped clock. */
async function refunding(times) {
  const agent = await talkingAgent({
    replies: [['How can I help?'], [...Array(times).fill(REFUND), 'Anything else?']],
  });
  const server = await serve((socket) => socket.terminate());
  const dialling = vi.spyOn(live, 'transportTo').mockReturnValue(live.inProcess(agent, { reportsEveryToolCall: true }));
  onTestFinished(async () => {
    dialling.mockRestore();
    await server[Symbol.asyncDispose]();
  });
  return server.url;
}

test('a model finds a fault, and its saved lines show it again, and then the fix, with no model', async () => {
  await using model = await serveChat([JSON.stringify({ say: 'A refund, please', hang_up: true })]);
  const cwd = folderWith({ 'test.json': TEST });
  const run = async (times, flags) => hotato(`test run test.json --agent-url ${await refunding(times)} ${flags}`, cwd);
  expect(screen(await run(2, `--caller-model actor --caller-endpoint ${model.url}`))).toMatchInlineSnapshot(`
    "FAIL once (tool_call)
      Expected: issue_refund is called exactly once
      Seen:     It was called 2 times.
      When:     3.94 s, s_1, s_2

    ungrouped     0 passed, 1 failed

    A model played the caller. To play its lines again with no model, give .hotato/scripts/refund-295869e1.scenario.yaml to "test run --scenario", or to loadScript().

    FAIL refund

    These are live calls to your agent as it is now.

    Strength of the evidence: 2 of 4 ("measured"), since hotato scored the audio itself, but there is no earlier call to compare with.
    [exit 1]"
  `);

  const saved = `--scenario .hotato/scripts/${readdirSync(join(cwd, '.hotato/scripts'))}`;
  expect([(await run(2, saved)).status, (await run(1, saved)).status, model.requests.length]).toEqual([1, 0, 1]);
});

test('with no scenario and no model, each check says that no call was placed', async () => {
  const checks = [
    { kind: 'tool_call', name: 'issue_refund', absent: true },
    { kind: 'phrase', role: 'agent', regex: 'refund', absent: true },
    { kind: 'handoff', absent: true },
    { kind: 'dtmf', digits: '1' },
    { kind: 'termination', by: 'agent' },
  ];
  const deterministic = checks.map((check) => ({ id: check.kind, ...check }));
  const cwd = folderWith({ 'test.json': { ...TEST, assertions: { deterministic } } });
  const { stdout, status } = await hotato(`test run test.json --agent-url ${await refunding(1)}`, cwd);
  expect([stdout.match(/Seen: +The agent was not called.*--caller-model/g)?.length, status]).toEqual([5, 1]);
  expect(stdout).toContain('0 passed, 0 failed, 5 inconclusive');
});

test('a suite takes the model, the evidence and the speech from the config', async () => {
  await using model = await serveChat(['Eine Erstattung, bitte']);
  const fields = `agent: ${inProcessAgent()},
    evidence: () => ({ trace: [{ type: 'tool_call', name: 'issue_refund' }] }),
    speech: { language: 'de', voice: () => ${JSON.stringify(join(ROOT, 'corpus/voices/stop.wav'))}, recogniser: () => 'Ja?' },
    callerModel: { model: 'actor', endpoint: '${model.url}', maxTurns: 1 }`;
  const suite = { kind: 'hotato.suite', version: 1, suite_id: 's', name: 's', tests: ['test.json'] };
  const cwd = folderWith({ 'test.json': TEST, 'suite.json': suite, 'hotato.config.mjs': configWith(fields) });
  expect(await hotato('suite run suite.json --live', cwd)).toMatchObject({ status: 0 });
  expect(model.requests[0].body.messages.at(-1).content).toContain('Ja?');
});

test('with no voice installed, stand-ins are played and no deed is judged; with evidence, the run is refused', async () => {
  const reporting = `inProcess((line) => {
    line.reportToolCall({ name: 'issue_refund' })();
    return (${inProcessAgent().slice('inProcess'.length)})(line);
  }, { reportsEveryToolCall: true })`;
  const cwd = folderWith({
    'test.json': TEST,
    'scenario.json': SCENARIO,
    'plain.mjs': configWith(`agent: ${reporting}`),
    'evidence.mjs': configWith(`agent: ${reporting}, evidence: () => undefined`),
  });
  const run = (config) =>
    spawnHotato(`test run test.json --scenario scenario.json --config ${config}`, cwd, {
      HOTATO_SPEECH_DIR: join(cwd, 'none'),
    });
  expect(screen(await run('plain.mjs'))).toMatchInlineSnapshot(`
    "INCONCLUSIVE once (tool_call)
      Expected: issue_refund is called exactly once
      Seen:     The scenario's lines were not spoken, so what the agent said and did shows nothing. Run "hotato speech install" or, for a language other than English, install espeak-ng.

    ungrouped     0 passed, 0 failed, 1 inconclusive

    NO VERDICT refund

    These are live calls to your agent as it is now.
    The caller's lines were clips from the voice bank, not the script's words, so only timing is judged. To have those spoken, run "hotato speech install".

    Strength of the evidence: 0 of 4 ("none"), since the evidence is not enough for a verdict.
    [exit 1]"
  `);
  expect(screen(await run('evidence.mjs'))).toMatchInlineSnapshot(`
    "[stderr] hotato: The built-in speech engines are not installed. Run "hotato speech install".
    [exit 2]"
  `);
});

test.for([
  ['--caller-turns 3', '--caller-turns needs a model'],
  ['--caller-model actor', 'is for live calls'],
  ['--caller-model actor --live --scenario scenario.json', 'would play no part'],
  ['--caller-model actor --live --caller-endpoint https://models.example', '--caller-egress-opt-in'],
  ['--scenario scenario.json --state state.json', 'Give either'],
  ['--scenario missing.yaml', 'missing.yaml'],
])('test run %s is refused', async ([flags, words]) => {
  const cwd = folderWith({ 'test.json': TEST, 'scenario.json': SCENARIO, 'state.json': { orders: [] } });
  expect(await hotato(`test run test.json ${flags}`, cwd)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(words),
  });
});
