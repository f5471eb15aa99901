import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../../../test/support/index.js';
import { hashFile, whileHashing } from './hash.js';

test('each file gets its own hash, whichever thread comes to it first, and a missing one its error', () => {
  const contents = Array.from({ length: 40 }, (_, at) => Buffer.alloc(2 ** 20, at));
  const folder = folderWith({ ...contents });
  const paths = contents.map((_, at) => join(folder, String(at)));
  const missing = join(folder, 'missing');
  whileHashing([...paths.slice(0, 30), missing, ...paths.slice(30)], () => {
    for (const [at, path] of [...paths.entries()].reverse())
      expect(hashFile(path)).toBe(createHash('sha256').update(contents[at]).digest('hex'));
    expect(() => hashFile(missing)).toThrow('does not exist');
  });
});
