import { FRAMES_PER_BLOCK } from './blocks.js';

/** One band's background in each 200 ms section of a call. */
export interface Noise {
  readonly floorDb: Float32Array;
  /** How much the background wavers; NaN where no pause is long enough to tell. */
  readonly spreadDb: Float32Array;
}

export const BLOCKS_PER_SECTION = 4;
export const FRAMES_PER_SECTION = BLOCKS_PER_SECTION * FRAMES_PER_BLOCK;
/** At or below this, a channel is gated: there is no noise to hear. */
const GATED_DB = -100;
const HOLE_DB = 10;
const SYLLABLE_GAP_DB = 20;
/** 1.2 s. */
const MAX_THREE_HOLES_BLOCKS = 24;
/** 0.8 s: longer than most held vowels, and shorter than a stop. */
const STEADY_SECTIONS = 4;
const MAX_STEADY_SPREAD_DB = 2.6;
/** 3 s. */
const REACH_SECTIONS = 15;
/** 2.4 s. */
const MIN_BACKGROUND_SECTIONS = 12;
/** How far below its own mean a background can dip. */
const MAX_DIP_DB = 5;
/** A steady sound this near the loudest that the channel gets is a synthetic voice, not a background. */
const MIN_HEADROOM_DB = 5;

type Reach = Readonly<Record<'first' | 'end', number>>;

interface Sections {
  /** The lowest level that lasts 100 ms. */
  readonly dipDb: Float32Array;
  /** The mean and deviation of the 0.8 s that start here. */
  readonly meanDb: Float32Array;
  readonly spreadDb: Float32Array;
  readonly topDb: number;
}

/**
 * The floor is the deepest dip nearby. That alone would take new, louder noise for speech, so the floor rises to any
 * steady sound that also lies under the speech around it.
 */
export function trackNoise(bands: readonly Float32Array[]): Noise[] {
  const all = bands.map((blocks) => summarise(settleHoles(blocks)));
  const count = all[0]?.dipDb.length ?? 0;
  const isSteady = Uint8Array.from({ length: count }, (_, at) =>
    Number(all.every(({ spreadDb }) => (spreadDb[at] as number) <= MAX_STEADY_SPREAD_DB)),
  );
  const loudest = all.reduce((one, other) => (other.topDb > one.topDb ? other : one));
  return all.map((sections) => {
    const noise = findBackgrounds(sections, isSteady, loudest);
    fillFromDips(noise, sections);
    return widen(noise);
  });
}

/** A lone 50 ms hole is a lost packet, and is filled. Holes that keep coming are the gaps between syllables, and count as dips. */
function settleHoles(blocks: Float32Array): Float32Array {
  const besideDb = (block: number): number => Math.min(blocks[block - 1] as number, blocks[block + 1] as number);
  const holes: number[] = [];
  for (let block = 1; block + 1 < blocks.length; block++) {
    if ((blocks[block] as number) < besideDb(block) - HOLE_DB) holes.push(block);
  }
  const settled = blocks.slice();
  for (const [index, block] of holes.entries()) {
    const isDeep = (blocks[block] as number) < besideDb(block) - SYLLABLE_GAP_DB;
    const recurs = (holes[index + 1] ?? Infinity) - (holes[index - 1] ?? -Infinity) <= MAX_THREE_HOLES_BLOCKS;
    if (isDeep && recurs) settled[block + 1] = blocks[block] as number;
    else settled[block] = besideDb(block);
  }
  return settled;
}

function summarise(blocks: Float32Array): Sections {
  const count = Math.floor(blocks.length / BLOCKS_PER_SECTION) + 1;
  const dipDb = new Float32Array(count).fill(Infinity);
  const [meanDb, spreadDb] = [dipDb.slice(), dipDb.slice()];
  let topDb = -Infinity;
  for (let block = 0; block + 1 < blocks.length; block++) {
    const at = Math.floor(block / BLOCKS_PER_SECTION);
    const louder = Math.max(blocks[block] as number, blocks[block + 1] as number);
    if (louder < (dipDb[at] as number)) dipDb[at] = louder;
    if (louder > topDb) topDb = louder;
  }
  const width = STEADY_SECTIONS * BLOCKS_PER_SECTION;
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
  return { dipDb, meanDb, spreadDb, topDb };
}

const hasHeadroom = ({ meanDb, topDb }: Sections, at: number): boolean =>
  (meanDb[at] as number) <= topDb - MIN_HEADROOM_DB;

/** Spreads a sound to both sides until something quieter shows that it has gone. A brief one is no background. */
export function findReach(dipDb: Float32Array, at: number, length: number, lowestDb: number): Reach | undefined {
  let first = at;
  let end = at + length;
  while (first > 0 && at - first < REACH_SECTIONS && (dipDb[first - 1] as number) > lowestDb) first--;
  while (end < dipDb.length && end - at < length + REACH_SECTIONS && (dipDb[end] as number) > lowestDb) end++;
  return end - first < MIN_BACKGROUND_SECTIONS ? undefined : { first, end };
}

function findBackgrounds(sections: Sections, isSteady: Uint8Array, loudestBand: Sections): Noise {
  const { dipDb, meanDb, spreadDb } = sections;
  const count = dipDb.length;
  const noise = { floorDb: new Float32Array(count).fill(Infinity), spreadDb: new Float32Array(count).fill(NaN) };
  for (let at = 0; at < count; at++) {
    const levelDb = meanDb[at] as number;
    // Noise can drown the weaker band altogether.
    if (!isSteady[at] || !(hasHeadroom(sections, at) || hasHeadroom(loudestBand, at))) continue;
    const reach = findReach(dipDb, at, STEADY_SECTIONS, levelDb - MAX_DIP_DB);
    if (!reach) continue;
    for (let section = reach.first; section < reach.end; section++) {
      // Of two readings of one noise the lower is the truer; a much louder one is another noise.
      const riseDb = levelDb - (noise.floorDb[section] as number);
      if (!(riseDb === -Infinity || riseDb > MAX_DIP_DB || (riseDb < 0 && riseDb > -MAX_DIP_DB))) continue;
      noise.floorDb[section] = levelDb;
      noise.spreadDb[section] = spreadDb[at] as number;
    }
  }
  return noise;
}

/** The section in which a noise starts or ends belongs to that noise. */
function widen({ floorDb, spreadDb }: Noise): Noise {
  const widened = { floorDb: floorDb.slice(), spreadDb: spreadDb.slice() };
  for (let at = 0; at < floorDb.length; at++) {
    for (let near = Math.max(0, at - 1); near <= at + 1 && near < floorDb.length; near++) {
      if ((floorDb[near] as number) <= (widened.floorDb[at] as number)) continue;
      widened.floorDb[at] = floorDb[near] as number;
      widened.spreadDb[at] = spreadDb[near] as number;
    }
  }
  return widened;
}

function fillFromDips({ floorDb }: Noise, { dipDb, topDb }: Sections): void {
  const deepestDb = dipDb.reduce((one, other) => Math.min(one, other));
  for (let at = 0; at < floorDb.length; at++) {
    let levelDb = floorDb[at] as number;
    if (levelDb === Infinity) {
      const end = Math.min(dipDb.length, at + REACH_SECTIONS + 1);
      for (let near = Math.max(0, at - REACH_SECTIONS); near < end; near++)
        levelDb = Math.min(levelDb, dipDb[near] as number);
      if (levelDb > topDb - 2 * MIN_HEADROOM_DB) levelDb = deepestDb;
    }
    floorDb[at] = Math.max(GATED_DB, levelDb);
  }
}
