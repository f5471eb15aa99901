import { FRAMES_PER_SEC, toFrames } from '../levels/levels.js';
import { BREAKS } from '../tuning.js';
import { type Channel, levelAt } from './channel.js';
import { FRAMES_PER_SECTION } from './sections.js';
import type { Span } from './spans.js';
import type { Party } from './speech.js';

/** A silence that begins in mid-sound. It ends with the next sound, or with the track. */
export interface Break extends Span {
  /** Whether the next sound starts in mid-sound too, as audio does that was only held up. */
  readonly resumes: boolean;
}

export function findBreaks({ channel, spans }: Party): Break[] {
  const breaks: Break[] = [];
  let frame = 0;
  for (const { start, end } of spans) {
    for (frame = Math.max(frame, toFrames(start)); frame < toFrames(end); frame++) {
      if (!breaksOff(channel, frame)) continue;
      const silenceDb = Math.max(findSilenceDb(channel, frame), levelAt(channel, frame) - BREAKS.dropDb);
      let first = frame + 1;
      while (levelAt(channel, first) > levelAt(channel, frame) - BREAKS.belowPeakDb) first++;
      let next = frame + 3;
      while (next < channel.frames && levelAt(channel, next) <= silenceDb + BREAKS.aboveNoiseDb) next++;
      const resumes = [0, 1, 2].some((later) => breaksIn(channel, next + later));
      breaks.push({ start: first / FRAMES_PER_SEC, end: next / FRAMES_PER_SEC, resumes });
      frame = next;
    }
  }
  return breaks;
}

function breaksOff(channel: Channel, frame: number): boolean {
  const db = levelAt(channel, frame);
  if (db < channel.peakDb - BREAKS.belowPeakDb || frame + 3 >= channel.frames) return false;
  const beforeDb = Math.max(levelAt(channel, frame - 2), levelAt(channel, frame - 4));
  return beforeDb - db <= BREAKS.maxFadeDb && isEdge(channel, frame, 1);
}

const breaksIn = (channel: Channel, frame: number): boolean =>
  levelAt(channel, frame) >= channel.peakDb - BREAKS.resumeBelowPeakDb && isEdge(channel, frame, -1);

/** Whether the sound at `frame` is gone just after it (1) or just before it (-1). */
function isEdge(channel: Channel, frame: number, step: 1 | -1): boolean {
  const [near, far] = [levelAt(channel, frame + 2 * step), levelAt(channel, frame + 3 * step)];
  return (
    levelAt(channel, frame) - near >= BREAKS.dropDb &&
    Math.min(near, far) <= findSilenceDb(channel, frame + 3 * step) + BREAKS.aboveNoiseDb
  );
}

function findSilenceDb({ bands }: Channel, frame: number): number {
  const section = Math.floor(Math.max(0, frame) / FRAMES_PER_SECTION);
  return Math.max(...bands.map(({ floorDb }) => floorDb[section] as number));
}
