import { percentile } from '@hotato/base';
import type { Span } from '@hotato/core';

/** One party in a clip: the loudest sample of each equal part of it, and when they speak. */
interface Lane {
  readonly peaks: ArrayLike<number>;
  readonly speech: readonly Span[];
}

/** Speech is brought up to the louder party's, or to this if both are quiet. */
const COMFORTABLE = 0.25;
const CEILING = 0.95;
/** The line's noise stays 20 dB below the speech that it is heard beside. */
const MAX_NOISE_SHARE = 0.1;
/** 30 dB. */
const MAX_GAIN = 32;

/** How much to amplify each lane. Nobody is turned down, and a lane with no speech is left as it is. */
export function matchLevels(lanes: readonly Lane[], window: Span): number[] {
  const levels = lanes.map((lane) => measureLevels(lane, window));
  const target = Math.max(COMFORTABLE, ...levels.map(({ voice }) => voice));
  return levels.map(({ voice, noise, loudest }) =>
    voice === 0
      ? 1
      : Math.max(1, Math.min(target / voice, CEILING / loudest, (MAX_NOISE_SHARE * target) / noise, MAX_GAIN)),
  );
}

function measureLevels({ peaks, speech }: Lane, { start, end }: Span): Record<'voice' | 'noise' | 'loudest', number> {
  const all = Array.from(peaks);
  const toColumn = (time: number): number => Math.max(0, (all.length * (time - start)) / (end - start));
  const isSpoken = new Uint8Array(all.length);
  for (const span of speech) isSpoken.fill(1, Math.floor(toColumn(span.start)), Math.ceil(toColumn(span.end)));
  const spoken = all.filter((_, column) => isSpoken[column]);
  return {
    // The upper quartile passes over the gaps between words, and over a click.
    voice: percentile(spoken, 75) ?? 0,
    noise:
      percentile(
        all.filter((_, column) => !isSpoken[column]),
        50,
      ) ?? 0,
    loudest: all.reduce((most, peak) => Math.max(most, peak), 0),
  };
}
