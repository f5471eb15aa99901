import { addRinging, findExtremes } from '../kernels/series.js';
import { matchSlopes } from '../kernels/waves.js';
import { type PerBand, perBand, SILENCE_DB } from '../levels/levels.js';
import { EXACT_COPY, LEAK, PEAK, ROOM_COPY } from '../tuning.js';
import { waveformsAgree } from './agreement.js';
import type { Band, Channel, OpenChannel } from './channel.js';
import { LevelHistogram } from './histogram.js';
import { FRAMES_PER_SECTION } from './sections.js';

/** How one party's sound turns up in the other's channel: headset bleed, or echo. */
export interface Leak {
  /** How closely the two channels rise and fall together at the best lag, from 0 to 1. */
  readonly coherence: number;
  readonly lagFrames: number;
  /** Set when the likeness is more than chance: how loud the copy is in each band. */
  readonly copy?: PerBand<Copy>;
}

interface Copy {
  readonly gainDb: number;
  /** Whether it follows the source exactly, as a line echo does and a room does not. */
  readonly isExact: boolean;
}

export function findLeak(
  from: OpenChannel,
  to: OpenChannel,
  maxLagFrames: number,
  isOwnSound: (frame: number) => boolean,
): Leak {
  const [source, target] = [from.channel, to.channel];
  const probes = pickProbes(source, Math.min(source.frames - 1, target.frames - maxLagFrames - 1)).filter(isOwnSound);
  const { coherence, lagFrames } = bestLag(source, target, probes, maxLagFrames);
  const likeness = { coherence, lagFrames };
  if (coherence < LEAK.minCoherence || coherence * Math.sqrt(probes.length) < LEAK.minSignificance) return likeness;

  const maxGainDb = coherence >= LEAK.certainCoherence && lagFrames > 1 ? undefined : LEAK.maxGainDb;
  const copy = perBand((band) => {
    const gains = gainsAt(source.bands[band], target.bands[band], probes, lagFrames);
    const { centreDb, share } = gains.cluster(LEAK.gainRadiusDb, maxGainDb);
    return { gainDb: centreDb, isExact: gains.cluster(1, maxGainDb).share > LEAK.exactShare * share };
  });
  const isCopied = (band: 0 | 1, frame: number): boolean => {
    const db = gainAt(source.bands[band], target.bands[band], frame, lagFrames);
    return db !== undefined && Math.abs(db - copy[band].gainDb) <= LEAK.gainRadiusDb;
  };
  const copied = probes.filter((frame) => isCopied(0, frame) || isCopied(1, frame));
  return waveformsAgree(from.waveform, to.waveform, copied, lagFrames) ? { coherence, lagFrames, copy } : likeness;
}

/** Frames in which the source speaks, spread over the whole call. */
function pickProbes({ bands: [low, high], peakDb }: Channel, end: number): number[] {
  const step = 1 + 2 * Math.floor(end / (20 * LEAK.maxProbes));
  const loud: number[] = [];
  for (let frame = 1; frame < end; frame += step) {
    if (standsOut(low, frame, peakDb) || standsOut(high, frame, peakDb)) loud.push(frame);
  }
  const every = Math.ceil(loud.length / LEAK.maxProbes);
  return loud.filter((_, index) => index % every === 0);
}

function standsOut({ frameDb, floorDb }: Band, frame: number, peakDb: number): boolean {
  const db = frameDb[frame] as number;
  return (
    db > peakDb - LEAK.probeBelowPeakDb &&
    db > (floorDb[Math.floor(frame / FRAMES_PER_SECTION)] as number) + PEAK.aboveNoiseDb
  );
}

/** Correlates changes of level, not levels: two voices are often loud together, but seldom rise together. */
function bestLag(
  source: Channel,
  target: Channel,
  probes: readonly number[],
  maxLagFrames: number,
): Omit<Leak, 'copy'> {
  const pairs = perBand((band) => [source.bands[band].frameDb, target.bands[band].frameDb] as const);
  const coherences = matchSlopes(pairs, probes, maxLagFrames, LEAK.maxSlopeDb);
  let best = { coherence: 0, lagFrames: 0 };
  coherences.forEach((coherence, lagFrames) => {
    if (coherence > best.coherence) best = { coherence, lagFrames };
  });
  return best;
}

function gainsAt(source: Band, target: Band, probes: readonly number[], lagFrames: number): LevelHistogram {
  const gains = new LevelHistogram();
  for (const frame of probes) {
    const db = gainAt(source, target, frame, lagFrames);
    if (db !== undefined) gains.add(db);
  }
  return gains;
}

function gainAt(source: Band, target: Band, frame: number, lagFrames: number): number | undefined {
  const db = source.frameDb[frame] as number;
  return db > source.peakDb - LEAK.gainBelowPeakDb ? (target.frameDb[frame + lagFrames] as number) - db : undefined;
}

/** For each frame of the target, the highest level that the copy explains. */
export function leakCeiling(source: Band, frames: number, lagFrames: number, { gainDb, isExact }: Copy): Float32Array {
  const { marginDb, decayDbPerFrame } = isExact ? EXACT_COPY : ROOM_COPY;
  const { frameDb, peakDb } = source;
  // A clip may open with the echo of anything that was said before it.
  const delayed = new Float32Array(frames + 2).fill(SILENCE_DB).fill(peakDb, 0, lagFrames + 1);
  if (lagFrames <= frames) delayed.set(frameDb.subarray(0, frames + 1 - lagFrames), lagFrames + 1);
  // The true lag falls between frames, so the neighbours count too.
  const nearDb = findExtremes(delayed, 'highest', { count: frames, width: 3, step: 1, lead: 0 });
  return addRinging(nearDb, decayDbPerFrame, gainDb + marginDb);
}
