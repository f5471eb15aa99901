import { appendFileSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { threadId } from 'node:worker_threads';
import { REPORTER_ENV } from '@hotato/base';
import { named, type Unnamed } from '@hotato/findings';
import type { SavedCheck } from '@hotato/findings/compare';
import { toSavedCheck } from '@hotato/report/review';
import { currentTest, type RunnerState, type TestPlace } from './current-test.js';

export interface SpooledCheck extends TestPlace {
  /** Its id is the matcher, with the fixture or conversation test that it was given. */
  readonly check: SavedCheck;
}

let opened: string | undefined;

/** In the runner's own process, before it starts its workers. Watch mode keeps them, so the folder is kept too. */
export function openSpool(): string {
  if (opened === undefined) {
    const folder = mkdtempSync(join(tmpdir(), 'hotato-results-'));
    process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
    process.env[REPORTER_ENV.spool] = folder;
    opened = folder;
  }
  return opened;
}

/** In a worker. It is on disk at once, so it outlives a crash. */
export function spoolFinding(spool: string, state: RunnerState, assertion: string, found: Unnamed): void {
  const finding = named({ source: 'matcher', name: assertion, id: assertion, title: assertion }, found);
  const entry: SpooledCheck = { ...currentTest(state), check: toSavedCheck(finding) };
  appendFileSync(join(spool, `${process.pid}-${threadId}.jsonl`), `${JSON.stringify(entry)}\n`);
}

const filesIn = (spool: string): string[] => readdirSync(spool).map((name) => join(spool, name));

export function readSpool(spool: string): SpooledCheck[] {
  return filesIn(spool)
    .flatMap((path) => readFileSync(path, 'utf8').split('\n').filter(Boolean))
    .map((line) => JSON.parse(line) as SpooledCheck);
}

export function clearSpool(spool: string): void {
  for (const path of filesIn(spool)) rmSync(path);
}
