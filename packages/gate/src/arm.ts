import { writeFileSync } from 'node:fs';
import { verifyContracts } from '@hotato/contracts';
import { type ExitCode, HotatoError } from '@hotato/core';
import { oneLine, renderContractRun, renderRun } from '@hotato/report';
import { readRequest } from './request.js';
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
  try {
    const { suite, contracts } = readRequest(args, process.env) ?? {};
    const suiteCode = suite ? report(runSuite(suite), renderRun) : 0;
    const contractsCode = contracts ? report(verifyContracts(contracts), renderContractRun) : 0;
    return Math.max(suiteCode, contractsCode) as ExitCode;
  } catch (error) {
    print(`hotato suite did not run: ${oneLine(error instanceof HotatoError ? error.message : String(error))}`);
    return 2;
  }
}

function report<T extends { readonly exitCode: ExitCode }>(run: T, render: (run: T) => string): ExitCode {
  print(render(run));
  return run.exitCode;
}

/** Standard error, so that a runner's JSON on standard output stays whole. Nothing asynchronous runs during exit. */
function print(text: string): void {
  try {
    writeFileSync(2, `\n${text}\n`);
  } catch {
    // A full or closed pipe must not cost the exit code.
  }
}
