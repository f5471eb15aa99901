import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { addFiles, example, hotato, interruption, node, ROOT } from '../support/index.js';

const configWith = (before = '') => `import { hotato } from 'hotato/vitest/plugin'; import './settings.js'; ${before}
  export default { plugins: [hotato()], test: { globals: true, reporters: [['hotato/vitest/reporter', { outputFile: 'out/results.json' }]] } };`;
const testWith = (body) => ({
  'agent.test.ts': `import { callAgent, inProcess, interrupt, loadCall } from 'hotato'; test('stops', async () => { ${body} });`,
});
const vitest = (folder, env, ...args) =>
  node([join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', ...args], folder, env);
const project = (body) =>
  example('vitest', {
    'vitest.config.ts': configWith(`if (process.env.BREAK) throw new Error('Broken');`),
    'settings.js': '',
    'call.wav': interruption({ stopAfter: 0.7 }),
    ...testWith(body),
  });
const prove = async (folder) => (await hotato('prove --saved out/results.json', folder)).status;
const PASSING = `expect(loadCall('call.wav')).toYield();`;

describe('an earlier pass does not survive', () => {
  test('a config that does not parse, or that throws', async () => {
    const folder = project(PASSING);
    expect([vitest(folder).status, await prove(folder)]).toEqual([0, 0]);

    addFiles(folder, { 'settings.js': 'export const = ;' });
    expect([vitest(folder).status, await prove(folder)]).toEqual([1, 2]);
    addFiles(folder, { 'settings.js': '' });
    expect(await prove(folder)).toBe(0);

    expect([vitest(folder, { BREAK: '1' }).status, await prove(folder)]).toEqual([1, 2]);
  });

  test('a gate that cannot run, as when its address is empty', async () => {
    const folder = project(PASSING);
    const { status, stderr } = vitest(folder, { HOTATO_SUITE_AGENT_URL: '' }, '--', '--hotato-suite');
    expect([status, await prove(folder)]).toEqual([2, 2]);
    expect(stderr).toContain('HOTATO_SUITE_AGENT_URL is set but empty');
  });
});

test('a bound that is raised in a test file is listed, though no verdict changes', async () => {
  const folder = project(`${PASSING} expect(loadCall('call.wav')).not.toYield({ within: 0.5 });`);
  vitest(folder);
  addFiles(folder, {
    'base.json': readFileSync(join(folder, 'out/results.json')),
    ...testWith(
      `expect(loadCall('call.wav')).toYield({ within: 3 }); expect(loadCall('call.wav')).not.toYield({ within: 0.1 });`,
    ),
  });
  vitest(folder);
  const { stdout } = await hotato('report out/results.json --base base.json --format md', folder);
  expect(stdout.split('\n')[0]).toBe('## ✅ hotato PASS: 2 passed · terms changed in 2 checks: 2 loosened');
});
