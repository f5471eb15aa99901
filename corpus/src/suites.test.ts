import { readFileSync } from 'node:fs';
import { scoreCall } from '@hotato/core';
import { expect, test } from 'vitest';
import { renderCall } from './render.js';
import { buildSuite, bundledSuite, SUITE_NAMES } from './suites.js';

test.each(SUITE_NAMES)('every call in %s gets its verdict, and its time within 30 ms', (name) => {
  const truths = new Map(buildSuite(name).map(({ label, secondsToYield }) => [label.id, secondsToYield]));
  const fixtures = bundledSuite(name, {});
  expect(fixtures).toHaveLength(truths.size);
  for (const { id, call, label } of fixtures) {
    const { status, moment } = scoreCall(call, label);
    expect(status, id).toBe(name.endsWith('-defects') ? 'fail' : 'pass');
    const stoppedAfter = moment.didStop ? moment.talksUntilSec - moment.onsetSec : null;
    expect(stoppedAfter === null, id).toBe(truths.get(id) === null);
    expect(Math.abs(stoppedAfter - truths.get(id)), id).toBeLessThan(0.0301);
  }
});

test('the battery that ships is what the builder renders', () => {
  for (const { label, script } of buildSuite('barge-in')) {
    expect(renderCall(script).equals(readFileSync(`corpus/barge-in/audio/${label.id}.example.wav`))).toBe(true);
  }
});
