import { setImmediate, setTimeout } from 'node:timers/promises';
import { CONNECTED_SEC } from '@hotato/core';

/** Seconds into the recording. It stands at `CONNECTED_SEC` until it is started. */
export interface Clock {
  readonly now: number;
  start(): void;
  reach(deadlineSec: number): void | Promise<void>;
}

export function steppedClock(): Clock {
  const clock = {
    now: CONNECTED_SEC,
    start(): void {},
    reach(deadlineSec: number): void {
      clock.now = deadlineSec;
    },
  };
  return clock;
}

/** A runner's fake timers replace the globals and `process.hrtime`, but not this or node:timers/promises. */
const uptime = process.uptime.bind(process);

export function realClock(): Clock {
  let origin: number | undefined;
  return {
    get now(): number {
      return CONNECTED_SEC + (origin === undefined ? 0 : uptime() - origin);
    },
    start(): void {
      origin = uptime();
    },
    async reach(deadlineSec: number): Promise<void> {
      // Even when it is behind, it must let the agent's messages in.
      if (this.now >= deadlineSec) await setImmediate();
      while (this.now < deadlineSec) await setTimeout(Math.ceil(1000 * (deadlineSec - this.now)));
    },
  };
}
