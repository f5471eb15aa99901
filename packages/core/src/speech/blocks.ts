import { FRAMES_PER_SEC, SILENCE_DB } from '../levels/levels.js';
import { STATIC } from '../tuning.js';
import type { Span } from './spans.js';

export const FRAMES_PER_BLOCK = 5;
export const BLOCKS_PER_SEC = FRAMES_PER_SEC / FRAMES_PER_BLOCK;

export const toBlock = (time: number): number => Math.max(0, Math.round(time * BLOCKS_PER_SEC));

/** The median level of each 50 ms, which neither a click nor a lost packet can move. */
export function blockMedians(frames: Float32Array): Float32Array {
  const { min, max } = Math;
  const blocks = new Float32Array(Math.floor(frames.length / FRAMES_PER_BLOCK));
  for (let block = 0, at = 0; block < blocks.length; block++, at += FRAMES_PER_BLOCK) {
    const a = frames[at] as number;
    const b = frames[at + 1] as number;
    const c = frames[at + 2] as number;
    const d = frames[at + 3] as number;
    // The middle two of the first four, and the fifth between or beside them.
    const one = max(min(a, b), min(c, d));
    const other = min(max(a, b), max(c, d));
    blocks[block] = max(min(one, other), min(max(one, other), frames[at + 4] as number));
  }
  return blocks;
}

/** The higher of the two levels in each place. */
export function pickLouder(one: Float32Array, other: Float32Array): Float32Array {
  const louder = new Float32Array(Math.min(one.length, other.length));
  for (let at = 0; at < louder.length; at++) louder[at] = Math.max(one[at] as number, other[at] as number);
  return louder;
}

export const blocksIn = (blockDb: Float32Array, { start, end }: Span): Float32Array =>
  blockDb.subarray(toBlock(start), toBlock(end));

const pickShare = (sorted: Float32Array, share: number): number =>
  sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))] ?? SILENCE_DB;

/** The level that `share` of these do not exceed. */
export const levelAtShare = (levels: Float32Array, share: number): number => pickShare(levels.toSorted(), share);

/** How far the levels swing, leaving out the few at each extreme. */
export function measureSwingDb(levels: Float32Array): number {
  const sorted = levels.toSorted();
  return pickShare(sorted, 0.85) - pickShare(sorted, 0.15);
}

/** The same, leaving out the gaps: whatever is far below `topDb`. */
export const measureSwingBetweenGaps = (levels: Float32Array, topDb: number): number =>
  measureSwingDb(levels.filter((db) => db > topDb - STATIC.gapDb));

/** The stretches in which `holds` is true of every block. */
export function findRuns(blockDb: Float32Array, holds: (db: number) => boolean): Span[] {
  const runs: Span[] = [];
  for (let block = 0; block < blockDb.length; block++) {
    const first = block;
    while (block < blockDb.length && holds(blockDb[block] as number)) block++;
    if (block > first) runs.push({ start: first / BLOCKS_PER_SEC, end: block / BLOCKS_PER_SEC });
  }
  return runs;
}
