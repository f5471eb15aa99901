import { statSync } from 'node:fs';
import { sum, withFile } from '@hotato/base';
import { READER_PROGRAM } from '#programs';
import type { AudioInput } from '../audio/bytes.js';
import { claim, type FileReadAhead, JobState, MAX_CLIP_BYTES, readAhead, type SharedQueue } from './job.js';

/** Less is read sooner than a thread starts. */
const MIN_BYTES = 16 * 2 ** 20;

/** Set inside `readingAhead`. It waits for a file that the thread has begun. */
let find: ((input: AudioInput, maxBytes: number) => FileReadAhead | undefined) | undefined;

export const findHashAhead = (input: AudioInput): string | undefined => find?.(input, Infinity)?.sha256;
export const findClipAhead = (input: AudioInput): FileReadAhead['measured'] => find?.(input, MAX_CLIP_BYTES)?.measured;

/** Hashing audio costs about as much as scoring it. So while `work` runs, another thread hashes `paths`, and measures the short ones. */
export function readingAhead<T>(paths: readonly string[], work: () => T): T {
  const sizes = paths.map((path) => withFile('read', path, () => statSync(path, { throwIfNoEntry: false })?.size ?? 0));
  if (!READER_PROGRAM || sum(sizes) < MIN_BYTES) return work();

  const {
    MessageChannel,
    receiveMessageOnPort,
    Worker,
  }: typeof import('node:worker_threads') = require('node:worker_threads');
  const jobs: SharedQueue = { paths, states: new Int32Array(new SharedArrayBuffer(4 * paths.length)) };
  const { port1, port2: port } = new MessageChannel();
  const thread = new Worker(READER_PROGRAM, { workerData: { jobs, port }, transferList: [port] });
  // Without the thread, `work` reads each file itself.
  thread.on('error', () => {});
  const slots = new Map<AudioInput, number>(paths.map((path, slot) => [path, slot]));
  const readings = new Map<number, FileReadAhead | undefined>();
  find = (input, maxBytes) => {
    const slot = slots.get(input);
    if (slot === undefined || (sizes[slot] as number) > maxBytes) return undefined;
    if (claim(jobs, slot)) readings.set(slot, readAhead(paths[slot] as string));
    if (readings.has(slot)) return readings.get(slot);
    Atomics.wait(jobs.states, slot, JobState.taken);
    for (let next = receiveMessageOnPort(port1); next; next = receiveMessageOnPort(port1))
      readings.set(next.message[0], next.message[1]);
    return readings.get(slot);
  };
  try {
    return work();
  } finally {
    find = undefined;
    port1.close();
    void thread.terminate();
  }
}
