// The other tests of commands run their source in process. Here each command is started once, from the packed build.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { PLATFORMS } from '@hotato/core';
import { VENDORS } from '@hotato/platforms';
import { expect, test } from 'vitest';
import { deaf, quick } from '../support/calls.js';
import { git } from '../support/git.js';
import {
  BIN,
  example,
  folderWith,
  hotatoJson,
  INSTALLED,
  nodeAsync,
  ROOT,
  settingsOf,
  spawnHotato,
} from '../support/index.js';
import { PATCH } from '../support/ladder.js';
import { startPlatform } from '../support/platform.js';
import { ACCOUNT_SID, KEY, REPLIES } from '../support/platform-replies.js';
import { shell } from '../support/project.js';

const MOMENT = '--stereo bad.wav --onset 2 --expect yield --id cut-in';
const CONTRACT = 'contracts/late-stop.hotato';
const RUBRIC = { id: 'kind', kind: 'judge_rubric', criterion: 'It is kind.', evidence: ['transcript'] };
const FILES = {
  'bad.wav': deaf,
  'before/call.wav': deaf,
  'after/call.wav': quick,
  'runs/1.json': readFileSync(join(ROOT, 'test/stored/results.json')),
  'agent.py': 'AgentSession(min_interruption_words=3)',
  'plan.json': { schema: 'hotato.fixplan.v1', target: { stack: 'vapi' }, decision: 'no_change', changes: [] },
  'trial-patch.json': PATCH,
  'tolerances.json': { seconds_to_yield: '+10%' },
  'body.json': REPLIES.vapi.webhook('c0'),
  'rubrics.json': { version: 1, rubrics: [RUBRIC] },
  'labelled/a.json': { rubric: RUBRIC, transcript: [{ role: 'agent', text: 'Hello.' }], label: 'pass' },
  'suite.json': { kind: 'hotato.suite', version: 1, suite_id: 's', tests: ['refund.test.yaml'] },
};

/** For each command: its arguments, its exit code, and words of its output. */
const OFFLINE = {
  init: ['', 0, 'created'],
  'init ci': ['--system gitlab', 0, 'Wrote .gitlab-ci.yml'],
  demo: ['', 0, '1 passed, 3 failed'],
  start: ['--demo', 0, '3 fixed'],
  doctor: ['', 0, '10 good calls pass'],
  'speech install': ['', 0, 'already installed'],
  setup: ['--stack livekit', 0, 'record: true'],
  autopsy: ['bad.wav --fail-on critical', 1, 'CRITICAL barge-in'],
  scan: ['before --fail-on critical', 1, 'barge-in'],
  analyze: ['after', 0, 'Voice Stability Score'],
  investigate: ['bad.wav', 0, 'investigate label'],
  'investigate label': ['bad.wav#1 --expect yield', 0, 'never stopped'],
  trust: ['bad.wav', 0, 'SCORABLE bad.wav'],
  explore: ['', 2, 'There is no agent to call'],
  pin: ['bad.wav#1', 0, 'never stopped'],
  'contract create': [`${MOMENT} --out contracts`, 0, 'cut-in.hotato'],
  'contract verify': ['contracts', 0, 'PASS late-stop'],
  drive: [`${CONTRACT} --stack vapi --to an-assistant`, 2, 'Add --yes'],
  tune: ['contracts', 2, 'needs a hotato.config.ts'],
  'contract inspect': [CONTRACT, 0, 'Seal'],
  'contract update': [`${CONTRACT} --max-time-to-yield 2.5`, 0, 'within 2.50 s'],
  'contract sign': ['contracts', 2, 'hotato keys create'],
  'contract pack': [CONTRACT, 0, 'late-stop.hotato.pack'],
  'contract unpack': ['late-stop.hotato.pack --out unpacked', 0, 'late-stop.hotato'],
  'fixture promote': ['bad.wav#1 --id cut-in', 0, 'cut-in.json'],
  'fixture create': [`${MOMENT} --out own`, 0, 'cut-in.json'],
  run: ['--stereo bad.wav', 1, 'The agent never stopped'],
  synth: ['after/call.wav --snr-db 30', 0, 'synthetic'],
  jest: ['agent.test', 0, '12 passed'],
  diagnose: ['before', 1, 'MISSED INTERRUPTION'],
  explain: ['contracts', 0, 'Nothing failed'],
  inspect: ['--stack livekit --config agent.py', 0, 'min_interruption_words  3'],
  plan: ['before', 0, 'hotato-fixplan.json'],
  patch: ['plan.json', 0, 'There is no patch'],
  apply: ['trial-patch.json --clone', 2, 'Vapi or Retell'],
  'fix trial': ['trial-patch.json --name step --before before --after after', 2, 'There is no hold'],
  loop: ['before', 0, 'awaiting label'],
  'test run': ['refund.test.yaml', 0, '2 of 2 runs passed'],
  'suite run': ['suite.json', 0, '1 passed'],
  'scenario init': ['first', 0, 'first.test.yaml'],
  'scenario validate': ['refund.scenario.yaml', 0, '0 invalid'],
  simulate: ['refund.scenario.yaml', 0, 'and no agent'],
  'assert run': ['--assertions assertions.yaml --trace trace.jsonl', 0, 'PASS'],
  'assert init': ['--from-trace trace.jsonl --out new.yaml', 0, 'new.yaml'],
  'rubric run': ['--rubrics rubrics.json --transcript saved-run/transcript.json', 0, 'INCONCLUSIVE  kind'],
  'rubric calibrate': ['--labeled labelled', 2, 'No judge was asked'],
  'rubric verify': ['results.json', 2, "is not a rubric's verdict"],
  'trace ingest': ['--otel otlp.json --out new.jsonl', 0, 'new.jsonl'],
  'assert packs': ['pii-leak', 0, 'card_luhn'],
  'trace attach': [`${CONTRACT} --trace trace.jsonl --force`, 0, 'personal data'],
  'trace export': ['trace.jsonl --out new.json', 0, 'new.json'],
  'conversation verify': ['saved-run', 0, '4 files'],
  report: ['--stereo bad.wav --out new.html', 1, 'new.html'],
  compare: ['--before before/call.wav --after after/call.wav', 0, 'FIXED'],
  verify: ['--before before --after after', 0, '1 fixed'],
  prove: ['--contracts contracts', 0, 'PASS'],
  'baseline check': ['tolerances.json results.json runs', 0, 'PASS'],
  'fleet experiment create': ['e --battery contracts', 2, 'There is no workspace'],
  'fleet experiment run': ['e --before before --after after', 2, 'There is no workspace'],
  'fleet experiment propose': ['before', 0, 'No change is proposed'],
  'fleet experiment approve': ['e --approver dana', 2, 'There is no workspace'],
  'fleet experiment show': ['e', 2, 'There is no workspace'],
  'release compare': ['v1 v2', 2, 'There is no workspace'],
  'release record': ['results.json --release v1', 0, 'under the release v1'],
  'release list': ['', 2, 'There is no workspace'],
  'release show': ['v1', 2, 'There is no workspace'],
  'release discard': ['1 --reason broke', 2, 'There is no workspace'],
  card: ['bad.wav#1', 0, 'talked over the caller'],
  'issue create': ['bad.wav --repo acme/agent', 2, 'hotato-output/scan.json'],
  'pr create': ['--fixtures contracts --repo acme/agent --title Pins', 0, "This publishes callers' audio"],
  benchmark: ['--stack retell --recordings before', 2, 'no recording of any scenario'],
  'benchmark compare': ['results.json runs/1.json', 0, '## Talk-over'],
  team: ['runs', 0, '1 run'],
  export: ['bad.wav --out out', 0, 'events.csv'],
  'fleet init': ['', 0, 'is ready'],
  'fleet agent add': ['--agent-id support', 0, 'Added the agent'],
  'fleet agent list': ['', 2, 'There is no workspace'],
  'fleet ingest': ['--agent support bad.wav', 0, 'Stored 1 call'],
  'fleet discover': ['--agent support bad.wav', 0, 'CRITICAL barge-in'],
  'fleet run': ['--agent support --recordings before after', 0, 'Stored 2 calls'],
  'fleet review': ['', 2, 'There is no workspace'],
  'fleet label': ['m-1 --decision yield', 2, 'There is no workspace'],
  'fleet note': ['m-1 rude', 2, 'There is no workspace'],
  'fleet undo': ['', 2, 'There is no workspace'],
  'fleet history': ['m-1', 2, 'There is no workspace'],
  'fleet contract create': ['--labelled', 2, 'There is no workspace'],
  'fleet backup': ['monday', 2, 'There is no workspace'],
  'fleet restore': ['before', 2, 'is no backup'],
  'fleet experiment cleanup': ['plan.json', 2, '"apply --format json"'],
  'fleet contract list': ['', 2, 'There is no workspace'],
  'fleet status': ['', 2, 'There is no workspace'],
  'fleet trend': ['', 2, 'There is no workspace'],
  'fleet benchmark': ['', 2, 'There is no workspace'],
  'fleet canary': ['v1 v2', 2, 'There is no workspace'],
  'fleet export': ['', 2, 'There is no workspace'],
  'fleet retention': ['', 2, 'There is no workspace'],
  'fleet redact': ['call-1 --from 1 --to 2', 2, 'There is no workspace'],
  'fleet delete': ['call-1', 2, 'There is no workspace'],
  'keys create': ['', 0, 'keys export'],
  'keys list': ['', 0, 'You have no key'],
  'keys export': ['', 2, 'hotato keys create'],
  serve: ['--read-only', 2, 'There is no workspace'],
  mcp: ['', 0, 'serving MCP'],
  describe: ['trace', 0, 'hotato trace ingest'],
};

/** The same, after the platform that the command calls. */
const WITH_A_PLATFORM = {
  connect: ['vapi', 'vapi', 0, 'credentials.json'],
  pull: ['vapi', '--stack vapi', 0, 'Saved 1 of 1'],
  sweep: ['vapi', '--stack vapi', 0, 'Voice Stability Score'],
  capture: ['vapi', '--stack vapi --call-id c0', 0, 'PASS'],
  ingest: ['vapi', 'body.json --stack vapi', 0, 'vapi-c0.wav'],
  ...Object.fromEntries(
    PLATFORMS.map((name) => [
      `${name} health`,
      [name, `--allow-mono${VENDORS[name].agentFilter === 'required' ? ' --agent-id agent' : ''}`, 0, 'Saved 1 of 1'],
    ]),
  ),
};

async function start(line, env) {
  const folder = example('jest', FILES);
  cpSync(join(ROOT, 'test/stored'), folder, { recursive: true });
  git(folder, 'init');
  return spawnHotato(line.trim(), folder, {
    HOME: folder,
    USERPROFILE: folder,
    HOTATO_ATTEST_KEY: 'stored-test-key',
    ...env,
  });
}

test('every command has a row here', async () => {
  const { commands } = (await hotatoJson('describe')).json;
  const rows = Object.keys({ ...OFFLINE, ...WITH_A_PLATFORM });
  expect(rows.sort()).toEqual(commands.map(({ name }) => name).sort());
});

test.for(Object.entries(OFFLINE))('hotato %s', async ([name, [args, status, words]]) => {
  expect(await start(`${name} ${args}`)).toMatchObject({ status, output: expect.stringContaining(words) });
});

test.for(Object.entries(WITH_A_PLATFORM))('hotato %s', async ([name, [platform, args, status, words]], context) => {
  const { url } = await startPlatform(context, platform, [{}]);
  const keys = { [`${platform.toUpperCase()}_API_KEY`]: KEY, TWILIO_AUTH_TOKEN: KEY, TWILIO_ACCOUNT_SID: ACCOUNT_SID };
  const run = await start(`${name} ${args} --base-url ${url}`, keys);
  expect(run).toMatchObject({ status, output: expect.stringContaining(words) });
});

test('hotato-mcp is hotato mcp, with its flags', async () => {
  const program = join(INSTALLED, JSON.parse(readFileSync(join(INSTALLED, 'package.json'), 'utf8')).bin['hotato-mcp']);
  const folder = folderWith();
  expect(await nodeAsync([program], folder)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('serving MCP'),
  });
  expect(await nodeAsync([program, '--root', 'nowhere'], folder)).toMatchObject({ status: 2 });
});

test('an error exits 2, with one line on standard error', async () => {
  const { status, stdout, stderr } = await spawnHotato('rnu');
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringMatching(/^hotato: .*\n$/)]);
});

test('a reader that has seen enough does not cost the verdict', async () => {
  const child = spawn(process.execPath, [BIN, 'run', '--suite', 'barge-in-defects'], settingsOf(folderWith()));
  child.stdout.destroy();
  expect(await Promise.all([text(child.stderr), once(child, 'exit')])).toEqual(['', [1, null]]);
});

test.runIf(existsSync('/dev/full'))('a pass that cannot be printed is an error', async () => {
  expect((await shell(`"${process.execPath}" "${BIN}" run --suite > /dev/full`, folderWith())).status).toBe(2);
});
