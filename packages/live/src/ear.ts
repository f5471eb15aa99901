import { IN_FLIGHT_SEC, QUICKEST_REPLY_SEC } from '@hotato/core';
import { LINE_FRAMES_PER_SEC, levelDb } from './samples.js';

const FLOOR_FRAMES = 4 * LINE_FRAMES_PER_SEC;
/** A shorter gap in the audio is a late packet, and says nothing of the background. */
const GAP_FRAMES = 5;
const ABOVE_FLOOR_DB = 10;
const BELOW_PEAK_DB = 26;
const ALWAYS_SILENCE_DB = -55;
export const ALWAYS_SOUND_DB = -34;
/** Less is a click. */
const MIN_SOUND_FRAMES = 3;

/** The detector and the ear can place an edge this far apart. */
export const EAR_SLACK_SEC = 0.2;

/** A stretch of the agent's speech with no stop in it. Its end moves while the agent goes on. */
export interface HeardTurn {
  readonly start: number;
  end: number;
}

/** Follows the agent's speech as it is played, only so that the caller knows when to speak. It measures nothing. */
export class Ear {
  readonly turns: HeardTurn[] = [];
  /** The level of the agent's loudest speech. */
  peakDb = -Infinity;
  readonly #minStopSec: number;
  readonly #clearedAt: readonly number[];
  readonly #lastLevels: number[] = [];
  readonly #levels: number[] = [];
  #loudFrames = 0;
  #nowSec = 0;

  /** `clearedAt` grows as the agent clears its audio. */
  constructor(minStopSec: number, clearedAt: readonly number[]) {
    this.#clearedAt = clearedAt;
    this.#minStopSec = minStopSec;
  }

  /** Whether the last frame held speech. */
  get isSounding(): boolean {
    return this.#loudFrames >= MIN_SOUND_FRAMES;
  }

  /** The turn that the agent is in, or only taking a breath in. */
  get turn(): HeardTurn | undefined {
    const last = this.turns.at(-1);
    if (!last) return undefined;
    const wasCleared = (this.#clearedAt.at(-1) ?? 0) > Math.max(last.start, last.end - IN_FLIGHT_SEC);
    return this.#nowSec - last.end < (wasCleared ? QUICKEST_REPLY_SEC : this.#minStopSec) ? last : undefined;
  }

  hear(frame: Float32Array, endSec: number): void {
    const db = levelDb(frame);
    const aboveFloor = this.#floorWith(db) + ABOVE_FLOOR_DB;
    const threshold = Math.min(ALWAYS_SOUND_DB, Math.max(ALWAYS_SILENCE_DB, aboveFloor, this.peakDb - BELOW_PEAK_DB));
    this.#loudFrames = db > threshold ? this.#loudFrames + 1 : 0;
    if (this.isSounding) {
      this.peakDb = Math.max(this.peakDb, db);
      const turn = this.turn;
      if (turn) turn.end = endSec;
      else this.turns.push({ start: endSec - MIN_SOUND_FRAMES / LINE_FRAMES_PER_SEC, end: endSec });
    }
    this.#nowSec = endSec;
  }

  /** The silence before the agent's first audio is left out, or its background sound would pass for a greeting. */
  #floorWith(db: number): number {
    const last = this.#lastLevels;
    if (last.length > 0 || db > -Infinity) last.push(db);
    if (last.length === GAP_FRAMES) {
      const silent = last.filter((level) => level === -Infinity).length;
      // The middle frame, since one at the edge of a gap is only partly filled.
      if (silent === 0 || silent === GAP_FRAMES) this.#levels.push(last[GAP_FRAMES >> 1] as number);
      if (this.#levels.length > FLOOR_FRAMES) this.#levels.shift();
      last.shift();
    }
    return Math.min(...this.#levels);
  }
}
