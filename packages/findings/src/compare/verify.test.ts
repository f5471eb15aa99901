import fc from 'fast-check';
import { expect, test } from 'vitest';
import { verifyChange } from './verify.js';

const trial = fc
  .record({
    id: fc.constantFrom('a', 'b'),
    status: fc.constantFrom('pass', 'pass', 'fail', 'inconclusive'),
    expect: fc.constantFrom('yield', 'yield', 'yield', 'hold', 'respond'),
  })
  .map(({ id, status, expect }) => ({
    key: id,
    id,
    status,
    evidence: 'live',
    label: { expect },
    reasons: [],
    measurements: [],
  }));
const side = fc.uniqueArray(trial, { selector: ({ id }) => id }).map((trials) => ({ trials }));

test('it passes exactly when both sides ask the same questions, all have verdicts, and all pass after', () => {
  const questionsOf = ({ trials }) =>
    trials
      .map(({ id, label }) => id + label.expect)
      .sort()
      .join();
  fc.assert(
    fc.property(side, side, (before, after) => {
      const isShown =
        after.trials.length > 0 &&
        questionsOf(before) === questionsOf(after) &&
        before.trials.every(({ status }) => status !== 'inconclusive') &&
        after.trials.every(({ status }) => status === 'pass');
      const hasFailure = after.trials.some(({ status }) => status === 'fail');
      expect(verifyChange(before, after).exitCode).toBe(isShown ? 0 : hasFailure ? 1 : 2);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
