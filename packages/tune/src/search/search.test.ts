// The search alone, against made-up verdicts. tune.test.ts holds it to real calls.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Belief } from './belief.js';
import { Grid } from './grid.js';
import { isWithinReach } from './reach.js';
import { searchGrid } from './search.js';

const FAULTS = { yield: 'slow-yield', hold: 'false-stop' };

const gridOf = (sizes, unordered = []) =>
  new Grid(
    sizes.map((size, axis) => ({ name: `s${axis}`, values: [...Array(size).keys()], isOrdered: !unordered[axis] })),
  );

/** Each fixture is a label and a function that gives its fault, or `true` for the usual one. */
async function run(grid, fixtures, concurrency = 1) {
  const examiner = {
    beliefs: fixtures.map(([label]) => new Belief(grid, label)),
    concurrency,
    isShortOfCalls: false,
    calls: 0,
    async ask(questions) {
      for (const { fixture, point } of questions) {
        const [label, findFault] = fixtures[fixture];
        const fault = findFault(Object.values(grid.toSettings(point)), this.calls++);
        const faults = fault ? [fault === true ? FAULTS[label] : fault] : [];
        this.beliefs = this.beliefs.with(
          fixture,
          this.beliefs[fixture].with({ point, status: fault ? 'fail' : 'pass', faults }),
        );
      }
    },
    async confirm(point) {
      for (const _ of Array(3)) await this.ask(fixtures.map((_, fixture) => ({ fixture, point })));
    },
  };
  const ending = await searchGrid(grid, examiner, true);
  return {
    ...ending,
    ...examiner,
    best: ending.kind === 'winner' ? Object.values(grid.toSettings(ending.point)) : null,
  };
}

/** The documented margin, worked out the slow way. */
function listRoom(grid, passes, values) {
  const isAnyFailing = grid.points.some((point) => !passes(Object.values(grid.toSettings(point))));
  const rooms = grid.axes.flatMap(({ values: all, isOrdered }, axis) => {
    if (!isOrdered || all.length === 1) return [];
    if (isAnyFailing && all.every((value) => passes(values.with(axis, value)))) return 9999;
    const isClear = (steps) =>
      [-steps, steps].every((by) => all.includes(values[axis] + by) && passes(values.with(axis, values[axis] + by)));
    return all.findIndex((_, steps) => !isClear(steps + 1));
  });
  return rooms
    .map((room) => String(room).padStart(4, '0'))
    .sort()
    .join();
}

const weights = fc.array(fc.integer({ min: -3, max: 3 }), { minLength: 3, maxLength: 3 });
const threshold = fc.record({
  label: fc.constantFrom('yield', 'hold'),
  weights,
  limit: fc.integer({ min: -4, max: 14 }),
  isBox: fc.boolean(),
});

test('whichever way each setting moves each fixture, it finds what trying everything would', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.integer({ min: 1, max: 6 }), { minLength: 1, maxLength: 3 }),
      fc.array(fc.boolean(), { maxLength: 2 }),
      fc.array(threshold, { minLength: 1, maxLength: 3 }),
      fc.integer({ min: 1, max: 4 }),
      async (sizes, unordered, thresholds, concurrency) => {
        const grid = gridOf(sizes, unordered);
        const fixtures = thresholds.map(({ label, weights, limit, isBox }) => [
          label,
          (values) => {
            const parts = values.map((value, axis) => weights[axis] * (unordered[axis] ? (value * 3) % 5 : value));
            return (isBox ? Math.max(...parts) : parts.reduce((sum, part) => sum + part)) > limit;
          },
        ]);
        const passes = (values) => fixtures.every(([, fails]) => !fails(values));
        const passing = grid.points.map((point) => Object.values(grid.toSettings(point))).filter(passes);
        const { kind, best, beliefs } = await run(grid, fixtures, concurrency);
        expect(kind).toBe(passing.length > 0 ? 'winner' : 'none');
        const canPass = ([, fails]) => grid.points.some((point) => !fails(Object.values(grid.toSettings(point))));
        expect(beliefs.map(isWithinReach)).toEqual(fixtures.map(canPass));
        if (!best) return;
        expect(passes(best)).toBe(true);
        expect(listRoom(grid, passes, best)).toBe(
          passing
            .map((values) => listRoom(grid, passes, values))
            .sort()
            .at(-1),
        );
      },
    ),
    { seed: 16, numRuns: 100 },
  ));

test('however erratic the agent, a winner passed every call that it got, and a small space is never ruled out wrongly', () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(fc.boolean(), fc.boolean()), { minLength: 2, maxLength: 8 }), async (table) => {
      const fixtures = ['yield', 'hold'].map((label, index) => [label, ([value]) => table[value][index]]);
      const { best, point, beliefs } = await run(gridOf([table.length]), fixtures);
      expect(best !== null).toBe(table.some((fails) => !fails.includes(true)));
      if (best) for (const belief of beliefs) expect(belief.statusSeenAt(point)).toBe('pass');
    }),
    { seed: 16, numRuns: 150 },
  ));

test.each([[[100]], [[10, 10]]])(
  'in a grid of %j, one failure by chance never rules out every setting',
  async (sizes) => {
    const level = (values) => values.reduce((sum, value, axis) => sum + value / sizes[axis], 0) / sizes.length;
    for (let unlucky = 0; unlucky < 25; unlucky++) {
      const { kind } = await run(gridOf(sizes), [
        ['yield', (values, call) => call === unlucky || level(values) > 0.62],
        ['hold', (values, call) => call === unlucky || level(values) < 0.48],
      ]);
      expect(kind, `call ${unlucky}`).toBe('winner');
    }
  },
);

test('an answer that is too soon at one end and too late at the other is found between them', async () => {
  const answer = ([wait]) => (wait < 70 ? 'early-start' : wait > 76 && 'slow-response');
  const { best, calls } = await run(gridOf([100]), [['respond', answer]]);
  expect(best).toEqual([73]);
  expect(calls).toBeLessThan(100 / 3);
});

const SHAPES = {
  'a sum': (shares) => shares.reduce((sum, share) => sum + share) / shares.length,
  'the highest': (shares) => Math.max(...shares),
  'one alone': ([share]) => share,
  'one reversed': ([first, ...others]) =>
    (1 - first + others.reduce((sum, share) => sum + share, 0)) / (1 + others.length),
};
const CASES = [[100], [10, 10], [5, 5, 4]].flatMap((sizes) =>
  Object.keys(SHAPES).flatMap((shape) =>
    [2, 3].flatMap((count) => [0.7, 0.35].map((top) => ({ sizes, shape, count, top }))),
  ),
);

test.each(CASES)(
  '$sizes, by $shape, with $count fixtures and yields up to $top, takes under a third of the calls',
  async (given) => {
    const level = (values) => SHAPES[given.shape](values.map((value, axis) => value / (given.sizes[axis] - 1)));
    const fixtures = [
      ['hold', (values) => level(values) < 0.4],
      ['yield', (values) => level(values) > given.top],
      ['yield', (values) => level(values) > given.top + 0.15],
    ].slice(0, given.count);
    const { kind, calls } = await run(gridOf(given.sizes), fixtures);
    expect(kind).toBe(given.top > 0.4 ? 'winner' : 'none');
    expect(calls).toBeLessThan((100 * given.count) / 3);
  },
);
