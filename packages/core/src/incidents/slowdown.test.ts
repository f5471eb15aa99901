import { noiseFrom } from '@hotato/corpus';
import { expect, test } from 'vitest';
import { measureSlowdown } from './slowdown.js';

test('answers that keep getting slower are said to', () => {
  expect(measureSlowdown([[0.7, 0.9, 0.8, 1.2, 1.5, 1.9]])).toEqual({ earlySec: 0.8, lateSec: 1.7, isSlower: true });
});

test.each([
  ['one slow answer at the end', [0.9, 0.8, 0.9, 0.7, 0.8, 6]],
  ['a rise too small to hear', [0.8, 0.81, 0.82, 0.83, 0.84, 0.85]],
  ['answers that get quicker', [1.9, 1.5, 1.2, 0.8, 0.9, 0.7]],
])('%s is no slowdown', (_, gaps) => expect(measureSlowdown([gaps]).isSlower).toBe(false));

test('too few answers say nothing, and calls of unlike pace are not compared with each other', () => {
  expect(measureSlowdown([[0.5, 1, 2, 3]])).toBeNull();
  expect(measureSlowdown([0.5, 1, 2, 3].map((gap) => Array(6).fill(gap))).isSlower).toBe(false);
});

test('answers of one pace are seldom taken for slower', () => {
  const noise = noiseFrom(1);
  const calls = Array.from({ length: 400 }, () => Array.from({ length: 9 }, () => 2 + noise()));
  expect(calls.filter((gaps) => measureSlowdown([gaps]).isSlower).length).toBeLessThan(0.07 * calls.length);
});
