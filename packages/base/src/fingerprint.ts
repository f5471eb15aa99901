import { createHash } from 'node:crypto';
import { isRecord } from './files/document.js';

const inOrderOfKeys = (_: string, value: unknown): unknown =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

/** Tells whether plain data has changed, without holding it. The order of keys is no change. */
export const fingerprint = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value, inOrderOfKeys)).digest('hex').slice(0, 16);
