import { mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Git, type GitAccess, gitIn } from './git.js';

/** A repository of our own. Fetching into the user's would change how shallow it is. */
export interface Scratch {
  readonly root: string;
  readonly git: Git;
  /** Writes a file under `.git`. */
  write(path: string, content: string): void;
}

/** It has `origin` as its remote, and fetches from there only the objects that it is asked for. */
export function createScratch(folder: string, origin: string | undefined, access: GitAccess): Scratch {
  mkdirSync(folder, { recursive: true });
  const root = realpathSync(folder);
  const git = gitIn(root, access);
  git.run('init', '--quiet', '--template=');
  if (origin !== undefined) {
    git.run('config', '--', 'remote.origin.url', origin);
    git.run('config', 'remote.origin.promisor', 'true');
  }
  return {
    root,
    git,
    write(path, content) {
      const file = join(root, '.git', path);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, content);
    },
  };
}

export const FETCH = ['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', '--no-auto-gc'] as const;
