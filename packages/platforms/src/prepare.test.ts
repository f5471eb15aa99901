import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findChannelOrder } from './prepare.js';

const seconds = (min, max) => fc.integer({ min: 100 * min, max: 100 * max }).map((hundredths) => hundredths / 100);
const turn = fc.record({ length: seconds(2, 10), gap: seconds(-0.5, 3) });

test('finds the caller on either channel, through overlaps and a transcript that is early or late', () => {
  fc.assert(
    fc.property(fc.array(turn, { minLength: 2 }), seconds(-0.3, 0.3), fc.constantFrom(0, 1), (turns, skew, caller) => {
      let end = 1;
      const said = turns.map(({ length, gap }, at) => {
        const start = end + gap;
        end = start + length;
        return { role: at % 2 ? 'caller' : 'agent', start, end };
      });
      const [first, second] = (caller === 0 ? ['caller', 'agent'] : ['agent', 'caller']).map((party) => ({
        spans: said.filter(({ role }) => role === party),
      }));
      const transcript = said.map(({ role, start, end }) => ({ role, start: start + skew, end: end + skew }));
      expect(findChannelOrder({ speech: { caller: first, agent: second } }, transcript, {})?.caller_channel).toBe(
        caller,
      );
    }),
    { seed: 7, numRuns: 300 },
  );
});
