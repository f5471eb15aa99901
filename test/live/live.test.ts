import { join } from 'node:path';
import { voice } from '@hotato/corpus';
import { buzz, serve, servePcm, serveTwilio } from '@hotato/live/testing';
import { describe, expect, test } from 'vitest';
import { runAction } from '../support/action.js';
import { configWith } from '../support/config.js';
import { contractWith, pinnedBug } from '../support/contracts.js';
import { addFiles, example, expectToFitSchema, folderWith, nodeAsync, ROOT, spawnHotato } from '../support/index.js';

const greeting = buzz(9);
async function callJson(command, cwd, env) {
  const { status, stdout } = await spawnHotato(`${command} --format json`, cwd, env);
  return { status, json: JSON.parse(stdout) };
}

// Real time on a shared machine: a stall makes a take not scorable, which is the product working.
describe.concurrent('against a running agent', { timeout: 90_000, retry: 1 }, () => {
  test('an agent that hangs up passes nothing, and one that is not there is an error', async () => {
    const agent = await serve((socket) => socket.close());
    const command = `contract verify contracts --agent-url ${agent.url}`;
    const { cwd } = pinnedBug();
    expect(await spawnHotato(command, cwd)).toMatchObject({ status: 1, stdout: expect.stringContaining('hung up') });
    await agent[Symbol.asyncDispose]();
    expect(await callJson(`${command} --agent-wait 0`, cwd)).toMatchObject({
      status: 2,
      json: { error_code: 'backend_unavailable' },
    });
  });

  test('the bundled battery gives a first verdict', async () => {
    await using agent = await servePcm({ greeting: voice('agent-order'), stopAfter: 0.1 });
    const { status, json } = await callJson(
      `run --suite barge-in --agent-url ${agent.url} --transport pcm --concurrency 10 --after 1`,
      folderWith(),
    );
    expectToFitSchema(json, 'envelope');
    expect(json.events.filter(({ verdict }) => !verdict.passed).map(({ event_id }) => event_id)).toEqual([
      'backchannel',
      'echo',
    ]);
    expect([status, json.evidence, json.offline]).toEqual([1, 'live', false]);
  });

  test("the Action waits for the agent's port, and calls it", async () => {
    await using agent = await serveTwilio({ sendsClear: false });
    const { cwd } = pinnedBug();
    const { outputs, summary } = await runAction(cwd, { inputs: { 'agent-url': agent.url, 'fail-on': 'new-failure' } });
    expect(outputs).toMatchObject({ status: 'fail', regressed: '1' });
    expect(summary).toMatch(/live call/i);

    const gone = await serve(() => {});
    await gone[Symbol.asyncDispose]();
    const late = await runAction(cwd, { inputs: { 'agent-url': gone.url, 'agent-wait': '0.5' } });
    expect([late.outputs.status, late.summary]).toEqual(['error', expect.stringContaining('Nothing listened')]);
  });

  test("a config's socket is paced apart from the config's own work", async () => {
    await using agent = await serveTwilio({ greeting, sendsClear: false });
    const { cwd } = pinnedBug();
    const busy = 'setInterval(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400), 500);';
    addFiles(cwd, { 'hotato.config.ts': configWith(`agent: twilioStream('${agent.url}')`, busy) });
    expect(await spawnHotato('contract verify contracts --live --turn 0', cwd)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('No "clear" arrived'),
    });
  });

  test('the suite gate replays too', async () => {
    await using agent = await serveTwilio({ greeting, sendsClear: false });
    const cwd = example('vitest');
    contractWith({ parent: join(cwd, 'contracts') });
    const args = [join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', '--', '--hotato-suite-contracts=contracts'];
    const { status, output } = await nodeAsync(args, cwd, { HOTATO_SUITE_AGENT_URL: agent.url });
    expect(output).toContain('No "clear" arrived');
    expect(status).toBe(1);
  });
});
