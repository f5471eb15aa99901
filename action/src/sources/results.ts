import { HotatoError } from '@hotato/base';
import { type Check, readResults } from '@hotato/results';
import { type Match, matchesOf } from '../files.js';
import type { Source } from './source.js';

/** A shard that crashed leaves no file or an empty one, and must not pass for one with no failures. */
export const results: Source = {
  input: 'results',
  check(faults) {
    const files = new Set(matchesOf('results').flatMap((match) => faults.attempt(() => filesIn(match)) ?? []));
    return [...files].flatMap((file) => faults.attempt(() => checksIn(file)) ?? []);
  },
};

function filesIn({ pattern, files }: Match): readonly string[] {
  if (files.length > 0) return files;
  throw new HotatoError(
    'file_not_found',
    `No results file matches ${pattern}. Check that the step which writes it ran to its end.`,
  );
}

function checksIn(file: string): Check[] {
  const checks = readResults([file]);
  if (checks.length > 0) return checks;
  throw new HotatoError('missing_input', `${file} holds no checks. See why its tests did not run.`);
}
