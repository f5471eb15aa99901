import { writeFileSync } from 'node:fs';
import { verifyContracts } from '@hotato/contracts';
import { type ExitCode, HotatoError } from '@hotato/core';
import { oneLine, renderContractRun, renderRun } from '@hotato/report';
import { brokenCheck, checksOfContracts, checksOfRun } from '@hotato/results';
import { type GateRequest, readRequest } from './request.js';
import { saveChecks } from './results.js';
import { runSuite } from './suite.js';

/** Holds the id of the process that will run the gate. Its workers inherit it. */
export const ARMED_BY = 'HOTATO_GATE_PID';

/**
 * If a suite was asked for, scores it when this process exits, and fails the run if it does not pass. Only an exit
 * handler survives custom reporters, a user's own teardown, finding no tests, and a forced exit.
 */
export function armGate(args: readonly string[] = process.argv): void {
  if (process.env[ARMED_BY] === String(process.pid)) return;
  process.env[ARMED_BY] = String(process.pid);
  const cwd = process.cwd();
  // First in line, since a runner's own handler may end the process at once.
  process.prependListener('exit', (runnerCode) => {
    process.chdir(cwd);
    const gateCode = runGate(args);
    if (gateCode !== 0 && runnerCode === 0) process.exitCode = gateCode;
  });
}

function runGate(args: readonly string[]): ExitCode {
  let request: GateRequest | undefined;
  try {
    request = readRequest(args, process.env);
    return request ? score(request) : 0;
  } catch (error) {
    print(`hotato suite did not run: ${oneLine(error instanceof HotatoError ? error.message : String(error))}`);
    try {
      saveChecks(
        () => [brokenCheck('suite gate', "The gate did not run. See the test runner's output.")],
        request?.results,
      );
    } catch {
      // The first error is the one to show.
    }
    return 2;
  }
}

function score({ suite, contracts, results }: GateRequest): ExitCode {
  const run = suite && runSuite(suite);
  if (run) print(renderRun(run));
  const verified = contracts === undefined ? undefined : verifyContracts(contracts);
  if (verified) print(renderContractRun(verified));
  saveChecks(() => [...(run ? checksOfRun(run) : []), ...(verified ? checksOfContracts(verified) : [])], results);
  return Math.max(run?.exitCode ?? 0, verified?.exitCode ?? 0) as ExitCode;
}

/** Standard error, so that a runner's JSON on standard output stays whole. Nothing asynchronous runs during exit. */
function print(text: string): void {
  try {
    writeFileSync(2, `\n${text}\n`);
  } catch {
    // A full or closed pipe must not cost the exit code.
  }
}
