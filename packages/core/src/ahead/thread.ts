import { type MessagePort, workerData } from 'node:worker_threads';
import { claim, type Jobs, readAhead, State } from './job.js';

const { jobs, port } = workerData as { jobs: Jobs; port: MessagePort };
for (const [slot, path] of jobs.paths.entries()) {
  if (!claim(jobs, slot)) continue;
  try {
    port.postMessage([slot, readAhead(path)]);
  } finally {
    Atomics.store(jobs.states, slot, State.done);
    Atomics.notify(jobs.states, slot);
  }
}
