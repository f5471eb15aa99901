import { existsSync } from 'node:fs';
import { extname, join, resolve } from 'node:path';
import { HotatoError } from '@hotato/base';
import { broken, type Finding } from '@hotato/findings';
import { writeResults } from '@hotato/report/review';
import { listFiles, sharedFile, temporaryFolder } from './files.js';
import { readPath, readPaths } from './inputs.js';

const FILE_INPUTS = ['suite', 'test', 'transcript', 'trace', 'state', 'tolerances'];

/** Writes the results file, and returns its path. */
export function writeOutput(findings: readonly Finding[], errors: readonly string[]): string {
  const path = locateOutput();
  // A later step that reads the file must not see only the checks that ran.
  writeResults(path, errors.length > 0 ? [...findings, broken('action', errors.join(' '))] : findings);
  return path;
}

/** If the step is cancelled, it must not leave an earlier run's passes. */
export function retractOutput(): void {
  if (readPath('output') && existsSync(locateOutput()))
    writeOutput([], ["The step did not finish. See the job's log."]);
}

function locateOutput(): string {
  const given = readPath('output') ?? temporaryFolder();
  const path = resolve(extname(given).toLowerCase() === '.json' ? given : join(given, 'hotato-results.json'));
  const inputs = [
    ...listFiles('results'),
    ...listFiles('baseline'),
    ...FILE_INPUTS.flatMap(readPaths).filter(existsSync),
  ];
  if (existsSync(path) && sharedFile([path], inputs))
    throw new HotatoError('file_exists', `${given} is also an input, and would be overwritten. Change "output".`);
  return path;
}
