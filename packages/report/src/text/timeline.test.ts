import { expect, test } from 'vitest';
import { fencedTimeline } from '../markdown/escape.js';
import { drawTimeline } from './timeline.js';

const draw = (caller, soundEndSec) =>
  drawTimeline({ caller, agent: [{ start: 0, end: 2 }], durationSec: 3 }, { start: 1, end: 2, soundEndSec });

test.each([
  ['typing', [], 1.8, '··········░░░░░░░░············'],
  ['a sound with no length', [], 1, '··········░···················'],
  ['a noise that begins like speech', [{ start: 1, end: 1.3 }], 1.8, '··········███░░░░░············'],
  [
    'speech with a pause',
    [
      { start: 1, end: 1.2 },
      { start: 1.6, end: 1.8 },
    ],
    1.8,
    '··········██····██············',
  ],
  ['a silence', [], undefined, '······························'],
])("the caller's row shows %s", (_, caller, soundEndSec, row) => {
  const drawn = draw(caller, soundEndSec);
  expect(drawn.split('\n')[1]).toBe(`  caller  ${row}`);
  expect(drawn.includes('░ is a noise')).toBe(row.includes('░'));
  expect(fencedTimeline(drawn)).toContain(drawn);
});
