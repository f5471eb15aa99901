import { type Extreme, findExtremes } from '../kernels/series.js';
import { HOLES } from '../tuning.js';
import { FRAMES_PER_BLOCK } from './blocks.js';

export const BLOCKS_PER_SECTION = 4;
export const FRAMES_PER_SECTION = BLOCKS_PER_SECTION * FRAMES_PER_BLOCK;

/** The highest or the lowest of the blocks in each of `count` sections of 200 ms, or in the `length` that start there. */
export const findInSections = (blocks: Float32Array, extreme: Extreme, count: number, length = 1): Float32Array =>
  findExtremes(blocks, extreme, { count, width: length * BLOCKS_PER_SECTION, step: BLOCKS_PER_SECTION, lead: 0 });

/** A lone 50 ms hole is a lost packet, and is filled. Holes that keep coming are the gaps between syllables, and count as dips. */
export function settleHoles(blocks: Float32Array): Float32Array {
  const holes = findHoles(blocks);
  const settled = blocks.slice();
  for (const [index, block] of holes.entries()) {
    const recurs = (holes[index + 1] ?? Infinity) - (holes[index - 1] ?? -Infinity) <= HOLES.recurBlocks;
    if (recurs) settled[block + 1] = blocks[block] as number;
    else settled[block] = Math.min(blocks[block - 1] as number, blocks[block + 1] as number);
  }
  return settled;
}

function findHoles(blocks: Float32Array): number[] {
  const holes: number[] = [];
  for (let block = 1; block + 1 < blocks.length; block++) {
    const edgeDb = (blocks[block] as number) + HOLES.depthDb;
    if ((blocks[block - 1] as number) > edgeDb && (blocks[block + 1] as number) > edgeDb) holes.push(block);
  }
  return holes;
}
