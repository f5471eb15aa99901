import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { checkValue, portablePath, REPORTER_ENV, writeFile } from '@hotato/base';
import { hashFile } from '@hotato/core';
import { broken, type Finding } from '@hotato/findings';
import { readResults } from '@hotato/findings/compare';
import { type Split, toShardJson, writeResults } from '@hotato/report/review';
import type { ConfigFile } from '@hotato/schema';
import { assembleFindings, type FinishedRun, RUN_ID } from './assemble.js';
import { GATE_PENDING, readRunFacts } from './gate-findings.js';
import { clearSpool, openSpool, readSpool } from './spool.js';

/** Where a reporter writes its results file. */
export interface ReporterOptions {
  /** Relative to the working directory. The default is `.hotato/results.json`. */
  readonly outputFile?: string;
}

export interface ResultCollector {
  /** `configs` are the files that the runner's config was made from, where it can name them. */
  start(configs?: readonly string[]): void;
  finish(run: FinishedRun, split?: Split): void;
}

const DEFAULT_FILE = '.hotato/results.json';
/** Holds the path of the results file, where the last run chose another. */
const POINTER = '.hotato/results-path.txt';
const RUNNER_CONFIG = /^(jest|vitest|vite)\.config\./;

const unfinished = (): Finding[] => [broken(RUN_ID, "The run did not finish. See the test runner's output.")];

/** For a run that failed before it made a reporter. It replaces only what a reporter left. */
export function retractResults(folder: string): void {
  try {
    const pointer = resolve(folder, POINTER);
    const path = resolve(folder, existsSync(pointer) ? readFileSync(pointer, 'utf8') : DEFAULT_FILE);
    const hasMatchers = readResults([path]).some(({ subject }) => subject.source === 'matcher');
    // A run of the suite gate alone has no matcher, but only a reporter lists config files.
    if (hasMatchers || readRunFacts(path).config_files) writeResults(path, unfinished());
  } catch {
    // What cannot be read cannot pass either.
  }
}

/** What the reporters of both runners do. Create it before the runner starts its workers. */
export function createCollector({ outputFile = DEFAULT_FILE }: ReporterOptions = {}): ResultCollector {
  checkValue(`"outputFile" of hotato's reporter`, outputFile, {
    accepts: (value) => typeof value === 'string' && value !== '',
    wanted: 'the path of a file',
  });
  const path = resolve(outputFile);
  const spool = openSpool();
  process.env[REPORTER_ENV.file] = path;
  if (path === resolve(DEFAULT_FILE)) rmSync(POINTER, { force: true });
  else writeFile(POINTER, portablePath(path));

  let configFiles: ConfigFile[] = [];
  const start = (configs: readonly string[] = readdirSync('.').filter((name) => RUNNER_CONFIG.test(name))): void => {
    clearSpool(spool);
    configFiles = configs
      .filter(existsSync)
      .map((file) => ({ path: portablePath(file, dirname(path)), sha256: hashFile(file) }));
    // If the runner dies, this is what it leaves, and not an earlier run's passes.
    writeResults(path, unfinished());
  };
  start();
  return {
    start,
    finish(run, split) {
      const shard = split && toShardJson(split);
      const gate = process.env[REPORTER_ENV.pendingGate] === String(process.pid) ? [GATE_PENDING] : [];
      writeResults(path, [...assembleFindings(readSpool(spool), run), ...gate], { config_files: configFiles, shard });
    },
  };
}
