import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeWav } from '@hotato/core';
import { expect, test } from 'vitest';
import { agentLike, answered, deaf, falseStop, mono, quick, slow } from '../support/calls.js';
import { contractWith } from '../support/contracts.js';
import { addFiles, expectToFitSchema, fixtureFiles, folderWith, hotato, hotatoJson } from '../support/index.js';
import { startPlatform, withChannels } from '../support/platform.js';
import { KEY } from '../support/platform-replies.js';
import { screen } from '../support/screen.js';

const STATE = '.hotato/investigate-state.json';
const toArguments = (command) => command.replace(/^.*hotato (?=investigate)/, '').replaceAll("'", '');

test('it lists the moments, and the command that it prints pins what pin would', async () => {
  const cwd = folderWith({ 'call.wav': deaf });
  expect(screen(await hotato('investigate call.wav', cwd))).toMatchInlineSnapshot(`
    "call.wav (7.00 s): 1 critical, 0 warnings
    You named this file, so nothing shows where it was recorded.

    #1 CRITICAL barge-in at 2.00 s
      The agent never stopped. It talked over the caller for 2.33 s (allowed: stop within 1.00 s).

                1s        2s        3s        4s        5s        6s
        caller  ··········███████████████████████···························
        agent   ████████████████████████████████████████████████████████████
                          ▲ 2.00 s

      Try: lower the length of speech that counts as an interruption, and drop queued audio when the caller cuts in. Risk: it may then stop for "mhm".
      Pin it: hotato investigate label '.hotato/investigate-state.json#1' --expect yield --at 00:02.00

    Saved in .hotato/investigate-state.json
    [exit 0]"
  `);
  const { json } = await hotatoJson(`investigate ${join(cwd, 'call.wav')} --state ${join(cwd, STATE)}`, cwd);
  expectToFitSchema(json, 'investigate');
  expect(json).toMatchObject({
    run: 2,
    capture_origin: { kind: 'operator_asserted_local' },
    trust: { scorable: true },
    verdict_status: { eligible: true, reason: null },
    candidates: [{ kind: 'barge-in', t_sec: expect.closeTo(2, 1), durations: { overlap_sec: expect.any(Number) } }],
    next: [{ rank: 1, ref: `${STATE}#1` }],
  });
  const state = readFileSync(join(cwd, STATE), 'utf8');
  expectToFitSchema(JSON.parse(state), 'investigate-state');
  expect(JSON.stringify(json) + state).not.toContain(cwd);

  const labelled = await hotatoJson(`${toArguments(json.next[0].command)} --rationale rude --reviewer dana`, cwd);
  const pinned = await hotatoJson('pin call.wav#1 --out other --rationale rude --reviewer dana', cwd);
  expectToFitSchema(labelled.json, 'contract-report');
  expect(labelled.json).toMatchObject({ id: pinned.json.id, dir: join('contracts', `${pinned.json.id}.hotato`) });
  for (const part of ['identity', 'label', 'event', 'policy', 'source'])
    expect(labelled.json.contract[part]).toEqual(pinned.json.contract[part]);
  expect((await hotato(`fixture promote ${STATE}#1`, cwd)).status).toBe(0);
});

test('a label is compulsory, and a stop for a short sound is offered both', async () => {
  const cwd = folderWith({ 'call.wav': falseStop });
  const { stdout } = await hotato('investigate call.wav', cwd);
  expect(stdout.match(/(?<=investigate label .* --expect )\w+/g)).toEqual(['hold', 'yield']);
  expect(await hotato(`investigate label ${STATE}#1`, cwd)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--expect'),
  });
});

test('a recording that changed, and a command from an earlier investigation, pin nothing', async () => {
  const cwd = folderWith({ 'call.wav': deaf, 'late.wav': answered(3) });
  const { json } = await hotatoJson('investigate call.wav', cwd);
  const label = () => hotato(toArguments(json.next[0].command), cwd);
  addFiles(cwd, { 'call.wav': slow });
  expect(await label()).toMatchObject({ status: 2, stderr: expect.stringContaining('no longer the recording') });
  await hotato('investigate late.wav', cwd);
  expect(await label()).toMatchObject({ status: 2, stderr: expect.stringContaining('is now the latency-spike') });
  expect(existsSync(join(cwd, 'contracts'))).toBe(false);
});

test('channels that look swapped list their moments, and get no verdict until they are confirmed', async () => {
  const cwd = folderWith({ 'call.wav': agentLike });
  const { status, json } = await hotatoJson('investigate call.wav', cwd);
  expect([status, json.verdict_status.eligible, json.shown > 0, json.next]).toEqual([0, false, true, []]);
  for (const command of ['investigate label', 'pin', 'fixture promote'])
    expect(await hotato(`${command} ${STATE}#1 --expect respond`, cwd)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--confirm-channels'),
    });
  expect(await hotato('investigate label call.wav#1 --expect respond', cwd)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--confirm-channels'),
  });
  const confirmed = await hotatoJson('investigate call.wav --confirm-channels', cwd);
  expect((await hotato(toArguments(confirmed.json.next[0].command), cwd)).status).toBe(0);
});

test.each(['pin', 'fixture promote'])(
  '%s warns of channels that look swapped, until they are named',
  async (command) => {
    const cwd = folderWith({ 'call.wav': agentLike });
    const warning = expect.stringContaining('look swapped, so this may test the caller');
    expect(await hotato(`${command} call.wav#1`, cwd)).toMatchObject({ status: 0, stdout: warning });
    const [{ id }] = (await hotatoJson('autopsy call.wav --caller-channel 0', cwd)).json.incidents;
    const named = await hotato(`${command} ${id} --id named`, cwd);
    expect(named.status).toBe(0);
    expect(named.stdout).not.toEqual(warning);
  },
);

test.each([
  ['--caller-channel 1', true],
  ['--agent-channel 0', true],
  ['--threshold minStopSec=1.2', true],
  ['--caller-channel 0 --stack vapi', false],
])(
  'after an autopsy with %s, a pin by the file name says that its number may mean another moment: %s',
  async (flags, warns) => {
    const cwd = folderWith({ 'call.wav': agentLike });
    const { id } = (await hotatoJson(`autopsy call.wav --out found ${flags}`, cwd)).json;
    const warning = `delete what was saved, and run: hotato pin '${id}#1' --from found`;
    const { status, stdout } = await hotato('pin call.wav#1 --from found', cwd);
    expect([status, stdout.replace('npx ', '').includes(warning)]).toEqual([0, warns]);
    expect((await hotato(`pin ${id}#1 --from found --id saved`, cwd)).stdout).not.toContain('used others');
  },
);

test('autopsy --fail-on does not pass a call whose channels look swapped, until they are named', async () => {
  const cwd = folderWith({ 'call.wav': agentLike });
  const { status, stdout } = await hotato('autopsy call.wav --fail-on critical', cwd);
  expect([status, stdout]).toEqual([2, expect.stringContaining('--fail-on cannot pass until')]);
  expect((await hotato('autopsy call.wav --fail-on critical --caller-channel 0', cwd)).status).toBe(0);
  addFiles(cwd, { 'in.wav': withChannels(agentLike, 0), 'out.wav': withChannels(agentLike, 1) });
  expect((await hotato('autopsy --caller in.wav --agent out.wav --fail-on critical', cwd)).status).toBe(0);
});

test('a call that cannot be scored exits 2, and replaces the earlier state', async () => {
  const cwd = folderWith({ 'call.wav': deaf, 'mix.wav': mono });
  await hotato('investigate call.wav', cwd);
  const { status, json } = await hotatoJson('investigate mix.wav', cwd);
  expectToFitSchema(json, 'investigate');
  expect([status, json.trust.scorable, json.next]).toEqual([2, false, []]);
  expect((await hotato(`investigate label ${STATE}#1 --expect yield`, cwd)).status).toBe(2);
});

test('each channel has its own share of clipped samples', async () => {
  const tone = (clipped) =>
    Float32Array.from({ length: 16_000 }, (_, at) => (at < clipped ? (-1) ** at : 0.1 * Math.sin(at)));
  const { json } = await hotatoJson(
    'investigate loud.wav',
    folderWith({ 'loud.wav': encodeWav([tone(0), tone(4000)], 8000) }),
  );
  expect(json.acoustic.channels.map((each) => each.clipping_fraction)).toEqual([0, 0.25]);
});

test("the Python tool's moments are refused with what to run", async () => {
  const listing = (kind, ...sources) => ({ kind, candidates: sources.map((source) => ({ t_sec: 2, source })) });
  const cwd = folderWith({
    'a b.wav': deaf,
    'state.json': listing('investigate-state', 'a b.wav'),
    'sweep.json': listing('analyze', 'a b.wav', 'c.wav'),
  });
  for (const [file, nextStep] of [
    ['state.json', "hotato investigate 'a b.wav'"],
    ['sweep.json', 'Run "hotato scan FOLDER"'],
  ])
    for (const command of [`investigate label ${file}#1 --expect yield`, `issue create ${file} --repo acme/agent`])
      expect(await hotato(command, cwd)).toMatchObject({ status: 2, stderr: expect.stringContaining(nextStep) });
});

test('--min-gap leaves out shorter silences', async () => {
  const cwd = folderWith({ 'late.wav': answered(3) });
  const count = async (flags) => (await hotatoJson(`investigate late.wav ${flags}`, cwd)).json.total_candidates;
  expect([await count('--min-gap 2.5'), await count('--min-gap 3.5')]).toEqual([1, 0]);
});

test('it says where the audio came from', async (context) => {
  const { url } = await startPlatform(context, 'vapi', [{ audio: deaf }]);
  const cwd = folderWith(fixtureFiles(null));
  contractWith({ parent: cwd });
  const findOrigin = async (args) =>
    (await hotatoJson(`investigate ${args}`, cwd, { HOME: cwd, VAPI_API_KEY: KEY })).json.capture_origin.kind;
  expect(await findOrigin('own/audio/cut-in.example.wav')).toBe('frozen_regression');
  expect(await findOrigin('cut-in.hotato/audio/event.wav')).toBe('frozen_regression');
  expect(await findOrigin(`--stack vapi --call-id c0 --base-url ${url}`)).toBe('provider_pulled');
  expect((await hotatoJson(`investigate label ${STATE}#1 --expect yield`, cwd)).json.contract.source.stack).toBe(
    'vapi',
  );
});

test.each([
  ['investigate', 'Name a recording'],
  ['investigate call.wav --stack vapi --call-id c0', 'not both'],
  ['investigate call.wav --api-key k', '--api-key is for a call to pull'],
  ['investigate call.wav --state package.json', 'is no investigation'],
  ['investigate call.wav --state call.wav', 'ends in .json'],
  ['investigate label printed.json#1 --expect yield', 'name the file that it saves'],
])('%s is refused', async (command, message) => {
  const cwd = folderWith({ 'call.wav': quick, 'package.json': {}, 'printed.json': { kind: 'investigate' } });
  expect(await hotato(command, cwd)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
