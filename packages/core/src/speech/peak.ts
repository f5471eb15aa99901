import { type PerBand, perBand, SILENCE_DB } from '../levels/levels.js';
import { DEFAULT_THRESHOLDS } from '../thresholds.js';
import { NOTICE, PEAK } from '../tuning.js';
import type { Noise } from './background.js';
import { BLOCKS_PER_SEC, blocksIn, findRuns, measureSwingDb, toBlock } from './blocks.js';
import { LevelHistogram } from './histogram.js';
import { BLOCKS_PER_SECTION } from './sections.js';
import { bridge, lengthOf, type Span } from './spans.js';
import type { Role } from './speech.js';

/** The level of each band's loud speech. A loud opening notice is left out, or it would make the rest seem faint. */
export function findPeaks(
  bands: PerBand<Float32Array>,
  louderDb: Float32Array,
  floors: PerBand<Noise>,
  role: Role,
): PerBand<number> {
  const peaksFrom = (first: number): PerBand<number> =>
    perBand((band) => measurePeak(bands[band], floors[band], first));
  const peaks = peaksFrom(0);
  const peakDb = Math.max(...peaks);
  // What is softer on the caller's channel is more likely the agent's echo.
  const voice = role === 'agent' && findSofterVoice(louderDb, peakDb);
  if (!voice) return peaks;
  const softer = peaksFrom(toBlock(voice.start));
  return Math.max(...softer) >= peakDb - NOTICE.maxDropDb ? softer : peaks;
}

function measurePeak(blocks: Float32Array, { floorDb }: Noise, first: number): number {
  const audible = new LevelHistogram();
  for (let block = first; block < blocks.length; block++) {
    const db = blocks[block] as number;
    if (db > (floorDb[Math.floor(block / BLOCKS_PER_SECTION)] as number) + PEAK.aboveNoiseDb) audible.add(db);
  }
  return audible.count > 0 ? audible.quantile(PEAK.share) : SILENCE_DB;
}

/** The first turn after a loud opening, if the channel never gets loud again and what follows is like speech. */
function findSofterVoice(louderDb: Float32Array, peakDb: number): Span | undefined {
  const isLoud = (db: number): boolean => db >= peakDb - NOTICE.belowPeakDb;
  const lastSec = louderDb.findLastIndex(isLoud) / BLOCKS_PER_SEC;
  if (lastSec - louderDb.findIndex(isLoud) / BLOCKS_PER_SEC > NOTICE.maxSec) return undefined;
  // A background never stops, and so is part of the opening turn.
  const sounds = findRuns(louderDb, (db) => db >= peakDb - NOTICE.maxDropDb - NOTICE.minSwingDb);
  const later = bridge(sounds, DEFAULT_THRESHOLDS.minStopSec).filter(({ start }) => start > lastSec);
  const long = later.filter((turn) => lengthOf(turn) >= NOTICE.minVoiceSec);
  const spoken = long.filter((turn) => measureSwingDb(blocksIn(louderDb, turn)) >= NOTICE.minSwingDb);
  return 2 * spoken.length > long.length ? later[0] : undefined;
}
