import { parentPort, workerData } from 'node:worker_threads';
import { sha256Of } from './bytes.js';

parentPort?.postMessage(new Map((workerData as string[]).map((path) => [path, sha256Of(path)])));
