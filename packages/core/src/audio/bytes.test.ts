import { createHash } from 'node:crypto';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { folderWith } from '../../../../test/support/index.js';
import { BLOCK_BYTES, hashWhileReading } from './bytes.js';

test.each([0, 100, 256, 1000, BLOCK_BYTES + 300])(
  'any reads of %i bytes give those bytes, and the hash of all',
  (size) => {
    const content = Buffer.from(Array.from({ length: size }, (_, at) => at % 251));
    const path = join(folderWith({ file: content }), 'file');
    const amount = fc.oneof(fc.nat(300), fc.nat(size + 10));
    const holds = fc.property(fc.array(fc.tuple(amount, amount)), (reads) => {
      const { sha256 } = hashWhileReading(path, (bytes) => {
        for (const [at, length] of reads) {
          const block = bytes.read(at, length);
          expect(block.equals(content.subarray(at, at + length))).toBe(true);
          // A decoder of big-endian samples turns them round in place.
          block.fill(0);
        }
      });
      expect(sha256).toBe(createHash('sha256').update(content).digest('hex'));
    });
    fc.assert(holds, { seed: 1, numRuns: 40 });
  },
);
