import { expect, test } from 'vitest';
import { exitCodeFor, tally } from './status.js';

const of = (letters, passRate) =>
  tally(
    [...letters].map((letter) => ({ status: { p: 'pass', f: 'fail', i: 'inconclusive' }[letter] })),
    passRate,
  );

test.each([
  ['pp', 1, 'pass'],
  ['pi', 1, 'inconclusive'],
  ['if', 1, 'fail'],
  ['', 1, 'inconclusive'],
  ['pppf', 0.75, 'pass'],
  ['ppif', 0.75, 'inconclusive'],
  ['piff', 0.75, 'fail'],
])('%j at a pass rate of %d is %s', (letters, passRate, status) => {
  expect(of(letters, passRate).status).toBe(status);
});

test.each([
  ['usual', [0, 1, 2, 1]],
  ['report', [0, 1, 0, 1]],
  ['fail', [0, 1, 1, 1]],
  ['refuse', [0, 1, 2, 2]],
  ['no-fail', [0, 0, 2, 2]],
])('under the policy %s, a pass, a failure, a doubt and both exit %j', (policy, codes) => {
  expect(['p', 'f', 'i', 'fi'].map((letters) => exitCodeFor(of(letters), policy))).toEqual(codes);
});
