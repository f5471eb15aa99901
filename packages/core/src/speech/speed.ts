import { FRAMES_PER_SEC, perBand, toFrames } from '../levels/levels.js';
import type { Waveform } from '../levels/waveform.js';
import type { Thresholds } from '../thresholds.js';
import { PACE, WRONG_CALL_SPEED, WRONG_TURN_SPEED } from '../tuning.js';
import { blocksIn, levelAtShare } from './blocks.js';
import { type Channel, levelAt } from './channel.js';
import { separationDb } from './clarity.js';
import { pickPlaces, readPitchHz } from './probe.js';
import { bridge, pickEvenly, type Span } from './spans.js';
import type { Speech } from './speech.js';

/** A turn whose voice is too slow and deep, or too fast and high, for a person's. */
export interface WrongSpeed extends Span {
  readonly isFast: boolean;
}

interface Voice {
  readonly pitchHz: number;
  readonly pace: number;
}

interface Reading extends Span, Voice {
  readonly loudSec: number;
}

const [QUICK_FRAMES, SLOW_FRAMES] = [3, 14];

/**
 * The agent's turns that are played at the wrong sample rate, which moves the pitch and the pace together. People vary
 * in each, but less in both at once.
 */
export function findWrongSpeeds(speech: Speech, waveform: Waveform, { minStopSec }: Thresholds): WrongSpeed[] {
  const { channel, spans } = speech.agent;
  const turns = speech.agentVoice === 'heard' ? bridge(spans, minStopSec) : [];
  const paced = pickEvenly(turns, PACE.maxTurns).flatMap((turn) => measurePace(channel, turn) ?? []);
  const judgeBy = (probes: number): WrongSpeed[] =>
    judgeReadings(
      paced.flatMap((turn) => {
        const pitches = pickPlaces(channel, turn, probes).flatMap((time) => readPitchHz(waveform, time) ?? []);
        return 3 * pitches.length < probes ? [] : { ...turn, pitchHz: levelAtShare(Float32Array.from(pitches), 0.5) };
      }),
    );
  return judgeBy(PACE.firstProbes).length > 0 ? judgeBy(PACE.probes) : [];
}

function judgeReadings(readings: readonly Reading[]): WrongSpeed[] {
  const totalSec = readings.reduce((sum, { loudSec }) => sum + loudSec, 0);
  const average = (key: keyof Voice): number =>
    readings.reduce((mean, each) => mean * each[key] ** (each.loudSec / totalSec), 1);
  const whole = { pitchHz: average('pitchHz'), pace: average('pace') };
  const ofCall = readings.length > 1 || totalSec >= PACE.minCallSec ? findFault(whole, WRONG_CALL_SPEED) : undefined;
  const suspects = readings.filter((turn) => findFault(turn, WRONG_CALL_SPEED) === ofCall);
  return readings.flatMap((turn) => {
    const isPartOfIt = ofCall && (suspects.length === 0 || suspects.includes(turn));
    const fault = isPartOfIt ? ofCall : findFault(turn, WRONG_TURN_SPEED);
    return fault ? { start: turn.start, end: turn.end, isFast: fault === 'fast' } : [];
  });
}

function findFault({ pitchHz, pace }: Voice, limits: typeof WRONG_CALL_SPEED): 'fast' | 'slow' | undefined {
  if (pitchHz > limits.highestHz || (pace > limits.fastPace && pitchHz > limits.fastHz)) return 'fast';
  return pitchHz < limits.lowestHz || (pace < limits.slowPace && pitchHz < limits.slowHz) ? 'slow' : undefined;
}

function measurePace(channel: Channel, turn: Span): Omit<Reading, 'pitchHz'> | undefined {
  if (separationDb({ channel }, turn) < PACE.minSeparationDb) return undefined;
  const peakDb = levelAtShare(blocksIn(channel.louderDb, turn), 0.95);
  const { loudSec, changeDb: quickDb } = measureChange(channel, turn, peakDb, QUICK_FRAMES);
  if (loudSec < PACE.minLoudSec) return undefined;
  const slowDb = measureChange(channel, turn, peakDb, SLOW_FRAMES).changeDb;
  return { ...turn, loudSec, pace: (quickDb / PACE.usualQuickDb) * (slowDb / PACE.usualSlowDb) ** PACE.slowPower };
}

/** How long the turn is loud, and by how much its bands then change in `lag` frames. */
function measureChange(
  channel: Channel,
  turn: Span,
  peakDb: number,
  lag: number,
): { loudSec: number; changeDb: number } {
  const [loudDb, lowestDb] = [peakDb - PACE.loudBelowPeakDb, peakDb - PACE.depthDb];
  const [low, high] = perBand((band) => channel.bands[band].frameDb);
  let frames = 0;
  let sumDb = 0;
  for (let frame = toFrames(turn.start), end = toFrames(turn.end) - lag - 1; frame < end; frame++) {
    if (levelAt(channel, frame) <= loudDb && levelAt(channel, frame + lag) <= loudDb) continue;
    frames += 1;
    sumDb += Math.abs(smoothDb(low, frame + lag, lowestDb) - smoothDb(low, frame, lowestDb));
    sumDb += Math.abs(smoothDb(high, frame + lag, lowestDb) - smoothDb(high, frame, lowestDb));
  }
  return { loudSec: frames / FRAMES_PER_SEC, changeDb: sumDb / (2 * frames) };
}

const smoothDb = (frameDb: Float32Array, frame: number, lowestDb: number): number =>
  Math.max(((frameDb[frame] as number) + (frameDb[frame + 1] as number)) / 2, lowestDb);
