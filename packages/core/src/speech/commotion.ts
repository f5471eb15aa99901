import { FRAMES_PER_SEC, toFrames } from '../levels/levels.js';
import { COMMOTION } from '../tuning.js';
import { FrameGrade } from './activity.js';
import { blocksIn, levelAtShare } from './blocks.js';
import { levelAt, loudestIn } from './channel.js';
import type { Span } from './spans.js';
import type { Party } from './speech.js';

/**
 * The loud stretches of a noise that begins inside `near`, up to its first gap of `gapSec`. They are measured against
 * what came before, since typing is too brief to be taken for a sound, and traffic so steady that it is taken for the line.
 */
export function findCommotion({ channel, grades }: Party, near: Span, gapSec: number): Span[] {
  const before = blocksIn(channel.louderDb, { start: near.start - COMMOTION.beforeSec, end: near.start });
  if (before.length === 0) return [];
  const loudDb = Math.max(
    levelAtShare(before, COMMOTION.beforeShare) + COMMOTION.riseDb,
    loudestIn(channel, near) - COMMOTION.belowStartDb,
  );
  const isLoud = (frame: number): boolean => levelAt(channel, frame) >= loudDb && grades[frame] !== FrameGrade.leak;
  const stretches: Span[] = [];
  const lastFrame = toFrames(near.start + COMMOTION.longestSec);
  for (let frame = toFrames(near.start), latest = toFrames(near.end); frame <= Math.min(latest, lastFrame); frame++) {
    const first = frame;
    while (frame < lastFrame && isLoud(frame)) frame++;
    if (frame === first) continue;
    stretches.push({ start: first / FRAMES_PER_SEC, end: frame / FRAMES_PER_SEC });
    latest = frame + toFrames(gapSec) - 1;
  }
  return stretches;
}
