import { rounded } from '@hotato/base';
import { HARMLESS_LATENESS_SEC, type Stall } from '@hotato/core';
import { FRAMES_PER_SEC } from './samples.js';

/** How far the caller has fallen behind its deadlines, and when. */
export class Health {
  readonly stalls: Stall[] = [];
  latenessSec = 0;

  note(deadlineSec: number, nowSec: number): void {
    const latenessSec = rounded(nowSec - deadlineSec);
    this.latenessSec = Math.max(this.latenessSec, latenessSec);
    if (latenessSec <= HARMLESS_LATENESS_SEC) return;
    const last = (this.stalls.at(-1)?.end ?? 0) >= deadlineSec ? this.stalls.pop() : undefined;
    this.stalls.push({
      start: last?.start ?? rounded(deadlineSec - 1 / FRAMES_PER_SEC),
      end: rounded(nowSec),
      latenessSec: Math.max(latenessSec, last?.latenessSec ?? 0),
    });
  }
}
