import { buzz } from '@hotato/live/testing';
import { expect, test } from 'vitest';
import { deaf, holds } from '../support/calls.js';
import { folderWith, hotato } from '../support/index.js';
import { blocksOf, commandsOf } from '../support/markdown.js';
import { steppedAgent } from '../support/stepped-agent.js';

test('the whole ladder of docs/reference/fixing.md runs, from a failing replay to an improved trial', async () => {
  const folder = folderWith({
    'yield.wav': deaf,
    'hold.wav': holds,
    'agent.ts': 'new AgentSession({ turnHandling: { interruption: { minDuration: 1500 } } });',
  });
  for (const [id, label] of Object.entries({ a: 'yield', b: 'yield', c: 'yield', mhm: 'hold' }))
    await hotato(
      `contract create --stereo ${label}.wav --onset 2 --expect ${label} --id ${id} --out contracts`,
      folder,
    );

  const [before, after] = [1.5, 0.6].map((stopAfter) => ({ stopAfter, greeting: buzz(9) }));
  const runs = [];
  for (const { command } of commandsOf(blocksOf('docs/reference/fixing.md')[0])) {
    const agent = command.includes('--live') && (await steppedAgent(command.includes('calls/before') ? before : after));
    runs.push(await hotato(command.replace('hotato ', '').replace('--live', `--agent-url ${agent.url}`), folder));
  }
  expect(runs.map(({ status }) => status)).toEqual([1, 1, 0, 0, 0, 0]);
  expect(runs[3].stdout).toContain('minDuration: 1400');
  expect(runs[5].stdout).toContain('IMPROVED. Fixed: 3 of the 3');
});
