import { HOLES } from '../tuning.js';
import { FRAMES_PER_BLOCK } from './blocks.js';

export const BLOCKS_PER_SECTION = 4;
export const FRAMES_PER_SECTION = BLOCKS_PER_SECTION * FRAMES_PER_BLOCK;

type Choice = (one: number, other: number) => number;

/** The highest or the lowest level in each of `count` sections of 200 ms. */
export function toSections(blocks: Float32Array, count: number, extreme: 'highest' | 'lowest'): Float32Array {
  const sign = extreme === 'highest' ? 1 : -1;
  const sections = new Float32Array(count).fill(-sign * Infinity);
  for (let block = 0; block < blocks.length; block++) {
    const at = Math.floor(block / BLOCKS_PER_SECTION);
    if (sign * (blocks[block] as number) > sign * (sections[at] as number)) sections[at] = blocks[block] as number;
  }
  return sections;
}

/** The highest or the lowest of the levels from `first` up to `end`. */
export function pickLevel(levels: Float32Array, first: number, end: number, choose: Choice): number {
  let db = levels[first] as number;
  for (let at = first + 1; at < end && at < levels.length; at++) db = choose(db, levels[at] as number);
  return db;
}

/** The mean and the deviation of the `length` sections that start at each one, or Infinity where the call ends first. */
export function measureWaver(
  blocks: Float32Array,
  count: number,
  length: number,
): Readonly<Record<'meanDb' | 'spreadDb', Float32Array>> {
  const [meanDb, spreadDb] = [new Float32Array(count).fill(Infinity), new Float32Array(count).fill(Infinity)];
  const width = length * BLOCKS_PER_SECTION;
  for (let at = 0, first = 0; first + width <= blocks.length; at++, first += BLOCKS_PER_SECTION) {
    let sum = 0;
    let squares = 0;
    for (let block = first; block < first + width; block++) {
      const db = blocks[block] as number;
      sum += db;
      squares += db * db;
    }
    meanDb[at] = sum / width;
    spreadDb[at] = Math.sqrt(Math.max(0, squares / width - (sum / width) ** 2));
  }
  return { meanDb, spreadDb };
}

/** A lone 50 ms hole is a lost packet, and is filled. Holes that keep coming are the gaps between syllables, and count as dips. */
export function settleHoles(blocks: Float32Array): Float32Array {
  const besideDb = (block: number): number => Math.min(blocks[block - 1] as number, blocks[block + 1] as number);
  const holes: number[] = [];
  for (let block = 1; block + 1 < blocks.length; block++) {
    if ((blocks[block] as number) < besideDb(block) - HOLES.depthDb) holes.push(block);
  }
  const settled = blocks.slice();
  for (const [index, block] of holes.entries()) {
    const recurs = (holes[index + 1] ?? Infinity) - (holes[index - 1] ?? -Infinity) <= HOLES.recurBlocks;
    if (recurs) settled[block + 1] = blocks[block] as number;
    else settled[block] = besideDb(block);
  }
  return settled;
}
