import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findSpeechFolder } from '@hotato/speech';
import { describe, test } from 'vitest';
import { runAction } from '../support/action.js';
import { addFiles, example, nodeAsync, ROOT } from '../support/index.js';
import { blocksOf } from '../support/markdown.js';
import { findFreePort } from '../support/ports.js';

const VITEST = join(ROOT, 'node_modules/vitest/vitest.mjs');
const SHOWN_IN_GUIDE = blocksOf('docs/guides/test-a-conversation.md')
  .find(({ language }) => language === 'text')
  .text.replace(' …', '');
const findPorts = async () => ({ PORT: String(await findFreePort()), OTLP_PORT: String(await findFreePort()) });

const runs = (bugs) =>
  test.concurrent.for(bugs)('%s', { timeout: 300_000 }, async ([BUG, words], { expect }) => {
    const { status, stdout, stderr } = await nodeAsync([VITEST, 'run'], example('refund-agent'), {
      ...(await findPorts()),
      BUG,
    });
    expect(stdout + stderr).toMatch(words);
    expect(status).toBe(BUG ? 1 : 0);
  });

// In two groups, since each call loads the speech engines.
describe("the example's test is green with no bug, and catches", () => {
  runs([
    ['', /1 passed/],
    ['stale-number', /Error: expect\(call\)\.toHaveSaid\('4471'/],
    ['double-refund', SHOWN_IN_GUIDE],
    ['no-refund', /had not called issue_refund.*on its way/],
  ]);
});

describe('and also', () => {
  runs([
    ['deaf', /toYield.*never stopped/s],
    ['slow-tool', /toRespondWithin.*lookup_order/s],
  ]);

  test.concurrent('the Action plays the scenario, and judges words and tools', { timeout: 300_000 }, async ({
    expect,
  }) => {
    const cwd = example('refund-agent');
    const written = `${readFileSync(join(cwd, 'refund.test.yaml'))}scenario: refund.scenario.yaml\n`;
    addFiles(cwd, { 'played.yaml': written });
    const inputs = { config: 'hotato.config.js', test: 'played.yaml' };
    const env = { ...(await findPorts()), PATH: process.env.PATH, HOTATO_SPEECH_DIR: findSpeechFolder() };
    expect(await runAction(cwd, { inputs, env, isBundled: true })).toMatchObject({
      status: 0,
      outputs: { status: 'pass' },
    });
  });
});
