import { FRAMES_PER_SEC, SILENCE_DB } from '../levels/levels.js';
import { STATIC } from '../tuning.js';
import type { Span } from './spans.js';

/** A block's level is the median of its 50 ms, which neither a click nor a lost packet can move. */
export const FRAMES_PER_BLOCK = 5;
export const BLOCKS_PER_SEC = FRAMES_PER_SEC / FRAMES_PER_BLOCK;

export const toBlock = (time: number): number => Math.max(0, Math.round(time * BLOCKS_PER_SEC));

export const blocksIn = (blockDb: Float32Array, { start, end }: Span): Float32Array =>
  blockDb.subarray(toBlock(start), toBlock(end));

export const pickShare = (sorted: Float32Array, share: number): number =>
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
