import { workerData } from 'node:worker_threads';
import { hashBytes } from './bytes.js';
import { fillSlot, type HashTable } from './hash-table.js';

const table = workerData as HashTable;
for (const slot of table.paths.keys()) fillSlot(table, slot, hashBytes);
