import { writeFileSync } from 'node:fs';
import { HotatoError, oneLine } from '@hotato/base';
import type { ContractRun } from '@hotato/contracts';
import type { ExitCode, Run } from '@hotato/core';
import { renderContractRun, renderRun } from '@hotato/render';
import { brokenCheck, checksOfContracts, checksOfRun } from '@hotato/results';
import { saveChecks } from './results.js';

export function reportVerdicts(
  run: Run | undefined,
  verified: ContractRun | undefined,
  resultsFile?: string,
): ExitCode {
  if (run) print(renderRun(run));
  if (verified) print(renderContractRun(verified));
  saveChecks(() => [...(run ? checksOfRun(run) : []), ...(verified ? checksOfContracts(verified) : [])], resultsFile);
  return Math.max(run?.exitCode ?? 0, verified?.exitCode ?? 0) as ExitCode;
}

export function reportError(error: unknown, resultsFile?: string): ExitCode {
  print(`hotato suite did not run: ${oneLine(error instanceof HotatoError ? error.message : String(error))}`);
  try {
    saveChecks(() => [brokenCheck('suite gate', "The gate did not run. See the test runner's output.")], resultsFile);
  } catch {
    // The first error is the one to show.
  }
  return 2;
}

/** Standard error, so that a runner's JSON on standard output stays whole. Nothing asynchronous runs during exit. */
function print(text: string): void {
  try {
    writeFileSync(2, `\n${text}\n`);
  } catch {
    // A full or closed pipe must not cost the exit code.
  }
}
