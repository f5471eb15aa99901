import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { withFile } from './file-errors.js';

/** Writes the whole file or leaves the old one as it was. */
export function writeFile(path: string, content: string | Buffer, mode?: number): void {
  const atomic: typeof import('write-file-atomic') = require('write-file-atomic');
  withFile('write', path, () => {
    mkdirSync(dirname(path), { recursive: true });
    atomic.sync(path, content, { mode });
  });
}

export function writeJson(path: string, value: unknown): void {
  writeFile(path, `${JSON.stringify(value, null, 2)}\n`);
}
