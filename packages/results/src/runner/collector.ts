import { resolve } from 'node:path';
import { checkValue } from '@hotato/base';
import { REPORTER_ENV } from '@hotato/core';
import type { Check } from '../check.js';
import { brokenCheck } from '../checks/broken.js';
import { readResults, writeResults } from '../file.js';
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

const DEFAULT_FILE = '.hotato/results.json';

const unfinished = (): Check[] => [brokenCheck(RUN_ID, "The run did not finish. See the test runner's output.")];

/** For a run that failed before it made a reporter. It replaces only what a reporter left at the default path. */
export function retractResults(folder: string): void {
  const path = resolve(folder, DEFAULT_FILE);
  try {
    if (readResults([path]).some(({ source }) => source === 'matcher')) writeResults(path, unfinished());
  } catch {
    // What cannot be read cannot pass either.
  }
}

/** What the reporters of both runners do. Create it before the runner starts its workers. */
export function createCollector({ outputFile = DEFAULT_FILE }: ReporterOptions = {}): Collector {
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
    writeResults(path, unfinished());
  };
  start();
  return { start, finish: (run) => writeResults(path, assembleChecks(readSpool(spool), run)) };
}
