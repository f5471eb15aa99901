import { existsSync } from 'node:fs';
import { extname, join, resolve } from 'node:path';
import { HotatoError } from '@hotato/base';
import { brokenCheck, type Check, writeResults } from '@hotato/results';
import { filesOf, sharedFile } from './files.js';
import { pathOf, pathsOf } from './inputs.js';
import { temporaryFolder } from './temporary.js';

const FILE_INPUTS = ['suite', 'test', 'transcript', 'trace', 'state'];

/** Writes the results file, and returns its path. */
export function writeOutput(checks: readonly Check[], errors: readonly string[]): string {
  const given = pathOf('output') ?? temporaryFolder();
  const path = resolve(extname(given).toLowerCase() === '.json' ? given : join(given, 'hotato-results.json'));
  const inputs = [...filesOf('results'), ...filesOf('baseline'), ...FILE_INPUTS.flatMap(pathsOf).filter(existsSync)];
  if (existsSync(path) && sharedFile([path], inputs))
    throw new HotatoError('file_exists', `${given} is also an input, and would be overwritten. Change "output".`);
  // A later step that reads the file must not see only the checks that ran.
  writeResults(path, errors.length > 0 ? [...checks, brokenCheck('action', errors.join(' '))] : checks);
  return path;
}
