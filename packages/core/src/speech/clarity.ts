import { rounded } from '@hotato/base';
import { FRAMES_PER_SEC, SILENCE_DB } from '../levels/levels.js';
import { FRAMES_PER_BLOCK } from './blocks.js';
import type { Band } from './channel.js';
import { BLOCKS_PER_SECTION } from './noise.js';
import type { Span } from './spans.js';
import type { Party } from './speech.js';
import { LULL_BELOW_PEAK_DB } from './uneven-noise.js';

const BLOCKS_PER_SEC = FRAMES_PER_SEC / FRAMES_PER_BLOCK;
/** How far to each side of a moment the channel's background and its loud speech are looked for. */
const CONTEXT_SEC = 3;
/** An uneven background reaches about this many times as far above its dips as its quietest fifth does. */
const REACH_PER_WAVER = 3;
const MAX_REACH_DB = 15;
const CLEAR_ABOVE_NOISE_DB = 5;
/** Speech comes this near its peak at least once a second: always to the first, and mostly to the second. */
const CLEAR_BELOW_PEAK_DB = { always: LULL_BELOW_PEAK_DB, mostly: 5 };

const toBlock = (time: number): number => Math.max(0, Math.round(time * BLOCKS_PER_SEC));
const highest = (levels: Float32Array): number => levels.reduce((one, other) => Math.max(one, other), -Infinity);
const around = ({ blockDb }: Band, { start, end }: Span): Float32Array =>
  blockDb.subarray(toBlock(start - CONTEXT_SEC), toBlock(end + CONTEXT_SEC));

/** How far the party's loudest speech stands above the worst noise inside `window`, in its better band. */
export function separationDb({ channel }: Party, window: Span): number {
  return Math.max(...channel.bands.map((band) => band.peakDb - noiseTopDb(band, window)));
}

function noiseTopDb({ floorDb, spreadDb }: Band, { start, end }: Span): number {
  const [first, last] = [start, end].map((time) =>
    Math.min(Math.floor(toBlock(time) / BLOCKS_PER_SECTION), floorDb.length - 1),
  ) as [number, number];
  return highest(floorDb.subarray(first, last + 1).map((db, at) => db + 2 * (spreadDb[first + at] || 0)));
}

/** With no pause in which to hear a background, the dips between words tell: those of hiss are all alike. */
function topFromDips(blockDb: Float32Array): number {
  const sorted = blockDb.toSorted();
  const quantile = (share: number): number => sorted[Math.floor(share * sorted.length)] ?? SILENCE_DB;
  const [dipDb, fifthDb] = [quantile(0.02), quantile(0.2)];
  return dipDb + Math.min(MAX_REACH_DB, REACH_PER_WAVER * (fifthDb - dipDb));
}

/** The stretches of `window` in which the party stays far below its speech around there. */
export function faintIn({ channel }: Party, window: Span): Span[] {
  const [low, high] = channel.bands;
  const nearby = channel.bands.map((band) => around(band, window));
  const peakDb = Math.min(channel.peakDb, Math.max(...nearby.map(highest)));
  const aboveNoiseDb = Math.max(...nearby.map(topFromDips)) + CLEAR_ABOVE_NOISE_DB;
  const { always, mostly } = CLEAR_BELOW_PEAK_DB;
  const clearDb = Math.max(peakDb - always, Math.min(aboveNoiseDb, peakDb - mostly));
  const end = Math.min(toBlock(window.end), low.blockDb.length);
  const stretches: Span[] = [];
  for (let block = toBlock(window.start); block < end; block++) {
    const first = block;
    while (block < end && Math.max(low.blockDb[block] as number, high.blockDb[block] as number) < clearDb) block++;
    if (block > first) stretches.push({ start: rounded(first / BLOCKS_PER_SEC), end: rounded(block / BLOCKS_PER_SEC) });
  }
  return stretches;
}
