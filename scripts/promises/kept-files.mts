import { cpSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { check, shellIn } from '../matrix/shell.mjs';

const MOMENT = '--stereo calls/late-stop.example.wav --expect yield --onset 2';
const FIXTURES = '--scenarios fixtures/scenarios --audio fixtures/audio';
const EVIDENCE = '--transcript calls/transcript.json --trace calls/honest/trace.jsonl --state calls/honest/state.json';

/** Which build runs a command, the status that it must exit with, and a text that it must print. */
type Step = readonly [build: 'released' | 'today', command: string, status?: number, text?: string];

const STEPS: readonly Step[] = [
  ['released', `contract create ${MOMENT} --max-time-to-yield 3 --id stop --out contracts`],
  ['released', 'contract verify contracts --results verified.json'],
  ['released', 'contract verify contracts --format json > contract-verify.json'],
  ['released', 'contract pack contracts/stop.hotato --out stop.hotato.pack'],
  ['today', 'contract verify contracts --base verified.json --format json', 0, '"authenticated"'],
  ['today', 'prove --saved contract-verify.json'],
  ['today', 'contract unpack stop.hotato.pack --out unpacked'],
  ['today', 'contract verify unpacked --format json', 0, '"authenticated"'],
  ['today', 'contract update unpacked/stop.hotato --max-time-to-yield 0.1'],
  ['today', 'contract verify unpacked', 1, 'too late'],

  ['released', `fixture create ${MOMENT} --max-time-to-yield 0.1 --id stop --out fixtures`],
  ['released', `run ${FIXTURES} --results results.json`, 1],
  ['released', `run ${FIXTURES} --format json > envelope.json`, 1],
  ['today', `run ${FIXTURES} --base results.json`, 1, 'base: 1 still failing.'],
  ['today', `run ${FIXTURES} --base envelope.json`, 1, 'base: 1 still failing.'],
  ['today', 'report results.json --out results.html', 1],

  ['released', 'scan calls --out findings'],
  ['released', 'scan calls --out findings --format json > scan.json'],
  ['today', 'pin "scan.json#1" --from findings --out pinned'],
  ['today', 'contract verify pinned', 1, 'too late'],
  ['today', 'scan calls --out findings --base scan.json --fail-on critical', 1],

  ['released', 'trace export calls/honest/trace.jsonl --include-text --out otlp.json'],
  ['released', 'trace ingest --otel otlp.json --include-text --out trace.jsonl'],
  ['released', 'assert init --from-trace trace.jsonl --out assertions.yaml'],
  ['today', 'assert run --assertions assertions.yaml --trace trace.jsonl'],
  ['today', 'assert run --assertions assertions.yaml --trace otlp.json'],

  ['released', `test run refund.test.yaml ${EVIDENCE} --out saved-run --results conversation.json`],
  ['today', 'conversation verify saved-run'],
  ['today', `test run refund.test.yaml ${EVIDENCE} --base conversation.json`],
  ['released', 'scenario init first --out first.test.yaml'],
  ['today', 'test run first.test.yaml'],
];

/** Has the release write the files that users keep and today's build open them. Throws at the first that does not. */
export function openKeptFiles(release: string, folder: string): void {
  mkdirSync(folder);
  cpSync(join(release, 'examples/conversation'), folder, { recursive: true });
  cpSync(join(release, 'test/stored/fixtures/audio'), join(folder, 'calls'), { recursive: true });
  const shell = shellIn(folder, [], { HOME: folder, USERPROFILE: folder, HOTATO_ATTEST_KEY: 'promises' });
  const homes = { released: release, today: join(release, '.tmp/node_modules/hotato') };
  for (const [build, command, status, text] of STEPS)
    check(shell, `node "${join(homes[build], 'dist/lib/cli/bin.js')}" ${command}`, status, text);
}
