import { expect, test } from 'vitest';
import { percentile, reliabilityOf } from './statistics.js';

test('percentiles interpolate between ranks, and no data gives null', () => {
  expect([50, 90, 100].map((rank) => percentile([10, 2, 1, 3], rank))).toEqual([2.5, expect.closeTo(7.9), 10]);
  expect(percentile([], 50)).toBeNull();
});

test('reliability carries the Wilson interval', () => {
  const eightOfTen = Array.from({ length: 10 }, (_, run) => run < 8);
  expect(reliabilityOf(eightOfTen)).toMatchObject({
    passAt1: 0.8,
    passAtK: true,
    passCaretK: false,
    interval: { low: 0.49, high: 0.943 },
  });
  expect(reliabilityOf([])).toBeNull();
});
