import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type ExitCode, packageFile, REPORTER_ENV } from '@hotato/base';
import { writeResults } from '@hotato/report/review';
import { GATE_PENDING, retractResults } from '@hotato/reporters';
import { reportError } from './print.js';
import { findResultsFile, type GateRequest, readRequest } from './request.js';

/** Holds the id of the process that will run the gate. Its workers inherit it. */
export const ARMED_BY = 'HOTATO_GATE_PID';

/**
 * If a suite was asked for, scores it when this process exits, and fails the run if it does not pass. Only an exit
 * handler survives custom reporters, a user's own teardown, finding no tests, and a forced exit.
 */
export function armGate(args: readonly string[] = process.argv): void {
  if (process.env[ARMED_BY] === String(process.pid)) return;
  process.env[ARMED_BY] = String(process.pid);
  const runGate = prepareGate(args);
  if (!runGate) return;
  process.env[REPORTER_ENV.pendingGate] = String(process.pid);
  const cwd = process.cwd();
  // First in line, since a runner's own handler may end the process at once.
  process.prependListener('exit', (runnerCode) => {
    process.chdir(cwd);
    const gateCode = runGate();
    if (gateCode !== 0 && runnerCode === 0) process.exitCode = gateCode;
  });
}

/** Undefined if no suite was asked for. A fault in the request is told at the end, where it will be seen. */
function prepareGate(args: readonly string[]): (() => ExitCode) | undefined {
  const retract = (): void => {
    const results = findResultsFile(args, process.env);
    if (results) writeResults(results, [GATE_PENDING]);
  };
  try {
    const request = readRequest(args, process.env);
    if (!request) return undefined;
    retract();
    return () => runInChild(request);
  } catch (error) {
    try {
      retract();
    } catch {
      // The first error is the one to show.
    }
    return () => reportError(error);
  }
}

/** Nothing asynchronous runs during exit, but a child process can be waited for. */
function runInChild(request: GateRequest): ExitCode {
  const { status, error, signal } = spawnSync(process.execPath, [packageFile('dist', 'lib', 'gate', 'replay.js')], {
    input: JSON.stringify(request),
    stdio: ['pipe', 2, 2],
  });
  if (status === 0 || status === 1 || status === 2) return status;
  return reportError(error ?? new Error(`It was stopped (${signal ?? status}).`));
}

export const isReporterOn = (): boolean => Boolean(process.env[REPORTER_ENV.spool]);

/** A runner makes no reporter when its config or its set-up fails, so an earlier run's passes would stay. */
export function guardResults(): void {
  const folder = process.cwd();
  process.on('exit', (code) => {
    if (code !== 0 && !process.env[REPORTER_ENV.file] && existsSync(join(folder, '.hotato'))) retractResults(folder);
  });
}
