import { rounded } from '@hotato/base';
import { FRAMES_PER_SEC, toFrames } from '../levels/levels.js';
import type { Thresholds } from '../thresholds.js';
import { Grade, gatesOf, runsOf } from './activity.js';
import type { Band } from './channel.js';
import { FRAMES_PER_SECTION } from './noise.js';
import { type Span, spanFrom } from './spans.js';
import type { Party } from './speech.js';

/** An interrupted voice is `cut` in mid-sound, while a finished sentence has `faded`. */
export type Ending = 'cut' | 'faded';

const ENDING_FRAMES = 4;
const CUT_BELOW_PEAK_DB = 15;
/** The faintest real backchannels, after a noise gate, last about this long; a click lasts half of it. */
const MIN_SOUND_SEC = 0.04;
const SOUND_ABOVE_NOISE_DB = 8;

const toSection = (frame: number): number => Math.floor(frame / FRAMES_PER_SECTION);

function loudest(party: Party, frame: number): number {
  return Math.max(...party.channel.bands.map(({ frameDb }) => frameDb[frame] ?? -Infinity));
}

/** How far below its peak the party's last sound before `time` is. */
export function lastSoundBelowPeakDb(party: Party, time: number): number {
  // The last frame may be only partly filled.
  const last = Array.from({ length: ENDING_FRAMES - 1 }, (_, back) => loudest(party, toFrames(time) - 1 - back));
  return party.channel.peakDb - Math.max(...last);
}

export const endingAt = (party: Party, time: number): Ending =>
  lastSoundBelowPeakDb(party, time) <= CUT_BELOW_PEAK_DB ? 'cut' : 'faded';

/** Sounds inside `window` that need not be speech. With `leak`, the other party's echo counts too. */
export function soundsIn(party: Party, window: Span, weakest: 'sound' | 'leak'): Span[] {
  const first = Math.max(0, toFrames(window.start));
  const grades = party.grades.subarray(first, Math.max(first, toFrames(window.end)));
  const offset = first / FRAMES_PER_SEC;
  return runsOf(grades, Grade[weakest], Grade[weakest], MIN_SOUND_SEC)
    .map(({ start, end }) => ({ start: rounded(start + offset), end: rounded(end + offset) }))
    .filter((run) => party.channel.bands.some((band) => riseOf(band, run) >= SOUND_ABOVE_NOISE_DB));
}

function riseOf({ frameDb, floorDb }: Band, { start, end }: Span): number {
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
    active: (spanFrom(spans, time)?.start ?? Infinity) <= time,
    thresholdDb: gatesOf(band, toSection(frame), channel.peakDb, thresholds).edgeDb,
    noiseFloorDb: band.floorDb[toSection(frame)] as number,
  })) as [FrameReading, FrameReading];
  return high.dbfs - high.thresholdDb > low.dbfs - low.thresholdDb ? high : low;
}
