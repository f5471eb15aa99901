import { FRAMES_PER_SEC, toFrames } from '../levels/levels.js';
import { REGULAR_HOLES } from '../tuning.js';
import { type Channel, levelAt } from './channel.js';
import type { Span } from './spans.js';

interface Dip {
  readonly first: number;
  readonly length: number;
}

/**
 * Noise or a codec fills a hole until it is no deeper than a consonant. But a sender that falls behind after each
 * piece leaves holes of one length, at one interval, and no voice keeps such time.
 */
export function findRegularHoles(channel: Channel, turn: Span): Span[] {
  const dips = findDips(channel, turn);
  const regular = new Set<Dip>();
  for (const [index, dip] of dips.entries()) {
    const period = (dips[index + 1]?.first ?? Infinity) - dip.first;
    if (period > toFrames(REGULAR_HOLES.longestPeriodSec)) continue;
    const nearby = dips.slice(Math.max(0, index - REGULAR_HOLES.minHoles), index + REGULAR_HOLES.minHoles + 2);
    const inStep = nearby.filter(({ first, length }) => {
      const beats = Math.round((first - dip.first) / period);
      const isOnBeat = Math.abs(first - dip.first - beats * period) <= 1;
      return isOnBeat && Math.abs(beats) <= REGULAR_HOLES.minHoles && Math.abs(length - dip.length) <= 1;
    });
    if (inStep.length >= REGULAR_HOLES.minHoles) for (const each of inStep) regular.add(each);
  }
  return dips
    .filter((dip) => regular.has(dip))
    .map(({ first, length }) => ({ start: first / FRAMES_PER_SEC, end: (first + length) / FRAMES_PER_SEC }));
}

function findDips(channel: Channel, { start, end }: Span): Dip[] {
  const { belowPeakDb, stepDb, longestPeriodSec } = REGULAR_HOLES;
  const isStep = (frame: number, away: number): boolean =>
    levelAt(channel, frame) >= channel.peakDb - belowPeakDb &&
    levelAt(channel, frame) - levelAt(channel, frame + away) >= stepDb;
  const dips: Dip[] = [];
  for (let frame = toFrames(start); frame < toFrames(end); frame++) {
    if (!isStep(frame, 2)) continue;
    const lowDb = levelAt(channel, frame) - stepDb / 2;
    const first = levelAt(channel, frame + 1) < lowDb ? frame + 1 : frame + 2;
    let next = frame + 3;
    while (next - first < toFrames(longestPeriodSec) && levelAt(channel, next) < lowDb) next++;
    if (isStep(next, -2) || isStep(next + 1, -2)) dips.push({ first, length: next - first });
    frame = next - 1;
  }
  return dips;
}
