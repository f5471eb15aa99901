import { FRAMES_PER_SEC, type PerBand, perBand, toFrames } from '../levels/levels.js';
import type { Thresholds } from '../thresholds.js';
import { GATES, HISS, ROOM } from '../tuning.js';
import type { Band, Channel } from './channel.js';
import { FRAMES_PER_SECTION } from './sections.js';
import type { Span } from './spans.js';

/** What a frame holds. Each grade implies those below it. */
export const FrameGrade = {
  quiet: 0,
  /** Above the noise, but no more than the other party's leak explains. */
  leak: 1,
  /** The party's own sound, however faint. */
  sound: 2,
  /** Loud enough to be the edge of a word. */
  edge: 3,
  /** Loud enough to be the middle of one. */
  speech: 4,
} as const;

interface Gates {
  readonly soundDb: number;
  readonly edgeDb: number;
  readonly speechDb: number;
}

const NO_LEAK = new Float32Array();

const between = (from: number, to: number, share: number): number => from + share * (to - from);
const clamp = (share: number): number => Math.max(0, Math.min(1, share));

/** Thresholds sit between the channel's own noise and its own peak, so that gain changes nothing. */
export function placeGates(band: Band, section: number, peakDb: number, thresholds: Thresholds): Gates {
  const floorDb = band.floorDb[section] as number;
  const spreadDb = band.spreadDb[section] as number;
  const ceilingDb = band.ceilingDb[section] as number;
  const quietestDb = peakDb - thresholds.speechBelowPeakDb;
  const soundDb =
    floorDb + Math.max(GATES.soundShare * thresholds.speechAboveNoiseDb, GATES.soundSpreads * (spreadDb || 0));
  const rangeDb = Math.min(band.peakDb - floorDb, GATES.maxRangeDb);
  const unrest = Number.isNaN(spreadDb)
    ? GATES.unknownUnrest
    : clamp((spreadDb - HISS.spreadDb) / (ROOM.spreadDb - HISS.spreadDb));
  const riseDb = Math.max(
    thresholds.speechAboveNoiseDb + unrest * ROOM.extraDb,
    between(HISS.speechShare, ROOM.speechShare, unrest) * rangeDb,
  );
  return {
    soundDb,
    edgeDb: Math.max(
      soundDb,
      floorDb + between(HISS.edgeShare, ROOM.edgeShare, unrest) * rangeDb,
      quietestDb - GATES.edgeBelowSpeechDb,
      ceilingDb - GATES.aroundCeilingDb,
    ),
    speechDb: Math.max(floorDb + riseDb, quietestDb, ceilingDb + GATES.aroundCeilingDb),
  };
}

/** Grades each frame by the band in which it stands out most. */
export function gradeFrames(
  channel: Channel,
  thresholds: Thresholds,
  leakCeilings?: PerBand<Float32Array>,
): Uint8Array {
  const grades = new Uint8Array(channel.frames);
  perBand((band) =>
    gradeBand(grades, channel.bands[band], channel.peakDb, thresholds, leakCeilings?.[band] ?? NO_LEAK),
  );
  return grades;
}

function gradeBand(grades: Uint8Array, band: Band, peakDb: number, thresholds: Thresholds, leakDb: Float32Array): void {
  for (let section = 0; section * FRAMES_PER_SECTION < grades.length; section++)
    raiseGrades(
      grades,
      section * FRAMES_PER_SECTION,
      band.frameDb,
      leakDb,
      placeGates(band, section, peakDb, thresholds),
    );
}

function raiseGrades(
  grades: Uint8Array,
  first: number,
  frameDb: Float32Array,
  leakDb: Float32Array,
  { soundDb, edgeDb, speechDb }: Gates,
): void {
  const end = Math.min(grades.length, first + FRAMES_PER_SECTION);
  for (let frame = first; frame < end; frame++) {
    const db = frameDb[frame] as number;
    if (db < soundDb) continue;
    const aboveLeakDb = leakDb.length > 0 ? db - (leakDb[frame] as number) : GATES.speechAboveLeakDb;
    let grade: number = FrameGrade.speech;
    if (aboveLeakDb <= 0) grade = FrameGrade.leak;
    else if (db < edgeDb) grade = FrameGrade.sound;
    else if (db < speechDb || aboveLeakDb < GATES.speechAboveLeakDb) grade = FrameGrade.edge;
    if (grade > (grades[frame] as number)) grades[frame] = grade;
  }
}

/** Runs of frames at `grade` or above that are too long to be clicks, and of which a few reach `peakGrade`. */
export function findGradedRuns(grades: Uint8Array, grade: number, peakGrade: number, minSec: number): Span[] {
  const minFrames = toFrames(minSec);
  const runs: Span[] = [];
  for (let frame = 0; frame < grades.length; frame++) {
    const start = frame;
    let loudFrames = 0;
    for (; frame < grades.length && (grades[frame] as number) >= grade; frame++) {
      if ((grades[frame] as number) >= peakGrade) loudFrames += 1;
    }
    if (frame - start >= minFrames && loudFrames >= GATES.minLoudFrames)
      runs.push({ start: start / FRAMES_PER_SEC, end: frame / FRAMES_PER_SEC });
  }
  return runs;
}
