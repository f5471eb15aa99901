import { BLOCKS_PER_SECTION, findReach, type Noise } from './noise.js';

/** 1 s: speech comes near its peak at least this often. */
const LULL_SECTIONS = 5;
export const LULL_BELOW_PEAK_DB = 13;
/** A soft voice falls further than this between its words. */
const MAX_SWING_DB = 22;
const MAX_DIP_DB = 7;
/** Sound that stands on a floor this steady is not part of the background. */
const HISS_SPREAD_DB = 1.25;

/**
 * How high babble or music reaches in each band and section; -Infinity where there is none. Such a sound has the bumps
 * of speech, but stays far below the channel's peak, never falls quiet, and also lies under the speech around it.
 */
export function trackCeilings(
  blocks: readonly Float32Array[],
  noises: readonly Noise[],
  peakDb: number,
): Float32Array[] {
  const [low, high] = blocks as [Float32Array, Float32Array];
  const count = (noises[0] as Noise).floorDb.length;
  const tops = blocks.map((band) => bySection(band, count, Math.max, -Infinity)) as [Float32Array, Float32Array];
  const louder = low.map((db, block) => Math.max(db, high[block] as number));
  const dipDb = bySection(louder, count, Math.min, Infinity);
  const isOnHiss = (at: number): boolean => noises.every(({ spreadDb }) => (spreadDb[at] as number) <= HISS_SPREAD_DB);

  const ceilings = blocks.map(() => new Float32Array(count).fill(-Infinity));
  for (let at = 0; at + LULL_SECTIONS < count; at++) {
    const lullTopDb = Math.max(overLull(tops[0], at, Math.max), overLull(tops[1], at, Math.max));
    if (lullTopDb > peakDb - LULL_BELOW_PEAK_DB || isOnHiss(at + 2)) continue;
    const lullDipDb = overLull(dipDb, at, Math.min);
    if (lullTopDb - lullDipDb > MAX_SWING_DB) continue;
    const reach = findReach(dipDb, at, LULL_SECTIONS, lullDipDb - MAX_DIP_DB);
    if (!reach) continue;
    const { first, end } = reach;
    for (const [band, ceiling] of ceilings.entries()) {
      const db = overLull(tops[band] as Float32Array, at, Math.max);
      for (let section = first; section < end; section++) ceiling[section] = Math.max(ceiling[section] as number, db);
    }
  }
  return ceilings;
}

type Choice = (one: number, other: number) => number;

function bySection(blocks: Float32Array, count: number, choose: Choice, initial: number): Float32Array {
  const sections = new Float32Array(count).fill(initial);
  for (let block = 0; block < blocks.length; block++) {
    const at = Math.floor(block / BLOCKS_PER_SECTION);
    sections[at] = choose(sections[at] as number, blocks[block] as number);
  }
  return sections;
}

function overLull(sections: Float32Array, first: number, choose: Choice): number {
  let db = sections[first] as number;
  for (let at = first + 1; at < first + LULL_SECTIONS; at++) db = choose(db, sections[at] as number);
  return db;
}
