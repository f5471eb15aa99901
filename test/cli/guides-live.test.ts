import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buzz } from '@hotato/live/testing';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { deaf, holds } from '../support/calls.js';
import { followGuide } from '../support/guide.js';
import { folderWith, hotato, ROOT } from '../support/index.js';
import { blocksOf } from '../support/markdown.js';

/** A config's agent runs in real time, so these tests give an address in its place, and reach it on the stepped clock. */
const prepare = ({ text }) => text.replace(' --live', ' --agent-url ws://127.0.0.1:3000/media');

test('the guide to connecting an agent gets a verdict', async () => {
  const agent = () => ({ greeting: buzz(0.5), reply: buzz(8), stopAfter: 0.3 });
  await followGuide('docs/guides/connect-your-agent.md', { cwd: folderWith(), prepare, agent });
});

test('the guide to exploring finds a turn in which the agent is deaf, and then passes the fixed agent', async () => {
  const agent = ({ status }) => ({
    greeting: buzz(3),
    reply: buzz(4),
    stopAfter: (turn) => (status === 1 && turn === 2 ? Infinity : 0.5),
  });
  await followGuide('docs/guides/explore.md', { cwd: folderWith(), agent });
});

test('the guide to fixing a failure goes from a failing replay to an improved trial', async () => {
  const cwd = folderWith({ 'yield.wav': deaf, 'hold.wav': holds });
  const labels = { 'wrong-day': 'yield', 'wrong-name': 'yield', 'wrong-order': 'yield', mhm: 'hold' };
  for (const [id, label] of Object.entries(labels))
    await hotato(`contract create --stereo ${label}.wav --onset 2 --expect ${label} --id ${id} --out contracts`, cwd);

  const agent = () => {
    const [, minDuration] = /minDuration: (\d+)/.exec(readFileSync(join(cwd, 'agent.ts'), 'utf8'));
    return { stopAfter: minDuration / 1000, greeting: buzz(9) };
  };
  const { runs } = await followGuide('docs/guides/fix-a-failure.md', { cwd, prepare, agent });
  expect(runs.map(({ status }) => status)).toEqual([1, 1, 0, 0, 0, 0]);
});

// These examples run in real time, in test/live.
test.for([
  ['tune', 'twilio-agent'],
  ['test-a-conversation', 'refund-agent'],
])('the code in the guide %s is that of examples/%s', ([guide, name]) => {
  const unindent = (code) => code.replace(/^ +/gm, '');
  const files = globSync('*.js', { cwd: join(ROOT, 'examples', name), absolute: true });
  const source = unindent(files.map((file) => readFileSync(file, 'utf8')).join('\n'));
  const quoted = blocksOf(`docs/guides/${guide}.md`).filter(({ language }) => language === 'js');
  expect(quoted).not.toEqual([]);
  expect(quoted.filter(({ text }) => !source.includes(unindent(text)))).toEqual([]);
});
