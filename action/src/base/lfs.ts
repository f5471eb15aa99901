import { copyFileSync, existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hashFile } from '@hotato/core';
import type { Scratch } from './scratch.js';

const MAX_POINTER_BYTES = 1024;

/**
 * Puts the content in place of each Git LFS pointer among `files`: from `workingTree` where it has not changed, which
 * costs no LFS quota, and else from the server. A pointer that is left makes its check count as new.
 */
export function resolvePointers({ root, git }: Scratch, files: readonly string[], workingTree: string): void {
  for (const file of files) {
    const [pointer, current] = [join(root, file), join(workingTree, file)];
    const oid = readPointer(pointer);
    if (!oid) continue;
    if (existsSync(current) && hashFile(current) === oid) copyFileSync(current, pointer);
    else {
      git.attempt('lfs', 'fetch', `--include=${file}`, 'origin', 'HEAD');
      const fetched = join(root, '.git/lfs/objects', oid.slice(0, 2), oid.slice(2, 4), oid);
      if (existsSync(fetched)) copyFileSync(fetched, pointer);
    }
  }
}

function readPointer(path: string): string | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > MAX_POINTER_BYTES) return undefined;
  return /^version https:\/\/git-lfs.*\boid sha256:([\da-f]{64})/s.exec(readFileSync(path, 'utf8'))?.[1];
}
