import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { packageFile } from '@hotato/base';
import type { Autopsy, CallFile } from './autopsy.js';

/** Left alone, each thread's space for new objects grows with every few hundred calls, to over 30 MB. */
const LIMITS = { maxYoungGenerationSizeMb: 3 };

/** Examines the files on every core. `onDone` gets each autopsy, or the reason why there is none, in any order. */
export async function examineAll(
  files: readonly CallFile[],
  onDone: (index: number, outcome: Autopsy | string) => void,
): Promise<void> {
  const queue = files.entries();
  const threads = Array.from(
    { length: Math.min(files.length, availableParallelism()) },
    () => new Worker(packageFile('dist', 'lib', 'triage', 'scan-thread.js'), { resourceLimits: LIMITS }),
  );
  try {
    await Promise.all(
      threads.map(async (thread) => {
        for (const [index, file] of queue) {
          thread.postMessage(file);
          onDone(index, (await once(thread, 'message'))[0]);
        }
      }),
    );
  } finally {
    await Promise.all(threads.map((thread) => thread.terminate()));
  }
}
