import { SILENCE_DB } from '../levels/levels.js';
import type { Channel } from './channel.js';
import { LevelHistogram } from './histogram.js';

const LOUD_BELOW_PEAK_DB = 20;
const MAX_FRAMES = 20_000;
const MIN_FRAMES = 20;

/** Whether the two channels hold one mix, even at unlike gains or after a lossy codec. */
export function holdSameAudio(one: Channel, other: Channel): boolean {
  if (one.peakDb === SILENCE_DB || other.peakDb === SILENCE_DB) return false;
  const frames = Math.min(one.frames, other.frames);
  const [first, second] = [one.bands[0], other.bands[0]];
  const differences = new LevelHistogram();
  for (let frame = 0; frame < frames; frame += Math.ceil(frames / MAX_FRAMES)) {
    const a = first.frameDb[frame] as number;
    const b = second.frameDb[frame] as number;
    if (a > first.peakDb - LOUD_BELOW_PEAK_DB || b > second.peakDb - LOUD_BELOW_PEAK_DB) differences.add(a - b);
  }
  return differences.count >= MIN_FRAMES && differences.cluster(3).share >= 0.99;
}
