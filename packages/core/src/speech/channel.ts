import { findMediansOfFive, pickLouder } from '../kernels/series.js';
import { type Levels, type PerBand, perBand, SILENCE_DB, toFrames } from '../levels/levels.js';
import type { Waveform } from '../levels/waveform.js';
import { type Noise, trackCeilings, trackFloors } from './background.js';
import { findPeaks } from './peak.js';
import type { Span } from './spans.js';
import type { Role } from './speech.js';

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
  readonly bands: PerBand<Band>;
  /** Each block's level in its louder band. */
  readonly louderDb: Float32Array;
  readonly peakDb: number;
}

/** A channel whose file is still open. */
export interface OpenChannel {
  readonly channel: Channel;
  readonly waveform: Waveform;
}

export function describeChannel(levels: Levels, role: Role): Channel {
  const blocks = perBand((band) => findMediansOfFive(levels[band]));
  const louderDb = pickLouder(blocks[0], blocks[1]);
  const noises = trackFloors(blocks);
  const peaks = findPeaks(blocks, louderDb, noises, role);
  const peakDb = Math.max(...peaks);
  const ceilings = trackCeilings(blocks, louderDb, noises, peakDb);
  const bands = perBand<Band>((band) => ({
    floorDb: noises[band].floorDb,
    spreadDb: noises[band].spreadDb,
    frameDb: levels[band],
    blockDb: blocks[band],
    ceilingDb: ceilings[band],
    peakDb: peaks[band],
  }));
  return { frames: levels[0].length, bands, louderDb, peakDb };
}

/** One frame's level in its louder band. Outside the track there is silence. */
export const levelAt = ({ bands }: Channel, frame: number): number =>
  Math.max(bands[0].frameDb[frame] ?? SILENCE_DB, bands[1].frameDb[frame] ?? SILENCE_DB);

/** The level of the loudest frame in `span`. */
export function loudestIn(channel: Channel, { start, end }: Span): number {
  let db = SILENCE_DB;
  for (let frame = toFrames(start); frame <= toFrames(end); frame++) db = Math.max(db, levelAt(channel, frame));
  return db;
}
