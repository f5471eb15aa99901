import { explore, say } from '@hotato/api';
import { variedAgent } from '@hotato/live/testing';
import { expect, test } from 'vitest';
import * as matchers from './index.js';

expect.extend({ ...matchers });

const exploreWith = (habits, calls) =>
  explore(variedAgent({ replies: [[2.5], [3]], ...habits }), { script: [say('opening-hours')], calls, seed: 1 });

test('an exploration that passes says what it covered', async () => {
  const found = await exploreWith({}, 6);
  expect(found).toHaveNoIncidents();
  expect(() => expect(found).not.toHaveNoIncidents()).toThrowErrorMatchingInlineSnapshot(`
    [Error: expect(found).not.toHaveNoIncidents()

    6 calls covered 2 of 2 turns and 8 of 17 cells, with an interruption, a backchannel and a noise, on a clean line (seed 1). The calls ran out with 9 cells untried.]
  `);
  expect(() => expect(found).toHaveNoIncidents({ passRate: 0.5 })).toThrow('takes no options');
});

test('one that fails says where, how surely and what to try', async () => {
  const found = await exploreWith({ stopAfter: ({ reply }) => (reply === 1 ? 1.3 : undefined) }, 20);
  expect(found).not.toHaveNoIncidents();
  expect(() => expect(found).toHaveNoIncidents()).toThrowErrorMatchingInlineSnapshot(`
    [Error: expect(found).toHaveNoIncidents()

    The agent mishandles an interruption in the middle of the agent's turn 1 (its first reply), 0.94 s into its speech. The agent stopped after 1.34 s, 0.34 s too late (allowed: stop within 1.00 s). A "clear" arrived 1.34 s after the caller cut in. It failed in 3 of 3 calls on a clean line. In all, 3 cells failed in this way, in turn 1.

              6s        7s        8s        9s        10s       11s
      caller  ···········███████████████████████··················
      agent   ··██████████████████████··················██████████
                         ▲ 7.10 s

    Try: lower the length of speech that counts as an interruption, and drop queued audio when the caller cuts in. Risk: it may then stop for "mhm".

    16 calls covered 2 of 2 turns and 17 of 17 cells, with an interruption, a backchannel and a noise, on a clean line (seed 1).

    To keep a failure as a contract, call found.failures[0].pin('contracts').]
  `);
});

test('each failure of one has its own advice', async () => {
  const found = await exploreWith({ stopAfter: ({ reply }) => (reply === 0 ? 0.15 : Infinity) }, 24);
  expect(() => expect(found).toHaveNoIncidents()).toThrow(
    /Try: raise the length of speech.*Try: lower the length of speech/s,
  );
});

test('one that left a turn uncovered throws, with .not too', async () => {
  const found = await exploreWith({}, 2);
  expect(() => expect(found).not.toHaveNoIncidents()).toThrow('The calls ran out');
  expect(() => expect(found).toHaveNoIncidents()).toThrowErrorMatchingInlineSnapshot(`
    [HotatoError: expect(found).toHaveNoIncidents()

    The calls ran out before the interruption in the agent's turn 0 (its greeting) was tried. Raise "calls".

    The calls ran out before the interruption in the agent's turn 1 (its first reply) was tried. Raise "calls".

    2 calls covered 0 of 2 turns and 2 of 17 cells, with a backchannel and a noise, on a clean line (seed 1). The calls ran out with 15 cells untried.]
  `);
});
