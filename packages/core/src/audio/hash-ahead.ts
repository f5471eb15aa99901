import { once } from 'node:events';
import { statSync } from 'node:fs';
import { withFile } from '../files/file-errors.js';
import { packageFile } from '../package-files.js';
import type { AudioInput } from './bytes.js';

export type Hashes = ReadonlyMap<AudioInput, string>;

/** A smaller file is hashed sooner than a thread starts. */
const MIN_BYTES = 16 * 2 ** 20;

/** Hashing a long call costs as much as scoring it, so another thread hashes the large files during `work`. */
export async function whileHashing<T>(paths: readonly string[], work: () => T): Promise<[T, Hashes]> {
  const large = paths.filter((path) => withFile('read', path, () => statSync(path).size) >= MIN_BYTES);
  if (large.length === 0) return [work(), new Map()];
  const { Worker } = await import('node:worker_threads');
  const thread = new Worker(packageFile('dist/lib/core/hasher.js'), { workerData: large });
  try {
    const result = work();
    const [hashes] = await once(thread, 'message');
    return [result, hashes as Hashes];
  } finally {
    await thread.terminate();
  }
}
