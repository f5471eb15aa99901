import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { checkValue, oneOf } from '@hotato/base';
import { accuracyTable } from './accuracy.js';
import { audioSpeed } from './audio-speed.js';
import { compressedSpeed } from './compressed-speed.js';
import { contractSpeed } from './contract-speed.js';
import { conversationSpeed } from './conversation-speed.js';
import { idleConstants } from './hard-calls/idle-constants.js';
import { wholeCallTable } from './hard-calls/scene-table.js';
import { hardCallTable } from './hard-calls/table.js';
import { hiddenBugs } from './hidden-bugs/index.js';
import { incidentAccuracy } from './incident-accuracy.js';
import { liveTiming } from './live-timing.js';
import type { BenchRow } from './measure.js';
import { monoTable } from './mono/index.js';
import { recognition } from './recognition.js';
import { saidAccuracy, saidTable } from './said/index.js';
import { transportTiming } from './transport-timing.js';
import { triageSpeed } from './triage-speed.js';
import { tuneCalls } from './tune-calls.js';
import { workspaceOnPostgres, workspaceOnSqlite } from './workspace/index.js';

/** The folder of real recordings, if there is one. */
const DATA = process.env.HOTATO_BENCH_DATA;

const BENCHMARKS: Readonly<Record<string, (folder: string) => BenchRow[] | Promise<BenchRow[]>>> = {
  audio: audioSpeed,
  conversation: conversationSpeed,
  contracts: contractSpeed,
  triage: triageSpeed,
  compressed: (folder) => compressedSpeed(folder, DATA),
  incidents: () => incidentAccuracy(DATA),
  live: liveTiming,
  transports: transportTiming,
  explore: hiddenBugs,
  tune: tuneCalls,
  recognition: () => recognition(DATA),
  said: saidAccuracy,
  workspace: workspaceOnSqlite,
  'workspace-postgres': workspaceOnPostgres,
};

const TABLES: Readonly<Record<string, () => string | Promise<string>>> = {
  accuracy: accuracyTable,
  'hard-calls': () => hardCallTable(DATA),
  mono: () => monoTable(DATA),
  'said-elsewhere': () => saidTable(DATA),
  tuning: () => idleConstants(DATA),
  'whole-calls': () => wholeCallTable(DATA),
};

const asked = process.argv.slice(2);
for (const name of asked) checkValue('A benchmark', name, oneOf(Object.keys({ ...BENCHMARKS, ...TABLES })));
const isAsked = (name: string): boolean => asked.length === 0 || asked.includes(name);

const folder = mkdtempSync(join(tmpdir(), 'hotato-bench-'));
try {
  const rows: BenchRow[] = [];
  for (const [name, benchmark] of Object.entries(BENCHMARKS))
    if (isAsked(name)) rows.push(...(await benchmark(folder)));
  console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}\n`);
  if (rows.length > 0) console.log('| Work | Measured | Target |\n| --- | --- | --- |');
  for (const { work, measured, target, met } of rows)
    console.log(`| ${work} | ${measured} | ${target}${met ? '' : ', MISSED'} |`);
  for (const [name, table] of Object.entries(TABLES)) if (isAsked(name)) console.log(`\n${await table()}`);
  if (rows.some(({ met }) => !met)) process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
