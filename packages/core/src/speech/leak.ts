import { SILENCE_DB } from '../levels/levels.js';
import { EXACT_COPY, LEAK, PEAK, ROOM_COPY } from '../tuning.js';
import { waveformsAgree } from './agreement.js';
import type { Band, Channel, Heard } from './channel.js';
import { LevelHistogram } from './histogram.js';
import { FRAMES_PER_SECTION } from './sections.js';

/** How one party's sound turns up in the other's channel: headset bleed, or echo. */
export interface Leak {
  /** How closely the two channels rise and fall together at the best lag, from 0 to 1. */
  readonly coherence: number;
  readonly lagFrames: number;
  /** Set when the likeness is more than chance: how loud the copy is in each band. */
  readonly copy?: readonly [Copy, Copy];
}

interface Copy {
  readonly gainDb: number;
  /** Whether it follows the source exactly, as a line echo does and a room does not. */
  readonly isExact: boolean;
}

export function findLeak(from: Heard, to: Heard, maxLagFrames: number, isOwnSound: (frame: number) => boolean): Leak {
  const [source, target] = [from.channel, to.channel];
  const probes = pickProbes(source, Math.min(source.frames - 1, target.frames - maxLagFrames - 1)).filter(isOwnSound);
  const { coherence, lagFrames } = bestLag(source, target, probes, maxLagFrames);
  const likeness = { coherence, lagFrames };
  if (coherence < LEAK.minCoherence || coherence * Math.sqrt(probes.length) < LEAK.minSignificance) return likeness;

  const maxGainDb = coherence >= LEAK.certainCoherence && lagFrames > 1 ? undefined : LEAK.maxGainDb;
  const [low, high] = [0, 1].map((band) => {
    const gains = gainsAt(source.bands[band] as Band, target.bands[band] as Band, probes, lagFrames);
    const { centreDb, share } = gains.cluster(LEAK.gainRadiusDb, maxGainDb);
    return { gainDb: centreDb, isExact: gains.cluster(1, maxGainDb).share > LEAK.exactShare * share };
  }) as [Copy, Copy];
  const copied = probes.filter((frame) =>
    [low, high].some(({ gainDb }, band) => {
      const db = gainAt(source.bands[band] as Band, target.bands[band] as Band, frame, lagFrames);
      return db !== undefined && Math.abs(db - gainDb) <= LEAK.gainRadiusDb;
    }),
  );
  return waveformsAgree(from.waveform, to.waveform, copied, lagFrames) ? { ...likeness, copy: [low, high] } : likeness;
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

function slopesOf(frameDb: Float32Array): Float32Array {
  const slopes = new Float32Array(frameDb.length);
  for (let frame = 1; frame + 1 < frameDb.length; frame++) {
    const slope = (frameDb[frame + 1] as number) - (frameDb[frame - 1] as number);
    slopes[frame] = Math.max(-LEAK.maxSlopeDb, Math.min(LEAK.maxSlopeDb, slope));
  }
  return slopes;
}

interface Sums {
  /** One entry for each lag. */
  readonly products: Float64Array;
  readonly targetPower: Float64Array;
}

/** Correlates changes of level, not levels: two voices are often loud together, but seldom rise together. */
function bestLag(
  source: Channel,
  target: Channel,
  probes: readonly number[],
  maxLagFrames: number,
): Omit<Leak, 'copy'> {
  const sums = { products: new Float64Array(maxLagFrames + 1), targetPower: new Float64Array(maxLagFrames + 1) };
  const frames = Int32Array.from(probes);
  let sourcePower = 0;
  for (const [band, { frameDb }] of source.bands.entries()) {
    const [sourceSlopes, targetSlopes] = [slopesOf(frameDb), slopesOf((target.bands[band] as Band).frameDb)];
    for (const frame of probes) {
      const slope = sourceSlopes[frame] as number;
      sourcePower += slope * slope;
    }
    for (let lag = 0; lag <= maxLagFrames; lag++) addLag(sums, lag, sourceSlopes, targetSlopes, frames);
  }
  let best = { coherence: 0, lagFrames: 0 };
  for (const [lagFrames, product] of sums.products.entries()) {
    const coherence = product / Math.sqrt(sourcePower * (sums.targetPower[lagFrames] as number));
    if (coherence > best.coherence) best = { coherence, lagFrames };
  }
  return best;
}

function addLag(sums: Sums, lag: number, source: Float32Array, target: Float32Array, frames: Int32Array): void {
  let product = sums.products[lag] as number;
  let power = sums.targetPower[lag] as number;
  for (let at = 0; at < frames.length; at++) {
    const frame = frames[at] as number;
    const later = target[frame + lag] as number;
    product += (source[frame] as number) * later;
    power += later * later;
  }
  sums.products[lag] = product;
  sums.targetPower[lag] = power;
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
  const ceiling = new Float32Array(frames);
  // A clip may open with the echo of anything that was said before it.
  const at = (frame: number): number =>
    frame < 0 ? peakDb : frame < frameDb.length ? (frameDb[frame] as number) : SILENCE_DB;
  for (let frame = 0, tail = SILENCE_DB; frame < frames; frame++) {
    // The true lag falls between frames, so the neighbours count too.
    const from = frame - lagFrames;
    tail = Math.max(tail - decayDbPerFrame, at(from - 1), at(from), at(from + 1));
    ceiling[frame] = tail + gainDb + marginDb;
  }
  return ceiling;
}
