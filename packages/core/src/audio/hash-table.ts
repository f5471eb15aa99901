const DIGEST_BYTES = 32;
const State = { free: 0, taken: 1, done: 2, failed: 3 } as const;

/** Digests in memory that two threads share. Whichever claims a file first hashes it. */
export interface HashTable {
  readonly paths: readonly string[];
  readonly states: Int32Array;
  readonly digests: Uint8Array;
}

export const createHashTable = (paths: readonly string[]): HashTable => ({
  paths,
  states: new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT * paths.length)),
  digests: new Uint8Array(new SharedArrayBuffer(DIGEST_BYTES * paths.length)),
});

/** Hashes the file at `slot`, unless another thread has claimed it. */
export function fillSlot({ paths, states, digests }: HashTable, slot: number, hash: (path: string) => string): void {
  if (Atomics.compareExchange(states, slot, State.free, State.taken) !== State.free) return;
  let state: number = State.failed;
  try {
    digests.set(Buffer.from(hash(paths[slot] as string), 'hex'), slot * DIGEST_BYTES);
    state = State.done;
  } finally {
    Atomics.store(states, slot, state);
    Atomics.notify(states, slot);
  }
}

/** Waits for a slot that has been claimed. Undefined if its file could not be read. */
export function readSlot({ states, digests }: HashTable, slot: number): string | undefined {
  Atomics.wait(states, slot, State.taken);
  if (Atomics.load(states, slot) !== State.done) return undefined;
  return Buffer.from(digests.slice(slot * DIGEST_BYTES, (slot + 1) * DIGEST_BYTES)).toString('hex');
}
