import { resolve } from 'node:path';
import { checkValue, REPORTER_ENV } from '@hotato/core';
import { brokenCheck } from '../checks/broken.js';
import { writeResults } from '../file.js';
import { assembleChecks, type FinishedRun, RUN_ID } from './assemble.js';
import { clearSpool, openSpool, readSpool } from './spool.js';

export interface ReporterOptions {
  /** Relative to the working directory. The default is `.hotato/results.json`. */
  readonly outputFile?: string;
}

export interface Collector {
  start(): void;
  finish(run: FinishedRun): void;
}

/** What the reporters of both runners do. Create it before the runner starts its workers. */
export function createCollector({ outputFile = '.hotato/results.json' }: ReporterOptions = {}): Collector {
  checkValue(`"outputFile" of hotato's reporter`, outputFile, {
    accepts: (value) => typeof value === 'string' && value !== '',
    wanted: 'the path of a file',
  });
  const path = resolve(outputFile);
  const spool = openSpool();
  process.env[REPORTER_ENV.file] = path;
  const start = (): void => {
    clearSpool(spool);
    // If the runner dies, this is what it leaves, and not an earlier run's passes.
    writeResults(path, [brokenCheck(RUN_ID, "The run did not finish. See the test runner's output.")]);
  };
  start();
  return { start, finish: (run) => writeResults(path, assembleChecks(readSpool(spool), run)) };
}
