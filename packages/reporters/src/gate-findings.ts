import { resolve } from 'node:path';
import { REPORTER_ENV, readJson } from '@hotato/base';
import { broken, type Finding } from '@hotato/findings';
import { readResults } from '@hotato/findings/compare';
import { type RunFacts, writeResults } from '@hotato/report/review';

/** Stands for the gate until it has run, so that a run which is killed before then leaves no pass. */
export const GATE_PENDING: Finding = broken('suite gate', "The gate did not run. See the test runner's output.");

/** Adds the gate's findings to the file of a reporter that is on, and writes them to `ownFile`. */
export function saveGateFindings(findings: readonly Finding[], ownFile: string | undefined): void {
  const reported = process.env[REPORTER_ENV.file];
  if (reported) {
    const others = readResults([reported], { isOwn: true }).filter(({ key }) => key !== GATE_PENDING.key);
    writeResults(reported, [...others, ...findings], readRunFacts(reported));
  }
  if (ownFile && resolve(ownFile) !== reported) writeResults(ownFile, findings);
}

export const readRunFacts = (path: string): RunFacts => readJson(path).value as RunFacts;
