import { spawnSync } from 'node:child_process';
import { packageFile } from '@hotato/base';
import { verifyContracts } from '@hotato/contracts';
import type { ExitCode } from '@hotato/core';
import { reportError, reportVerdicts } from './report.js';
import { type GateRequest, readRequest } from './request.js';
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
    if (!request) return 0;
    if (request.live) return replayInChild(request);
    const { suite, contracts, results } = request;
    return reportVerdicts(
      suite && runSuite(suite),
      contracts === undefined ? undefined : verifyContracts(contracts),
      results,
    );
  } catch (error) {
    return reportError(error, request?.results);
  }
}

/** No call can be placed during exit, but a child process can be waited for. */
function replayInChild(request: GateRequest): ExitCode {
  const { status, error, signal } = spawnSync(process.execPath, [packageFile('dist', 'lib', 'gate', 'replay.js')], {
    input: JSON.stringify(request),
    stdio: ['pipe', 2, 2],
  });
  if (status === 0 || status === 1 || status === 2) return status;
  throw error ?? new Error(`The live calls were stopped (${signal ?? status}).`);
}
