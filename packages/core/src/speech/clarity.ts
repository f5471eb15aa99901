import { rounded } from '@hotato/base';
import { findExtreme } from '../kernels/series.js';
import { FAINT, UNEVEN_NOISE } from '../tuning.js';
import { BLOCKS_PER_SEC, blocksIn, findRuns, pickShare, toBlock } from './blocks.js';
import type { Band } from './channel.js';
import { BLOCKS_PER_SECTION } from './sections.js';
import type { Span } from './spans.js';
import type { Party } from './speech.js';

const highest = (levels: Float32Array): number => findExtreme(levels, 'highest');
const around = ({ blockDb }: Band, { start, end }: Span): Float32Array =>
  blockDb.subarray(toBlock(start - FAINT.contextSec), toBlock(end + FAINT.contextSec));

/** How far the party's loudest speech stands above the worst noise inside `window`, in its better band. */
export function separationDb({ channel }: Pick<Party, 'channel'>, window: Span): number {
  return Math.max(...channel.bands.map((band) => band.peakDb - noiseTopDb(band, window)));
}

function noiseTopDb({ floorDb, spreadDb }: Band, { start, end }: Span): number {
  const [first, last] = [start, end].map((time) =>
    Math.min(Math.floor(toBlock(time) / BLOCKS_PER_SECTION), floorDb.length - 1),
  ) as [number, number];
  return highest(
    floorDb.subarray(first, last + 1).map((db, at) => db + FAINT.noiseSpreads * (spreadDb[first + at] || 0)),
  );
}

/** With no pause in which to hear a background, the dips between words tell: those of hiss are all alike. */
function topFromDips(blockDb: Float32Array): number {
  const sorted = blockDb.toSorted();
  const [dipDb, fifthDb] = [pickShare(sorted, 0.02), pickShare(sorted, 0.2)];
  return dipDb + Math.min(FAINT.maxReachDb, FAINT.reachPerWaver * (fifthDb - dipDb));
}

/** The stretches of `window` in which the party stays far below its speech around there. */
export function faintIn({ channel }: Party, window: Span): Span[] {
  const nearby = channel.bands.map((band) => around(band, window));
  const peakDb = Math.min(channel.peakDb, Math.max(...nearby.map(highest)));
  const aboveNoiseDb = Math.max(...nearby.map(topFromDips)) + FAINT.aboveNoiseDb;
  const clearDb = Math.max(peakDb - UNEVEN_NOISE.belowPeakDb, Math.min(aboveNoiseDb, peakDb - FAINT.belowPeakDb));
  const fromSec = toBlock(window.start) / BLOCKS_PER_SEC;
  return findRuns(blocksIn(channel.louderDb, window), (db) => db < clearDb).map(({ start, end }) => ({
    start: rounded(fromSec + start),
    end: rounded(fromSec + end),
  }));
}
