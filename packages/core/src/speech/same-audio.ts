import { SILENCE_DB } from '../levels/levels.js';
import { SAME_AUDIO } from '../tuning.js';
import type { Channel } from './channel.js';
import { LevelHistogram } from './histogram.js';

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
    if (a > first.peakDb - SAME_AUDIO.belowPeakDb || b > second.peakDb - SAME_AUDIO.belowPeakDb) differences.add(a - b);
  }
  return differences.count >= MIN_FRAMES && differences.cluster(SAME_AUDIO.radiusDb).share >= SAME_AUDIO.minShare;
}
