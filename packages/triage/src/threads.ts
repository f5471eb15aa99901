import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { parentPort, Worker } from 'node:worker_threads';
import { HotatoError, packageFile } from '@hotato/base';
import { closeDecoded, type Decoded } from '@hotato/core';
import type { Autopsy, CallFile } from './autopsy.js';

/** Left alone, each thread's space for new objects grows with every few hundred calls, to over 30 MB. */
const LIMITS = { maxYoungGenerationSizeMb: 3 };

/** Gives a job to a thread. The answer is its result, or the reason why there is none. */
export type AskThread<Job, Result> = (job: Job) => Promise<Result | string>;

/**
 * Runs `work` on as many items at once as there are cores, each with a thread of `program` that starts when it is first
 * asked. After an error it takes no more items, and lets those that are under way finish.
 */
export async function onEveryCore<Item, Job, Result>(
  program: string,
  items: readonly Item[],
  work: (item: Item, index: number, ask: AskThread<Job, Result>) => Promise<void>,
): Promise<void> {
  const queue = items.entries();
  const errors: unknown[] = [];
  async function takeItems(): Promise<void> {
    let thread: Worker | undefined;
    const ask: AskThread<Job, Result> = async (job) => {
      thread ??= startThread(program);
      thread.postMessage(job);
      return (await once(thread, 'message'))[0];
    };
    try {
      for (const [index, item] of queue) if (errors.length === 0) await work(item, index, ask);
    } catch (error) {
      errors.push(error);
    }
    await thread?.terminate();
  }
  await Promise.all(Array.from({ length: availableParallelism() }, takeItems));
  if (errors.length > 0) throw errors[0];
}

function startThread(program: string): Worker {
  // It may hand over open files. The decoders print their complaints, which a call's warnings say in plain words.
  const thread = new Worker(program, { resourceLimits: LIMITS, trackUnmanagedFds: false, stderr: true });
  thread.stderr.resume();
  return thread;
}

/** The other end: all that such a program does. */
export function answerJobs<Job>(answer: (job: Job) => object): void {
  parentPort?.on('message', async (job: Job) => {
    try {
      parentPort?.postMessage(await answer(job));
    } catch (error) {
      parentPort?.postMessage(
        error instanceof HotatoError ? error.message : `This is a bug in hotato; please report it. ${error}`,
      );
    }
  });
}

export interface Scanned {
  readonly autopsy: Autopsy;
  /** Its audio, if that was compressed. Whoever takes it must close it. */
  readonly decoded: readonly Decoded[];
}

/** Examines the files on every core. `onDone` gets each one, or the reason why it has no autopsy, in any order. */
export async function examineAll(
  files: readonly CallFile[],
  onDone: (index: number, outcome: Scanned | string) => void,
): Promise<void> {
  const done: Parameters<typeof onDone>[] = [];
  const handOn = (): void => {
    for (let next = done.shift(); next; next = done.shift()) onDone(...next);
  };
  const program = packageFile('dist', 'lib', 'triage', 'scan-thread.js');
  try {
    await onEveryCore<CallFile, CallFile, Scanned>(program, files, async (file, index, ask) => {
      // The thread gets its next file first, so that it does not wait while the last one is saved.
      const answer = ask(file).then((outcome) => done.push([index, outcome]));
      try {
        handOn();
      } finally {
        await answer;
      }
    });
    handOn();
  } finally {
    for (const [, outcome] of done) if (typeof outcome !== 'string') outcome.decoded.forEach(closeDecoded);
  }
}
