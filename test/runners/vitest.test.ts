import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { example, fixtureFiles, interruption, node, ROOT } from '../support/index.js';

const vitest = (folder, args = [], env = {}) =>
  node([join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', ...args], folder, env);
const OWN = ['--', '--hotato-suite-scenarios=own/scenarios', '--hotato-suite-audio=own/audio'];
const SETUP_ONLY = { 'vitest.config.ts': `export default { test: { setupFiles: ['hotato/vitest'], globals: true } };` };

test('the example passes, and runs no gate unasked', () => {
  const { status, output } = vitest(example('vitest'));
  expect(output).toContain('12 passed');
  expect(output).not.toContain('hotato suite');
  expect(status).toBe(0);
});

test('with globals and a setup file, a failure shows the whole message', () => {
  const failing = `import { loadCall } from 'hotato'; test('x', () => expect(loadCall('bad.wav')).toYield());`;
  const { status, output } = vitest(
    example('vitest', { ...SETUP_ONLY, 'agent.test.ts': failing, 'bad.wav': interruption({ stopAfter: null }) }),
  );
  expect(output).toContain('The agent never stopped');
  expect(output).toContain('▲ 2.00 s');
  expect(status).toBe(1);
});

test('importing hotato/vitest in the test file is enough', () => {
  const source = `import 'hotato/vitest'; import { loadCall } from 'hotato'; import { expect, test } from 'vitest';
    test('x', () => expect(loadCall('good.wav')).toYield());`;
  expect(
    vitest(
      example('vitest', {
        'vitest.config.ts': 'export default {};',
        'agent.test.ts': source,
        'good.wav': interruption(),
      }),
    ).status,
  ).toBe(0);
});

describe('the suite gate', () => {
  test('scores the battery after the tests', () => {
    const { status, output } = vitest(example('vitest'), ['--', '--hotato-suite']);
    expect(output).toContain('12 passed');
    expect(output).toContain('hotato suite barge-in: 10 passed, 0 failed');
    expect(status).toBe(0);
  });

  test.each([[[]], [['--reporter=json']], [['--passWithNoTests', 'no-such-test']]])(
    'fails a run whose tests pass, with %j',
    (args) => {
      const { status, stderr } = vitest(example('vitest', fixtureFiles(null)), [...args, ...OWN]);
      expect(stderr).toContain('0 passed, 1 failed');
      expect(status).toBe(1);
    },
  );

  test('fails the tests when it is asked for without the plugin', () => {
    const { status, output } = vitest(example('vitest', SETUP_ONLY), [], { HOTATO_SUITE: '1' });
    expect(output).toContain('nothing is set up to run it');
    expect(status).toBe(1);
  });

  test.runIf(process.platform === 'linux').each(['forks', 'threads'])(
    'sees the flag without the plugin, in %s',
    (pool) => {
      const { status, output } = vitest(example('vitest', SETUP_ONLY), [`--pool=${pool}`, '--', '--hotato-suite']);
      expect(output).toContain('nothing is set up to run it');
      expect(status).toBe(1);
    },
  );
});
