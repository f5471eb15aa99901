import { FRAMES_PER_SEC, toFrames } from '../levels/levels.js';
import { BREAKS } from '../tuning.js';
import { BLOCKS_PER_SEC, blocksIn, levelAtShare, measureSwingDb } from './blocks.js';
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
    // A notice may be louder than the channel's peak.
    const peakDb = Math.max(channel.peakDb, levelAtShare(blocksIn(channel.louderDb, { start, end }), 0.9));
    for (frame = Math.max(frame, toFrames(start)); frame < toFrames(end); frame++) {
      if (!breaksOff(channel, frame, peakDb)) continue;
      const silenceDb = Math.max(findSilenceDb(channel, frame), levelAt(channel, frame) - BREAKS.dropDb);
      let first = frame + 1;
      while (levelAt(channel, first) > levelAt(channel, frame) - BREAKS.belowPeakDb) first++;
      let next = frame + 3;
      while (next < channel.frames && levelAt(channel, next) <= silenceDb + BREAKS.aboveNoiseDb) next++;
      const resumes = [0, 1, 2].some((later) => breaksIn(channel, next + later, peakDb));
      breaks.push({ start: first / FRAMES_PER_SEC, end: next / FRAMES_PER_SEC, resumes });
      frame = next;
    }
  }
  return breaks;
}

function breaksOff(channel: Channel, frame: number, peakDb: number): boolean {
  const db = levelAt(channel, frame);
  if (db < peakDb - BREAKS.belowPeakDb || frame + 3 >= channel.frames) return false;
  return !isFading(channel, frame) && isEdge(channel, frame, 1) && !isBeep(channel, frame);
}

/** A beep ends abruptly by design, and no voice holds its level as evenly. */
function isBeep({ louderDb }: Channel, frame: number): boolean {
  const end = frame / FRAMES_PER_SEC - 1 / BLOCKS_PER_SEC;
  return measureSwingDb(blocksIn(louderDb, { start: end - BREAKS.beepSec, end })) < BREAKS.beepSwingDb;
}

const isFading = (channel: Channel, frame: number): boolean =>
  Math.max(levelAt(channel, frame - 2), levelAt(channel, frame - 4)) - levelAt(channel, frame) > BREAKS.maxFadeDb;

const breaksIn = (channel: Channel, frame: number, peakDb: number): boolean =>
  levelAt(channel, frame) >= peakDb - BREAKS.resumeBelowPeakDb && isEdge(channel, frame, -1);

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

/** Whether the party's sound dies away at `time` by itself, on a line that is quiet enough to show a cut. */
export function diesAway({ channel }: Party, time: number): boolean {
  const last = [1, 2, 3, 4].map((back) => toFrames(time) - back);
  const wouldShow = last.some(
    (frame) => levelAt(channel, frame) - findSilenceDb(channel, frame) > BREAKS.dropDb + BREAKS.aboveNoiseDb,
  );
  return wouldShow && !last.some((frame) => isEdge(channel, frame, 1) && !isFading(channel, frame));
}
