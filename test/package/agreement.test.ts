import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { loadCall } from '@hotato/api';
import { toHoldThrough, toYield } from '@hotato/matchers';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runAction } from '../support/action.js';
import { folderWith, hotato, hotatoJson, interruption } from '../support/index.js';

expect.extend({ toHoldThrough, toYield });

const moment = fc.record({
  stopAfter: fc.constantFrom(0.2, 0.7, 1.4, null),
  within: fc.constantFrom(0.5, 1, 2, undefined),
  line: fc.record({
    gainDb: fc.integer({ min: -20, max: 0 }),
    hissDb: fc.integer({ min: -50, max: -15 }),
    telephone: fc.boolean(),
  }),
});

function matcherPasses(call, within) {
  try {
    if (within) expect(call).toYield({ at: 2, within });
    else expect(call).toHoldThrough({ at: 2 });
    return true;
  } catch (error) {
    if (error.name === 'HotatoError') throw error;
    return false;
  }
}

test('the matcher, run, a contract that was packed and unpacked, and the Action agree on a call', async () => {
  const folder = folderWith();
  const verdicts = await Promise.all(
    fc.sample(moment, { seed: 1, numRuns: 8 }).map(async ({ within, ...shape }, index) => {
      const [id, audio] = [`call-${index}`, interruption({ ...shape, clip: within ? 'wait-hold-on' : 'mhm' })];
      const own = folderWith({ 'call.wav': audio });
      const flags = `--stereo call.wav --onset 2 --expect ${within ? `yield --max-time-to-yield ${within}` : 'hold'}`;
      const { passed, seconds_to_yield } = (await hotatoJson(`run ${flags}`, own)).json.events[0].verdict;
      expect(matcherPasses(loadCall(audio), within)).toBe(passed);

      await hotato(`contract create ${flags} --id ${id} --out .`, own);
      await hotato(`contract pack ${id}.hotato`, own);
      await hotato(
        ['contract', 'unpack', `${id}.hotato.pack`, '--out', join(folder, 'contracts', `${id}.hotato`)],
        own,
      );
      rmSync(own, { recursive: true });
      return { id, passed, seconds_to_yield };
    }),
  );
  expect(new Set(verdicts.map(({ passed }) => passed)).size).toBe(2);

  const { results } = (await hotatoJson('contract verify contracts', folder)).json;
  expect(
    results.map(({ id, passed, measurement }) => ({ id, passed, seconds_to_yield: measurement.seconds_to_yield })),
  ).toEqual(verdicts);
  const { checks } = (await runAction(folder)).results;
  expect(Object.fromEntries(checks.map(({ id, status }) => [id, status]))).toEqual(
    Object.fromEntries(verdicts.map(({ id, passed }) => [id, passed ? 'pass' : 'fail'])),
  );
}, 120_000);
