import { rounded } from '@hotato/base';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { timeWords } from './word-times.js';

const piece = ([text, start, end]) => ({ text, start, end });
const times = (text, pieces, durationSec = 4) =>
  timeWords(text, pieces.map(piece), durationSec).map((word) => [word.text, rounded(word.start), rounded(word.end)]);

test('with no times, words share the stretch by their letters', () => {
  expect(times('No,  thanks.\n', [])).toEqual([
    ['No,', 0, 1],
    ['thanks.', 1, 4],
  ]);
});

test("words keep the text's spelling, and take the times of the pieces that they were cut into", () => {
  const pieces = [
    [' call', 0.2, 0.5],
    [' ', 0.5, 1],
    ['715', 1, 2],
    ['139', 2.2, 3],
  ];
  expect(times('Call 715-139.', pieces)).toEqual([
    ['Call', 0.2, 0.5],
    ['715-139.', 1, 3],
  ]);
});

test("a phrase's words share its own time, and leave the pause after it", () => {
  const phrases = [
    ['Eins zwei', 0, 1],
    ['drei', 3, 30],
  ];
  expect(times('Eins zwei drei', phrases)).toEqual([
    ['Eins', 0, 0.5],
    ['zwei', 0.5, 1],
    ['drei', 3, 4],
  ]);
});

test('whatever the pieces, every word of the text is kept, in order and inside the stretch', () => {
  const time = fc.double({ min: 0, max: 5, noNaN: true });
  const pieces = fc.array(
    fc.tuple(fc.string(), time, time).map(([text, start, long]) => ({ text, start, end: start + long })),
  );
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme-ascii', maxLength: 60 }), pieces, (text, given) => {
      const words = timeWords(text, given, 4);
      expect(words.map((word) => word.text)).toEqual(text.split(/\s+/).filter(Boolean));
      const edges = [0, ...words.flatMap(({ start, end }) => [start, end]), 4];
      expect(edges).not.toContain(Number.NaN);
      expect(edges).toEqual(edges.toSorted((one, other) => one - other));
    }),
    { seed: 1 },
  );
});
