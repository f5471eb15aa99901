import type { Span, Track } from '@hotato/core';

/** The recogniser skips words and loops in speech that is much longer. */
export const LONGEST_UTTERANCE_SEC = 15;

const HOP_SEC = 0.02;
const PAUSE_SEC = 0.16;

/** Cuts a track into pieces that are short enough to recognise, each at the quietest moment of its second half. */
export function cutAtPauses(track: Track): Span[] {
  const durationSec = track.samples.length / track.sampleRate;
  const pieces: Span[] = [];
  let start = 0;
  while (durationSec - start > LONGEST_UTTERANCE_SEC) {
    const latest = Math.min(start + LONGEST_UTTERANCE_SEC, durationSec - 2);
    const end = findQuietest(track, { start: start + LONGEST_UTTERANCE_SEC / 2, end: latest });
    pieces.push({ start, end });
    start = end;
  }
  return [...pieces, { start, end: durationSec }];
}

export function cutTrack({ samples, sampleRate }: Track, { start, end }: Span): Track {
  return {
    samples: samples.slice(Math.max(0, Math.round(start * sampleRate)), Math.round(end * sampleRate)),
    sampleRate,
  };
}

function findQuietest(track: Track, { start, end }: Span): number {
  let quietest = { time: start, energy: Infinity };
  for (let time = start; time < end; time += HOP_SEC) {
    const { samples } = cutTrack(track, { start: time - PAUSE_SEC / 2, end: time + PAUSE_SEC / 2 });
    const energy = samples.reduce((sum, sample) => sum + sample * sample, 0);
    if (energy <= quietest.energy) quietest = { time, energy };
  }
  return quietest.time;
}
