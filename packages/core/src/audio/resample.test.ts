import { expect, test } from 'vitest';
import { resample } from './resample.js';

const tone = (hertz, sampleRate) => ({
  samples: new Float32Array(sampleRate / 4).map((_, at) => Math.sin((2 * Math.PI * hertz * at) / sampleRate)),
  sampleRate,
});

/** Against a full-scale tone, and away from the ends, where the filter reaches past the track. */
function measureDb(samples) {
  const middle = samples.subarray(samples.length / 4, (3 * samples.length) / 4);
  return 10 * Math.log10((2 * middle.reduce((sum, sample) => sum + sample ** 2, 0)) / middle.length);
}

const DOWN = [
  [24_000, 8000],
  [16_000, 8000],
  [44_100, 16_000],
  [22_050, 8000],
  [47_999, 16_000],
];

test.each([...DOWN, ...DOWN.map((rates) => rates.toReversed())])(
  'from %i to %i Hz, a tone in the pass band keeps its level and its place, and gains no other',
  (from, to) => {
    for (const share of [0.02, 0.25, 0.5, 0.75, 0.85]) {
      const hertz = (share * Math.min(from, to)) / 2;
      const wanted = tone(hertz, to).samples;
      const error = resample(tone(hertz, from), to).samples.map((sample, at) => sample - wanted[at]);
      expect(measureDb(error)).toBeLessThan(-62);
    }
  },
);

test.each(DOWN)('from %i to %i Hz, a tone that the new rate cannot hold does not fold back', (from, to) => {
  for (const share of [1.01, 1.125, 1.5, 1.9])
    expect(measureDb(resample(tone((share * to) / 2, from), to).samples)).toBeLessThan(-68);
});

test.each([0, 1, 7, 161])('a track of %i samples keeps its length in time', (length) => {
  const track = { samples: new Float32Array(length).fill(0.5), sampleRate: 8000 };
  for (const sampleRate of [4000, 8000, 22_050]) {
    const { samples } = resample(track, sampleRate);
    expect(samples).toHaveLength(Math.round((length * sampleRate) / 8000));
    expect(samples.every(Number.isFinite)).toBe(true);
  }
});
