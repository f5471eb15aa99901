import { type MessagePort, workerData } from 'node:worker_threads';
import { claim, JobState, readAhead, type SharedQueue } from './job.js';

const { jobs, port } = workerData as { jobs: SharedQueue; port: MessagePort };
for (const [slot, path] of jobs.paths.entries()) {
  if (!claim(jobs, slot)) continue;
  try {
    port.postMessage([slot, readAhead(path)]);
  } finally {
    Atomics.store(jobs.states, slot, JobState.done);
    Atomics.notify(jobs.states, slot);
  }
}
