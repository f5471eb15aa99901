import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { withFile } from '@hotato/base';
import { HASHER_PROGRAM } from '#programs';
import { type AudioInput, hashBytes } from './bytes.js';
import { createHashTable, fillSlot, type HashTable, readSlot } from './hash-table.js';

/** Less is hashed sooner than a thread starts. */
const MIN_BYTES = 16 * 2 ** 20;

let ahead: { readonly table: HashTable; readonly slots: ReadonlyMap<AudioInput, number> } | undefined;

/** Of text or bytes that are at hand. */
export const sha256 = (content: string | Uint8Array): string => createHash('sha256').update(content).digest('hex');

/** The SHA-256 of a file, given by its path or as its bytes. */
export function hashFile(input: AudioInput): string {
  const slot = ahead?.slots.get(input);
  if (!ahead || slot === undefined) return hashBytes(input);
  fillSlot(ahead.table, slot, hashBytes);
  return readSlot(ahead.table, slot) ?? hashBytes(input);
}

/** Hashing audio costs about as much as scoring it, so another thread hashes `paths` for the `hashFile` calls in `work`. */
export function whileHashing<T>(paths: readonly string[], work: () => T): T {
  const sizeOf = (path: string): number =>
    withFile('read', path, () => statSync(path, { throwIfNoEntry: false })?.size ?? 0);
  if (!HASHER_PROGRAM || paths.reduce((sum, path) => sum + sizeOf(path), 0) < MIN_BYTES) return work();

  const { Worker }: typeof import('node:worker_threads') = require('node:worker_threads');
  const table = createHashTable(paths);
  const thread = new Worker(HASHER_PROGRAM, { workerData: table });
  // What stops the thread, such as a missing file, is met and reported by `work` too.
  thread.on('error', () => {});
  ahead = { table, slots: new Map(paths.map((path, slot) => [path, slot])) };
  try {
    return work();
  } finally {
    ahead = undefined;
    void thread.terminate();
  }
}
