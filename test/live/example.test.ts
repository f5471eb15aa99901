import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { parse } from 'yaml';
import { runAction } from '../support/action.js';
import { startAgent } from '../support/example-agent.js';
import { example, nodeAsync, ROOT } from '../support/index.js';
import { findFreePort } from '../support/ports.js';

const INTERRUPTION = 'contracts/stops-for-a-correction.hotato';
const FALSE_STOP = 'contracts/talks-through-mhm.hotato';

test.concurrent.for([
  ['an interruption is green', INTERRUPTION, {}, 0, 'PASS stops-for-a-correction'],
  ['and red once the agent stops sending clear', INTERRUPTION, { SEND_CLEAR: '0' }, 1, 'No "clear" arrived'],
  ['a false stop is red', FALSE_STOP, { MIN_SPEECH_MS: '100' }, 1, 'a sound that it should have talked through'],
  ['and green once the agent is fixed', FALSE_STOP, {}, 0, 'PASS talks-through-mhm'],
])('%s', async ([, contract, env, status, text], context) => {
  const { hotato } = await startAgent(context, env);
  const run = await hotato(`contract verify ${contract} --transport twilio`);
  context.expect(run).toMatchObject({ status, stdout: context.expect.stringContaining(text) });
});

test.concurrent('the agent passes the bundled battery', async (context) => {
  const { hotato } = await startAgent(context);
  const run = await hotato('run --suite barge-in --concurrency 10');
  context.expect(run).toMatchObject({ status: 0, stdout: context.expect.stringContaining('10 passed') });
});

test("the workflow's inputs make the Action start the agent and call it", async (context) => {
  const cwd = example('twilio-agent');
  const { steps } = parse(readFileSync(join(cwd, 'workflow.yml'), 'utf8')).jobs.contracts;
  // The stored recording of the false stop fails, so only a live call can pass.
  const inputs = { ...steps.find(({ uses }) => uses?.includes('/hotato@')).with, concurrency: '2' };
  const run = await runAction(cwd, { inputs, env: { PORT: String(await findFreePort()), PATH: process.env.PATH } });
  context.expect(run).toMatchObject({ status: 0, outputs: { status: 'pass' } });
});

test("the example's own tests pass", async ({ expect }) => {
  const run = await nodeAsync([join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run'], example('twilio-agent'));
  expect(run).toMatchObject({ status: 0, stdout: expect.stringContaining('4 passed') });
});
