import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { withFile } from './file-errors.js';

/** The content of each file, by its path with forward slashes. */
export type Files = ReadonlyMap<string, string | Buffer>;

/** Writes the whole folder or leaves the old one as it was. It is built under a hidden name, which no search enters. */
export function writeFolder(folder: string, files: Files): void {
  withFile('write', folder, () => {
    mkdirSync(dirname(folder), { recursive: true });
    const scratch = mkdtempSync(join(dirname(folder), '.hotato-'));
    const [fresh, old] = [join(scratch, 'new'), join(scratch, 'old')];
    try {
      for (const [name, content] of files) {
        mkdirSync(dirname(join(fresh, name)), { recursive: true });
        writeFileSync(join(fresh, name), content);
      }
      if (existsSync(folder)) renameSync(folder, old);
      renameSync(fresh, folder);
    } finally {
      if (!existsSync(folder) && existsSync(old)) renameSync(old, folder);
      rmSync(scratch, { recursive: true, force: true });
    }
  });
}
