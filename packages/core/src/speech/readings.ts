import { rounded } from '@hotato/base';
import { FRAMES_PER_SEC, toFrames } from '../levels/levels.js';
import type { Thresholds } from '../thresholds.js';
import { EDGES } from '../tuning.js';
import { FrameGrade, findGradedRuns, placeGates } from './activity.js';
import { type Band, levelAt } from './channel.js';
import { FRAMES_PER_SECTION } from './sections.js';
import { findStartFrom, type Span } from './spans.js';
import type { Party } from './speech.js';

/** An interrupted voice is `cut` in mid-sound, while a finished sentence has `faded`. */
export type Ending = 'cut' | 'faded';

const toSection = (frame: number): number => Math.floor(frame / FRAMES_PER_SECTION);

export function endingAt({ channel }: Party, time: number): Ending {
  // The last frame may be only partly filled.
  const lastDb = Math.max(...[1, 2, 3].map((back) => levelAt(channel, toFrames(time) - back)));
  return channel.peakDb - lastDb <= EDGES.cutBelowPeakDb ? 'cut' : 'faded';
}

/** Sounds inside `window` that need not be speech. With `leak`, the other party's echo counts too. */
export function soundsIn(party: Party, window: Span, weakest: 'sound' | 'leak'): Span[] {
  const first = Math.max(0, toFrames(window.start));
  const grades = party.grades.subarray(first, Math.max(first, toFrames(window.end)));
  const offset = first / FRAMES_PER_SEC;
  return findGradedRuns(grades, FrameGrade[weakest], FrameGrade[weakest], EDGES.minSoundSec)
    .map(({ start, end }) => ({ start: rounded(start + offset), end: rounded(end + offset) }))
    .filter((run) => party.channel.bands.some((band) => measureRiseDb(band, run) >= EDGES.soundAboveNoiseDb));
}

function measureRiseDb({ frameDb, floorDb }: Band, { start, end }: Span): number {
  const peakDb = frameDb.subarray(toFrames(start), toFrames(end)).reduce((one, other) => Math.max(one, other));
  return peakDb - (floorDb[toSection(toFrames(start))] as number);
}

export interface FrameReading {
  readonly dbfs: number;
  readonly active: boolean;
  readonly thresholdDb: number;
  readonly noiseFloorDb: number;
}

/** One frame as the detector saw it, in the band that stood out most. Undefined past the end of the track. */
export function readFrame(party: Party, frame: number, thresholds: Thresholds): FrameReading | undefined {
  const { channel, spans } = party;
  if (frame >= channel.frames) return undefined;
  const time = frame / FRAMES_PER_SEC;
  const [low, high] = channel.bands.map((band) => ({
    dbfs: band.frameDb[frame] as number,
    active: findStartFrom(spans, time) <= time,
    thresholdDb: placeGates(band, toSection(frame), channel.peakDb, thresholds).edgeDb,
    noiseFloorDb: band.floorDb[toSection(frame)] as number,
  })) as [FrameReading, FrameReading];
  return high.dbfs - high.thresholdDb > low.dbfs - low.thresholdDb ? high : low;
}
