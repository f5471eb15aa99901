import { findExtreme, findExtremes, measureSpreads, pickLouder } from '../kernels/series.js';
import { type PerBand, perBand } from '../levels/levels.js';
import { REACH, ROOM, STEADY_NOISE, UNEVEN_NOISE } from '../tuning.js';
import { BLOCKS_PER_SECTION, findInSections, settleHoles } from './sections.js';

/** One band's steady background in each 200 ms section of a call. */
export interface Noise {
  readonly floorDb: Float32Array;
  /** How much the background wavers; NaN where no pause is long enough to tell. */
  readonly spreadDb: Float32Array;
}

interface Summary {
  /** Of the few sections that start at each one. */
  readonly meanDb: Float32Array;
  readonly spreadDb: Float32Array;
  /** The lowest level that lasts 100 ms. */
  readonly dipDb: Float32Array;
  readonly topDb: number;
}

/**
 * A sound that is heard alone, for `sections` from `at`, is a background if it also lies under the speech around it. So it is
 * followed to both sides until a level of `goneDb` shows that it has gone. A brief one reaches nowhere.
 */
function findReach(dipDb: Float32Array, at: number, sections: number, goneDb: number): { first: number; end: number } {
  let first = at;
  let end = at + sections;
  while (first > 0 && at - first < REACH.sections && (dipDb[first - 1] as number) > goneDb) first--;
  while (end < dipDb.length && end - at < sections + REACH.sections && (dipDb[end] as number) > goneDb) end++;
  return { first, end: end - first >= REACH.minSections ? end : first };
}

function summarise(band: Float32Array): Summary {
  const blocks = settleHoles(band);
  const count = Math.floor(blocks.length / BLOCKS_PER_SECTION) + 1;
  const lasting = pickLouder(blocks, blocks.subarray(1));
  const width = STEADY_NOISE.sections * BLOCKS_PER_SECTION;
  const { meanDb, spreadDb } = measureSpreads(blocks, { count, width, step: BLOCKS_PER_SECTION });
  return { meanDb, spreadDb, dipDb: findInSections(lasting, 'lowest', count), topDb: findExtreme(lasting, 'highest') };
}

/** The floor is the deepest dip nearby. That alone would take new, louder noise for speech, so it rises to any steady background. */
export function trackFloors(bands: PerBand<Float32Array>): PerBand<Noise> {
  const all = perBand((band) => summarise(bands[band]));
  const loudest = all[1].topDb > all[0].topDb ? all[1] : all[0];
  const widestDb = pickLouder(all[0].spreadDb, all[1].spreadDb);
  return perBand((band) => {
    const noise = { floorDb: widestDb.slice().fill(Infinity), spreadDb: widestDb.slice().fill(NaN) };
    coverSteadyNoise(noise, all[band], loudest, widestDb);
    fillFromDips(noise, all[band]);
    return widen(noise);
  });
}

const hasHeadroom = ({ meanDb, topDb }: Summary, at: number): boolean =>
  (meanDb[at] as number) <= topDb - STEADY_NOISE.minHeadroomDb;

function coverSteadyNoise({ floorDb, spreadDb }: Noise, band: Summary, loudest: Summary, widestDb: Float32Array): void {
  const { sections, maxSpreadDb, maxDipDb } = STEADY_NOISE;
  for (let at = 0; at < widestDb.length; at++) {
    // Noise can drown the weaker band altogether.
    if ((widestDb[at] as number) > maxSpreadDb || !(hasHeadroom(loudest, at) || hasHeadroom(band, at))) continue;
    const meanDb = band.meanDb[at] as number;
    const { first, end } = findReach(band.dipDb, at, sections, meanDb - maxDipDb);
    for (let section = first; section < end; section++) {
      // Of two readings of one noise the lower is the truer; a much louder one is another noise.
      const riseDb = meanDb - (floorDb[section] as number);
      if (!(riseDb === -Infinity || riseDb > maxDipDb || (riseDb < 0 && riseDb > -maxDipDb))) continue;
      floorDb[section] = meanDb;
      spreadDb[section] = band.spreadDb[at] as number;
    }
  }
}

function fillFromDips({ floorDb }: Noise, { dipDb, topDb }: Summary): void {
  const deepestDb = findExtreme(dipDb, 'lowest');
  const around = { count: dipDb.length, width: 2 * REACH.sections + 1, step: 1, lead: REACH.sections };
  const nearbyDb = findExtremes(dipDb, 'lowest', around);
  const highestDb = topDb - 2 * STEADY_NOISE.minHeadroomDb;
  for (let at = 0; at < floorDb.length; at++) {
    const fallbackDb = (nearbyDb[at] as number) > highestDb ? deepestDb : (nearbyDb[at] as number);
    floorDb[at] = Math.max(STEADY_NOISE.gatedDb, floorDb[at] === Infinity ? fallbackDb : (floorDb[at] as number));
  }
}

/** The section in which a noise starts or ends belongs to that noise. */
function widen({ floorDb, spreadDb }: Noise): Noise {
  const widened = {
    floorDb: findExtremes(floorDb, 'highest', { count: floorDb.length, width: 3, step: 1, lead: 1 }),
    spreadDb: spreadDb.slice(),
  };
  for (let at = 0; at < floorDb.length; at++) {
    const db = widened.floorDb[at];
    if (db !== floorDb[at])
      widened.spreadDb[at] = spreadDb[at > 0 && db === floorDb[at - 1] ? at - 1 : at + 1] as number;
  }
  return widened;
}

/**
 * How high babble or music reaches in each band and section; -Infinity where there is none. Such a sound has the bumps
 * of speech, but stays far below the channel's peak and never falls quiet.
 */
export function trackCeilings(
  bands: PerBand<Float32Array>,
  louderDb: Float32Array,
  floors: PerBand<Noise>,
  peakDb: number,
): PerBand<Float32Array> {
  const { sections, belowPeakDb, maxSwingDb, maxDipDb } = UNEVEN_NOISE;
  const count = floors[0].floorDb.length;
  const dipDb = findInSections(louderDb, 'lowest', count);
  const highDb = findInSections(louderDb, 'highest', count, sections);
  const lowDb = findInSections(louderDb, 'lowest', count, sections);
  const tops = perBand((band) => findInSections(bands[band], 'highest', count, sections));
  const ceilings = perBand(() => new Float32Array(count).fill(-Infinity));
  for (let at = 0; at + sections < count; at++) {
    const topDb = highDb[at] as number;
    const bottomDb = lowDb[at] as number;
    if (topDb > peakDb - belowPeakDb || topDb - bottomDb > maxSwingDb || isOnHiss(floors, at + (sections >> 1)))
      continue;
    const { first, end } = findReach(dipDb, at, sections, bottomDb - maxDipDb);
    raiseTo(ceilings[0], first, end, tops[0][at] as number);
    raiseTo(ceilings[1], first, end, tops[1][at] as number);
  }
  return ceilings;
}

/** Sound that stands on a floor this steady is not part of the background. */
const isOnHiss = (floors: PerBand<Noise>, at: number): boolean =>
  (floors[0].spreadDb[at] as number) <= ROOM.spreadDb && (floors[1].spreadDb[at] as number) <= ROOM.spreadDb;

function raiseTo(levels: Float32Array, first: number, end: number, db: number): void {
  for (let at = first; at < end; at++) if (db > (levels[at] as number)) levels[at] = db;
}
