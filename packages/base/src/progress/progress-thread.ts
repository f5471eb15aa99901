import { parentPort, workerData } from 'node:worker_threads';
import { SharedLine } from './shared-line.js';

const SHOWN_AFTER_MS = 1000;
const REDRAWN_EVERY_MS = 200;

const { state, startMs } = workerData as { state: Int32Array; startMs: number };
const line = new SharedLine(state);
let text = 'Working';

parentPort?.on('message', (latest: string) => {
  text = latest;
});
setInterval(() => {
  const elapsedMs = Date.now() - startMs;
  if (elapsedMs >= SHOWN_AFTER_MS) line.draw(`[${Math.floor(elapsedMs / 1000)} s] ${text}`);
}, REDRAWN_EVERY_MS);
