import { loadFixtures } from '@hotato/api';
import { expect, test } from 'vitest';
import { runAction } from '../support/action.js';
import { configWith, tunableAgent } from '../support/config.js';
import { folderWith, hotato, hotatoJson } from '../support/index.js';
import { steppedAgent } from '../support/stepped-agent.js';

test('a class is written out as fixtures, whose labels judge the recordings of a benchmark', async () => {
  const cwd = folderWith();
  await hotato('export --suite pauses-defects --with-audio --out bad', cwd);
  const { json } = await hotatoJson('benchmark --stack vapi --recordings bad/audio --scenarios bad/scenarios', cwd);
  expect(json.events.map(({ verdict }) => verdict.reasons.join())).toEqual(
    Array(12).fill(expect.stringContaining('before the caller had finished')),
  );
  const own = await hotato('export --scenarios bad/scenarios --audio bad/audio --with-audio', cwd);
  expect([own.status, own.stderr]).toEqual([2, expect.stringContaining('--with-audio is for a bundled suite.')]);
});

test('tune takes a class in place of contracts, and says how to check the winner', async () => {
  const cwd = folderWith({ 'hotato.config.ts': configWith(`agent: ${tunableAgent}, settings: { ms: [100, 600] }`) });
  const { status, stdout } = await hotato('tune --suite backchannels --turn 0 --confirmations 1', cwd);
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/With ms: 600,.*hotato run --suite backchannels --live\n$/s),
  ]);
});

test('loadFixtures takes a bundled suite by its name', () => {
  expect(loadFixtures({ suite: 'pauses' })).toHaveLength(12);
  expect(() => loadFixtures({ suite: 'nosie' })).toThrow('Did you mean "noise"?');
  expect(() => loadFixtures({ suite: 'noise' }, { trustedKeys: 'keys' })).toThrow('"trustedKeys"');
  expect(() => loadFixtures({ suite: 'noise', stack: 'vapi' })).toThrow('"stack"');
  expect(() => loadFixtures({ suite: undefined })).toThrow('"suite" in loadFixtures()');
});

test('the Action plays a class to the agent, and refuses to be green with none', async () => {
  const { url } = await steppedAgent({ answerAfter: 1.8 });
  const inputs = { 'bundled-suite': 'pauses' };
  const called = await runAction(folderWith(), { inputs: { ...inputs, 'agent-url': url }, isBundled: false });
  expect(called.outputs).toMatchObject({ status: 'fail', failed: '3' });
  expect((await runAction(folderWith(), { inputs })).summary).toContain('"bundled-suite" has no agent to call.');
});
