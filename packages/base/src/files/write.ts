import { appendFileSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { withFile } from './file-errors.js';

/** Writes the whole file or leaves the old one as it was. */
export function writeFile(path: string, content: string | Buffer, mode?: number): void {
  const atomic: typeof import('write-file-atomic') = require('write-file-atomic');
  withFile('write', path, () => {
    mkdirSync(dirname(path), { recursive: true });
    atomic.sync(path, content, { mode });
  });
}

/** As `writeFile`, for more text than should be held at once. */
export function writeChunks(path: string, chunks: Iterable<string>): void {
  withFile('write', path, () => {
    mkdirSync(dirname(path), { recursive: true });
    const scratch = mkdtempSync(join(dirname(path), '.hotato-'));
    try {
      const growing = join(scratch, 'new');
      for (const chunk of chunks) appendFileSync(growing, chunk);
      renameSync(growing, path);
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  });
}

export function writeJson(path: string, value: unknown, mode?: number): void {
  writeFile(path, `${JSON.stringify(value, null, 2)}\n`, mode);
}
