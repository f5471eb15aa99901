import { type PerBand, perBand } from '../levels/levels.js';
import { REACH, ROOM, STEADY_NOISE, UNEVEN_NOISE } from '../tuning.js';
import { pickLouder } from './blocks.js';
import { BLOCKS_PER_SECTION, measureWaver, pickLevel, settleHoles, toSections } from './sections.js';

/** One band's steady background in each 200 ms section of a call. */
export interface Noise {
  readonly floorDb: Float32Array;
  /** How much the background wavers; NaN where no pause is long enough to tell. */
  readonly spreadDb: Float32Array;
}

/** What tells one kind of background from speech. */
interface Kind {
  /** How many sections of it must be heard alone. */
  readonly sections: number;
  /** Where it is heard alone from the section `at`, the level that it never falls below. */
  lowestDb(at: number): number | undefined;
  /** Takes the sections from `first` up to `end` to hold what was heard at `at`. */
  cover(at: number, first: number, end: number): void;
}

/**
 * A sound that is heard alone is a background if it also lies under the speech around it. So it is followed to both
 * sides until something quieter shows that it has gone, and a brief one is dropped.
 */
function trackBackground(dipDb: Float32Array, { sections, lowestDb, cover }: Kind): void {
  for (let at = 0; at < dipDb.length; at++) {
    const goneDb = lowestDb(at);
    if (goneDb === undefined) continue;
    let [first, end] = [at, at + sections];
    while (first > 0 && at - first < REACH.sections && (dipDb[first - 1] as number) > goneDb) first--;
    while (end < dipDb.length && end - at < sections + REACH.sections && (dipDb[end] as number) > goneDb) end++;
    if (end - first >= REACH.minSections) cover(at, first, end);
  }
}

interface Summary extends ReturnType<typeof measureWaver> {
  /** The lowest level that lasts 100 ms. */
  readonly dipDb: Float32Array;
  readonly topDb: number;
}

function summarise(band: Float32Array): Summary {
  const blocks = settleHoles(band);
  const count = Math.floor(blocks.length / BLOCKS_PER_SECTION) + 1;
  const lasting = pickLouder(blocks, blocks.subarray(1));
  const { meanDb, spreadDb } = measureWaver(blocks, count, STEADY_NOISE.sections);
  return {
    meanDb,
    spreadDb,
    dipDb: toSections(lasting, count, 'lowest'),
    topDb: pickLevel(lasting, 0, lasting.length, Math.max) ?? -Infinity,
  };
}

/** The floor is the deepest dip nearby. That alone would take new, louder noise for speech, so it rises to any steady background. */
export function trackFloors(bands: PerBand<Float32Array>): PerBand<Noise> {
  const { sections, maxSpreadDb, maxDipDb, minHeadroomDb } = STEADY_NOISE;
  const all = perBand((band) => summarise(bands[band]));
  const [low, high] = all;
  const loudest = high.topDb > low.topDb ? high : low;
  const isSteady = (at: number): boolean =>
    Math.max(low.spreadDb[at] as number, high.spreadDb[at] as number) <= maxSpreadDb;
  const hasHeadroom = ({ meanDb, topDb }: Summary, at: number): boolean =>
    (meanDb[at] as number) <= topDb - minHeadroomDb;

  return perBand((index) => {
    const band = all[index];
    const { dipDb, meanDb, spreadDb } = band;
    const noise = { floorDb: dipDb.slice().fill(Infinity), spreadDb: dipDb.slice().fill(NaN) };
    trackBackground(dipDb, {
      sections,
      // Noise can drown the weaker band altogether.
      lowestDb: (at) =>
        isSteady(at) && (hasHeadroom(band, at) || hasHeadroom(loudest, at))
          ? (meanDb[at] as number) - maxDipDb
          : undefined,
      cover(at, first, end) {
        for (let section = first; section < end; section++) {
          // Of two readings of one noise the lower is the truer; a much louder one is another noise.
          const riseDb = (meanDb[at] as number) - (noise.floorDb[section] as number);
          if (!(riseDb === -Infinity || riseDb > maxDipDb || (riseDb < 0 && riseDb > -maxDipDb))) continue;
          noise.floorDb[section] = meanDb[at] as number;
          noise.spreadDb[section] = spreadDb[at] as number;
        }
      },
    });
    fillFromDips(noise, band);
    return widen(noise);
  });
}

function fillFromDips({ floorDb }: Noise, { dipDb, topDb }: Summary): void {
  const deepestDb = pickLevel(dipDb, 0, dipDb.length, Math.min);
  for (let at = 0; at < floorDb.length; at++) {
    let levelDb = floorDb[at] as number;
    if (levelDb === Infinity) {
      levelDb = pickLevel(dipDb, Math.max(0, at - REACH.sections), at + REACH.sections + 1, Math.min);
      if (levelDb > topDb - 2 * STEADY_NOISE.minHeadroomDb) levelDb = deepestDb;
    }
    floorDb[at] = Math.max(STEADY_NOISE.gatedDb, levelDb);
  }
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
  const [topDb, dipDb] = [toSections(louderDb, count, 'highest'), toSections(louderDb, count, 'lowest')];
  // Sound that stands on a floor this steady is not part of the background.
  const isOnHiss = (at: number): boolean =>
    Math.max(floors[0].spreadDb[at] as number, floors[1].spreadDb[at] as number) <= ROOM.spreadDb;
  const tops = perBand((band) => toSections(bands[band], count, 'highest'));
  const ceilings = perBand(() => new Float32Array(count).fill(-Infinity));
  trackBackground(dipDb, {
    sections,
    lowestDb(at) {
      if (at + sections >= count || isOnHiss(at + (sections >> 1))) return undefined;
      const highDb = pickLevel(topDb, at, at + sections, Math.max);
      const lowDb = pickLevel(dipDb, at, at + sections, Math.min);
      return highDb <= peakDb - belowPeakDb && highDb - lowDb <= maxSwingDb ? lowDb - maxDipDb : undefined;
    },
    cover(at, first, end) {
      for (const [band, ceiling] of ceilings.entries()) {
        const db = pickLevel(tops[band] as Float32Array, at, at + sections, Math.max);
        for (let section = first; section < end; section++) ceiling[section] = Math.max(ceiling[section] as number, db);
      }
    },
  });
  return ceilings;
}
