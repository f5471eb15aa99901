import { setImmediate, setTimeout } from 'node:timers/promises';
import { rounded } from '@hotato/base';
import { CONNECTED_SEC, HARMLESS_LATENESS_SEC, type Stall } from '@hotato/core';
import { LINE_FRAMES_PER_SEC } from './samples.js';

/** Seconds into the recording. It stands at `CONNECTED_SEC` until it is started. */
export interface Clock {
  readonly now: number;
  start(): void;
  reach(deadlineSec: number): void | Promise<void>;
  readonly map: ClockMap;
}

/** How the time of day maps to a call's clock. It is plain data, so that it can come from another thread. */
export interface ClockMap {
  readonly isStepped: boolean;
  /** In order. A real clock has one, where it started, and a stepped clock one for each frame. */
  readonly ticks: readonly Tick[];
}

interface Tick {
  /** Milliseconds since 1970. */
  readonly wallMs: number;
  readonly sec: number;
}

/** Seconds into the recording, from milliseconds since 1970. A stepped clock stands still between its ticks. */
export function toCallTime({ isStepped, ticks }: ClockMap, wallMs: number): number {
  let [low, high] = [0, ticks.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((ticks[middle] as Tick).wallMs <= wallMs) low = middle + 1;
    else high = middle;
  }
  if (isStepped) return ticks[low - 1]?.sec ?? 0;
  const [origin] = ticks;
  return origin ? Math.max(0, origin.sec + (wallMs - origin.wallMs) / 1000) : 0;
}

/** Logs and traces stamp whole milliseconds. With `keepsStamps`, each frame has one to itself, so a stamp names its frame. */
export function steppedClock(keepsStamps = false): Clock {
  const ticks: Tick[] = [];
  const clock = {
    now: CONNECTED_SEC,
    map: { isStepped: true, ticks },
    start(): void {},
    async reach(deadlineSec: number): Promise<void> {
      if (keepsStamps) {
        await reachNextMillisecond();
        ticks.push({ wallMs: Date.now(), sec: deadlineSec });
      }
      clock.now = deadlineSec;
    },
  };
  return clock;
}

/** Under fake timers the date stands still, so real time bounds the wait. */
async function reachNextMillisecond(): Promise<void> {
  const [stamp, limit] = [Date.now(), uptime() + 0.001];
  while (Date.now() === stamp && uptime() < limit) await setTimeout(1);
}

/** A runner's fake timers replace the globals and `process.hrtime`, but not this or node:timers/promises. */
export const uptime = process.uptime.bind(process);

export function realClock(): Clock {
  const ticks: Tick[] = [];
  let origin: number | undefined;
  return {
    map: { isStepped: false, ticks },
    get now(): number {
      return CONNECTED_SEC + (origin === undefined ? 0 : uptime() - origin);
    },
    start(): void {
      origin = uptime();
      ticks.push({ wallMs: Date.now(), sec: CONNECTED_SEC });
    },
    async reach(deadlineSec: number): Promise<void> {
      // Even when it is behind, it must let the agent's messages in.
      if (this.now >= deadlineSec) await setImmediate();
      while (this.now < deadlineSec) await setTimeout(Math.ceil(1000 * (deadlineSec - this.now)));
    },
  };
}

/** How far the caller has fallen behind its deadlines, and when. */
export class Lateness {
  readonly stalls: Stall[] = [];
  worstSec = 0;

  note(deadlineSec: number, nowSec: number): void {
    const latenessSec = rounded(nowSec - deadlineSec);
    this.worstSec = Math.max(this.worstSec, latenessSec);
    if (latenessSec <= HARMLESS_LATENESS_SEC) return;
    const last = (this.stalls.at(-1)?.end ?? 0) >= deadlineSec ? this.stalls.pop() : undefined;
    this.stalls.push({
      start: last?.start ?? rounded(deadlineSec - 1 / LINE_FRAMES_PER_SEC),
      end: rounded(nowSec),
      latenessSec: Math.max(latenessSec, last?.latenessSec ?? 0),
    });
  }
}
