import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { deaf, holds } from '../support/calls.js';
import { pinnedBug } from '../support/contracts.js';
import { addFiles, expectToFitSchema, folderWith, hotato, ROOT } from '../support/index.js';
import { checkedJson, fixtures } from '../support/ladder.js';
import { screen } from '../support/screen.js';

const STATE = '.hotato/loop-state.json';
const loop = (args, folder) => checkedJson(`loop ${args}`.trim(), folder, 'loop');
const runPrinted = (command, folder) => hotato(command.replace('hotato ', '').replaceAll("'", ''), folder);

test('it scans, waits for labels and then plans, by commands that run as printed', async () => {
  const folder = folderWith({ 'calls/deaf.wav': deaf, 'calls/mhm.wav': holds });
  expect(screen(await hotato('loop calls --stack livekit', folder))).toMatchInlineSnapshot(`
    "calls/deaf.wav: barge-in at 2.00 s
      If it should have stopped: hotato pin 'apx-05426ac1f5a6#1' --expect yield --out contracts

    Listen before you label: hotato-output/scan.html

    Next:
      Once you have labelled some: hotato loop --fixtures contracts

    hotato loop: awaiting label
    [exit 0]"
  `);
  const waiting = await loop('', folder);
  expect(waiting).toMatchObject({ stage: 'awaiting_label', run: 2, scanned: false });
  for (const { command } of waiting.next) expect((await runPrinted(command, folder)).status).toBe(0);
  expect(await loop('', folder)).toMatchObject({ stage: 'awaiting_verify', decision: 'insufficient_coverage' });

  await hotato('contract create --stereo calls/mhm.wav --onset 2 --expect hold --id mhm --out contracts', folder);
  expect(screen(await hotato('loop', folder))).toMatchInlineSnapshot(`
    "contracts: 1 passed, 1 failed.

    The agent talked through an interruption. Lower turnHandling.interruption.minWords by one step. The agent was not inspected, so its present value is not known.

    Change:
      turnHandling.interruption.minWords: lower it

    Risk:
      It may then stop for "mhm".

    To start from the agent's present values, plan again with --config.

    Saved .hotato/loop-fixplan.json. The command "plan" can read your agent too, and "fix trial" judges a change.

    Next:
      See the evidence: hotato explain contracts --stack livekit

    hotato loop: awaiting verify
    [exit 0]"
  `);
  const [why] = (await loop('', folder)).next;
  expect((await runPrinted(why.command, folder)).stdout).toContain('One step is safe to try');
  expectToFitSchema(JSON.parse(readFileSync(join(folder, STATE), 'utf8')), 'loop-state');
});

test('with a config, it prints the replays that would show a change', async () => {
  const { cwd } = pinnedBug();
  addFiles(cwd, { 'hotato.config.ts': '', 'hold.wav': holds });
  await hotato('contract create --stereo hold.wav --onset 2 --expect hold --id mhm --out contracts', cwd);
  expect((await loop('--fixtures contracts --state state.json', cwd)).next.map(({ command }) => command)).toEqual([
    'hotato explain contracts',
    'hotato contract verify contracts --live --recordings loop-before --results loop-before.json',
    'hotato contract verify contracts --live --recordings loop-after --results loop-after.json',
    'hotato verify --before loop-before.json --after loop-after.json',
  ]);
});

test('its plan is for the stack that the contracts name', async () => {
  const folder = folderWith();
  await loop(`--fixtures ${join(ROOT, 'examples/twilio-agent/contracts')}`, folder);
  expect(JSON.parse(readFileSync(join(folder, '.hotato/loop-fixplan.json'), 'utf8')).target.stack).toBe('twilio');
});

test('it scans again when asked to, for another folder, and when the scan is gone', async () => {
  const folder = folderWith({ 'calls/deaf.wav': deaf, 'others/mhm.wav': holds });
  await loop('calls', folder);
  expect((await loop('calls --rediscover', folder)).scanned).toBe(true);
  rmSync(join(folder, 'hotato-output'), { recursive: true });
  expect((await loop('', folder)).scanned).toBe(true);
  expect(await loop('others', folder)).toMatchObject({ scanned: true, moments: [] });
});

test('it plans for fixtures alone, and its state serves from another folder', async () => {
  const folder = folderWith(fixtures('own', { a: 'misses', mhm: 'holds' }));
  expect((await loop('--fixtures own --state kept/state.json', folder)).decision).toBe('propose_one_step');
  expect((await loop('--state state.json', join(folder, 'kept'))).fixtures).toBe(join('..', 'own'));
});

test('a state that is damaged or foreign is named, and left as it is', async () => {
  const folder = folderWith({ 'calls/deaf.wav': deaf });
  let messages = (await hotato('loop', folder)).stderr;
  for (const content of ['{"kind": "hotato.loop-st', '{"stage": "awaiting_label"}', '{"kind": "hotato.loop-state"}']) {
    addFiles(folder, { [STATE]: content });
    messages += (await hotato('loop calls', folder)).stderr;
    expect(readFileSync(join(folder, STATE), 'utf8')).toBe(content);
  }
  expect(messages).toMatchInlineSnapshot(`
    "hotato: Name a folder of recordings, as in "hotato loop calls".
    hotato: .hotato/loop-state.json:1: this is not valid JSON: it ends too soon. Check that the file is whole. The file was left as it is. To start again, delete it or name another with --state. No label is lost with it.
    hotato: .hotato/loop-state.json was not written by this command. The file was left as it is. To start again, delete it or name another with --state. No label is lost with it.
    hotato: .hotato/loop-state.json:1: the top level needs "version". Add it. The file was left as it is. To start again, delete it or name another with --state. No label is lost with it.
    "
  `);
});
