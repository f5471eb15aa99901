import { type Levels, SILENCE_DB } from '../levels/levels.js';
import { PEAK } from '../tuning.js';
import { type Noise, trackCeilings, trackFloors } from './background.js';
import { blockMedians } from './blocks.js';
import { LevelHistogram } from './histogram.js';
import { BLOCKS_PER_SECTION } from './sections.js';

export interface Band extends Noise {
  readonly frameDb: Float32Array;
  readonly blockDb: Float32Array;
  /** How high an uneven background reaches in each section. */
  readonly ceilingDb: Float32Array;
  /** The level of the channel's loudest speech. */
  readonly peakDb: number;
}

/** One party's levels, and what they should be compared with. */
export interface Channel {
  readonly frames: number;
  readonly bands: readonly [Band, Band];
  /** Each block's level in its louder band. */
  readonly louderDb: Float32Array;
  readonly peakDb: number;
}

export function describeChannel(levels: Levels): Channel {
  const blocks = levels.map(blockMedians);
  const [low, high] = blocks as [Float32Array, Float32Array];
  const louderDb = low.slice();
  for (let at = 0; at < low.length; at++) louderDb[at] = Math.max(low[at] as number, high[at] as number);
  const noises = trackFloors(blocks);
  const peaks = noises.map((noise, band) => peakOf(blocks[band] as Float32Array, noise));
  const peakDb = Math.max(...peaks);
  const ceilings = trackCeilings(blocks, louderDb, noises, peakDb);
  const bands = noises.map(
    (noise, band): Band => ({
      ...noise,
      frameDb: levels[band] as Float32Array,
      blockDb: blocks[band] as Float32Array,
      ceilingDb: ceilings[band] as Float32Array,
      peakDb: peaks[band] as number,
    }),
  ) as [Band, Band];
  return { frames: levels[0].length, bands, louderDb, peakDb };
}

function peakOf(blocks: Float32Array, { floorDb }: Noise): number {
  const audible = new LevelHistogram();
  for (let block = 0; block < blocks.length; block++) {
    const db = blocks[block] as number;
    if (db > (floorDb[Math.floor(block / BLOCKS_PER_SECTION)] as number) + PEAK.aboveNoiseDb) audible.add(db);
  }
  return audible.count > 0 ? audible.quantile(PEAK.share) : SILENCE_DB;
}
