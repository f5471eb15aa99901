import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { addFiles, example, fixtureFiles, hotato, interruption, node, ROOT } from '../support/index.js';
import { screen } from '../support/screen.js';

/** On a busy machine a call takes longer than the default of 5 s, and a test that timed out would be a check of its own. */
const configWith = (before = '') => `import { hotato } from 'hotato/vitest/plugin'; import './settings.js'; ${before}
  export default { plugins: [hotato()], test: { globals: true, testTimeout: 120_000, reporters: [['hotato/vitest/reporter', { outputFile: 'out/results.json' }]] } };`;
const testWith = (body) => ({
  'agent.test.ts': `import { loadCall } from 'hotato'; test('stops', async () => { ${body} });`,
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

test('what is changed in a test file is listed, and is no fix', async () => {
  const folder = project(PASSING);
  const run = (isEdited, stopAfter) => {
    const either = (before, after) => (isEdited ? after : before);
    addFiles(folder, {
      ...fixtureFiles(stopAfter),
      'slow.wav': interruption({ stopAfter: 1.5 }),
      'agent.test.ts': `import { backchannel, callAgent, inProcess, interrupt, loadCall, loadFixtures, replay } from 'hotato';
        const [call, slow] = [loadCall('call.wav'), loadCall('slow.wav')];
        const deaf = inProcess((line) => { line.play(loud); return () => {}; }, { sampleRate: 8000 });
        const loud = Int16Array.from({ length: 8000 * 20 }, (_, at) => 5000 * (1 + 0.6 * Math.sin(at / 300)) * Math.sin(at / 4));
        test('raised', () => expect(call).toYield({ within: ${either(1, 3)} }));
        test('negated and lowered', () => expect(call).not.toYield({ within: ${either(0.5, 0.1)} }));
        test('turned round', () => expect(slow)${either('', '.not')}.toYield());
        test('one deleted', () => { ${either('expect.soft(slow).toYield();', '')} expect(call).toYield(); });
        test('other audio', async () => expect(await replay(loadFixtures('own')[0], deaf)).not.toMatchLabel());
        test('other turn', async () => {
          const live = await callAgent(deaf, { script: [backchannel('mhm', { after: 1 }), backchannel('yeah', { after: 6 })] });
          expect(live).toHoldThrough(live.labels[${either(0, 1)}].at);
          live.save('live.wav');
          expect(loadCall('live.wav')).toHoldThrough(live.labels[0].at);
        });`,
    });
    vitest(folder);
    return readFileSync(join(folder, 'out/results.json'), 'utf8');
  };
  const base = run(false, 0.3);
  addFiles(folder, { 'base.json': base });
  expect(
    JSON.parse(base)
      .checks.slice(-3)
      .map(({ evidence }) => evidence),
  ).toEqual(['live', 'live', 'live']);
  run(true, 0.7);
  expect(screen(await hotato('report out/results.json --base base.json', folder))).toMatchInlineSnapshot(`
    "hotato PASS: 7 passed

    Strength of the evidence: 1 of 4 ("asserted"), since a saved result was not scored again.

    Against the base: 1 passing with no proof of a fix, 5 with changed terms, 1 removed.
      RELABELLED turned round › not.toYield: It now asserts the opposite.
      LOOSENED raised › toYield: The bound on time to yield rose from 1.00 s to 3.00 s.
      LOOSENED negated and lowered › not.toYield: The bound on time to yield fell from 0.50 s to 0.10 s.
      LOOSENED other audio › not.toMatchLabel(cut-in): The audio that it plays was replaced.
      LOOSENED other turn › toHoldThrough: It judged the caller's turn 1, and now judges the caller's turn 2.

    Listen: hotato-output/report.html
    [exit 0]"
  `);
});
