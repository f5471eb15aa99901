import { copyPadded, type Span, type Track } from '@hotato/core';
import { rms } from '@hotato/corpus';

const HOP_SEC = 0.01;
const PAUSE_SEC = 0.16;

/** From the first to the last moment that is within `belowPeakDb` of the loudest. Undefined for utter silence. */
export function findSound({ samples, sampleRate }: Track, belowPeakDb: number): Span | undefined {
  const hop = Math.round(HOP_SEC * sampleRate);
  const levels = Array.from({ length: Math.floor(samples.length / hop) }, (_, frame) =>
    rms(samples.subarray(frame * hop, (frame + 1) * hop)),
  );
  const floor = levels.reduce((peak, level) => Math.max(peak, level), 0) * 10 ** (-belowPeakDb / 20);
  if (floor === 0) return undefined;
  const isSound = (level: number): boolean => level > floor;
  return {
    start: (levels.findIndex(isSound) * hop) / sampleRate,
    end: ((levels.findLastIndex(isSound) + 1) * hop) / sampleRate,
  };
}

/** A copy of part of a track, with silence where the part lies outside it. */
export function cutTrack({ samples, sampleRate }: Track, { start, end }: Span): Track {
  return { samples: copyPadded(samples, Math.round(start * sampleRate), Math.round(end * sampleRate)), sampleRate };
}

/** The middle of the quietest stretch that could be a pause between words. */
export function findPause(track: Track, { start, end }: Span): number {
  let quietest = { time: start, level: Infinity };
  for (let time = start; time < end; time += 2 * HOP_SEC) {
    const level = rms(cutTrack(track, { start: time - PAUSE_SEC / 2, end: time + PAUSE_SEC / 2 }).samples);
    if (level <= quietest.level) quietest = { time, level };
  }
  return quietest.time;
}
