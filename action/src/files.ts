import { mkdtempSync, realpathSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { readLines } from './inputs.js';

export interface MatchedFiles {
  readonly pattern: string;
  readonly files: readonly string[];
}

/** Each line of an input is a file, a folder of JSON files, or a glob. A line that starts with "!" excludes. */
export function listMatches(input: string): MatchedFiles[] {
  const lines = readLines(input);
  const ignore = lines.filter((line) => line.startsWith('!')).map((line) => line.slice(1));
  return lines
    .filter((line) => !line.startsWith('!'))
    .map((pattern) => ({ pattern, files: expand(pattern, ignore).sort() }));
}

export const listFiles = (input: string): string[] => listMatches(input).flatMap(({ files }) => files);

/** The first of `files` that `others` holds too, under any name. */
export function sharedFile(files: readonly string[], others: readonly string[]): string | undefined {
  const real = new Set(others.map((file) => realpathSync(file)));
  return files.find((file) => real.has(realpathSync(file)));
}

function expand(pattern: string, ignore: string[]): string[] {
  const stats = statSync(pattern, { throwIfNoEntry: false });
  if (stats?.isFile()) return [pattern];
  if (stats) {
    const files = globSync('**/*.json', { cwd: pattern, dot: true, absolute: true, ignore });
    // An exclusion may start from the workspace too, as the other lines do.
    const excluded = new Set(globSync(ignore, { dot: true, absolute: true }));
    return files.filter((file) => !excluded.has(file));
  }
  return globSync(pattern, { dot: true, expandDirectories: false, ignore: [...ignore, '**/node_modules/**'] });
}

/** A new folder outside the workspace, which the runner empties after the job. */
export const temporaryFolder = (): string => mkdtempSync(join(process.env.RUNNER_TEMP || tmpdir(), 'hotato-'));
