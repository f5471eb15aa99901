import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { HotatoError, isRecord, portablePath, readJson, readText } from '@hotato/base';
import { findRepositoryRoot } from './git.js';

export interface Manifest {
  readonly type?: string;
  readonly scripts?: Readonly<Record<string, string>>;
  readonly dependencies?: Readonly<Record<string, string>>;
  readonly devDependencies?: Readonly<Record<string, string>>;
  readonly jest?: object;
}

export interface Project {
  /** The package that gets the test. */
  readonly folder: string;
  /** The top of its repository, or with none the package itself. */
  readonly root: string;
  /** From `folder` up to `root`. */
  readonly lineage: readonly string[];
  /** Ends the names of its workflow and its job, since each package of a monorepo gets its own. */
  readonly suffix: string;
  readonly manifest: Manifest;
}

export function projectIn(folder: string): Project {
  const root = findRepositoryRoot(folder) ?? folder;
  const suffix = folder === root ? '' : `-${pathFrom(root, folder).replace(/[^\p{L}\p{N}_]+/gu, '-')}`;
  return { folder, root, suffix, lineage: listFoldersUpTo(folder, root), manifest: manifestIn(folder) };
}

const listFoldersUpTo = (folder: string, root: string): string[] =>
  folder === root || folder === dirname(folder) ? [folder] : [folder, ...listFoldersUpTo(dirname(folder), root)];

function manifestIn(folder: string): Manifest {
  const path = join(folder, 'package.json');
  const value = existsSync(path) ? readJson(path).value : {};
  if (isRecord(value)) return value;
  throw new HotatoError('invalid_file', `${path} is not a JSON object. Mend it, or write a new one with "npm init".`);
}

/** The nearest file with one of these names, from the package upwards. */
export const findUp = ({ lineage }: Project, names: readonly string[]): string | undefined =>
  lineage.flatMap((folder) => names.map((name) => join(folder, name))).find((path) => existsSync(path));

export const dependenciesIn = (folder: string): Readonly<Record<string, string>> => {
  const { dependencies, devDependencies } = manifestIn(folder);
  return { ...dependencies, ...devDependencies };
};

/** How the nearest package.json that lists a dependency asks for it. */
export function findDependency({ lineage }: Project, name: string): { folder: string; spec: string } | undefined {
  const folder = lineage.find((each) => name in dependenciesIn(each));
  return folder === undefined ? undefined : { folder, spec: String(dependenciesIn(folder)[name]) };
}

export const textIn = (path: string | undefined): string => (path && existsSync(path) ? readText(path) : '');

/** With forward slashes, as workflows and messages have it. */
export const pathFrom = (folder: string, path: string): string => portablePath(path, folder) || '.';
