import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { backchannel, callAgent, hangUp, interrupt, twilioStream } from '@hotato/live';
import { serve } from '@hotato/live/testing';
import * as matchers from '@hotato/matchers';
import { describe, expect, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { example, folderWith, nodeAsync, ROOT } from '../support/index.js';

expect.extend(matchers);

const cwd = example('openai-agents');
const { startStandIn } = await import(pathToFileURL(join(cwd, 'stand-in/server.js')).href);

/** The variables that put a process under the connection guard, and a way to read what it then tried. */
function guard(allowedAddress = '') {
  const log = join(folderWith({ 'connections.log': '' }), 'connections.log');
  const preload = JSON.stringify(join(ROOT, 'test/support/connection-guard.cjs'));
  return {
    env: { NODE_OPTIONS: `--require ${preload}`, CONNECTION_LOG: log, ALLOWED_ADDRESS: allowedAddress },
    attempts: () => readFileSync(log, 'utf8').split('\n').filter(Boolean),
  };
}

/** Starts the example's server under the guard. `stop` gives all that it printed as errors, and all that it dialled. */
async function startServer({ onTestFinished }, modelUrl, { allowed = new URL(modelUrl).host, ...variables } = {}) {
  const { env, attempts } = guard(allowed);
  const server = spawn(process.execPath, ['server.js'], {
    cwd,
    env: { PORT: '0', REALTIME_URL: modelUrl, OPENAI_API_KEY: 'unused', ...env, ...variables },
  });
  onTestFinished(() => server.kill());
  const closed = once(server, 'close');
  let stderr = '';
  server.stderr.on('data', (text) => {
    stderr += text;
  });
  const failed = closed.then(() => Promise.reject(new Error(`The server ended. ${stderr}`)));
  const [url] = /ws:\S+/.exec(await Promise.race([once(server.stdout, 'data'), failed]));
  // The SDK uploads any traces that it has as it ends, so the log is read after that.
  async function stop() {
    server.kill();
    await closed;
    return { stderr, attempts: attempts() };
  }
  return { agent: twilioStream(url), stop };
}

/** Places one call, and checks that the agent dialled only the stand-in and asked it not to trace. */
async function callExample(context, step, variables) {
  const events = [];
  const model = await startStandIn({ onEvent: (event) => events.push(event) });
  context.onTestFinished(model.close);
  const { agent, stop } = await startServer(context, model.url, variables);
  const call = await callAgent(agent, { script: [step, hangUp()] });
  const sent = (wanted) => events.filter(({ type }) => type === wanted);

  context.expect(await stop()).toEqual({ stderr: '', attempts: [`allowed ${new URL(model.url).host}`] });
  const tracing = sent('session.update').flatMap(({ session }) => ('tracing' in session ? [session.tracing] : []));
  context.expect(tracing).toEqual([null]);
  return { call, truncatedAtSec: sent('conversation.item.truncate').map(({ audio_end_ms }) => audio_end_ms / 1000) };
}

const spansOf = (call, wanted) => call.trace.spans.filter(({ type }) => type === wanted);

// Real time on a shared machine: a stall leaves a call with no verdict.
describe.concurrent("the OpenAI Agents SDK's Twilio transport", { retry: 2 }, () => {
  test.for([
    ['is still sending its reply', 1, false],
    ['has sent all of its reply', 3, true],
  ])('is green when the caller cuts in and the model %s', async ([, after, hasSentAll], context) => {
    const { call, truncatedAtSec } = await callExample(context, interrupt('correction', { after }));
    context.expect(call).toYield({ within: 0.8 });

    const [clear] = spansOf(call, 'clear');
    const earlierMarks = spansOf(call, 'mark').filter(({ start }) => start < clear.start);
    context.expect(earlierMarks.some(({ payload }) => payload.name.startsWith('done:'))).toBe(hasSentAll);
    // The SDK learns how much the caller heard only from the marks that hotato sends back.
    context.expect(truncatedAtSec).toEqual([expect.closeTo(after, 0)]);
  });

  test('is red without its clear, though it noticed the caller', async (context) => {
    const { call, truncatedAtSec } = await callExample(context, interrupt('correction'), { SEND_CLEAR: '0' });
    context.expect(() => expect(call).toYield({ within: 0.8 })).toThrow('No "clear" arrived');
    context.expect(truncatedAtSec).toHaveLength(1);
  });

  test('fails a hold when "mhm" makes it clear', async (context) => {
    const { call } = await callExample(context, backchannel('mhm'));
    context.expect(() => expect(call).toHoldThrough()).toThrow(/should have talked through\. A "clear" arrived/);
  });

  test("passes the example's own tests, which dial only their own servers", async ({ expect }) => {
    const { env, attempts } = guard();
    const vitest = join(ROOT, 'node_modules/vitest/vitest.mjs');
    const run = await nodeAsync([vitest, 'run'], cwd, { ...env, REALTIME_URL: '' });
    expect(run).toMatchObject({ status: 0, stdout: expect.stringContaining('2 passed') });
    expect(new Set(attempts().map((line) => line.split(':')[0]))).toEqual(new Set(['allowed 127.0.0.1']));
  });
});

test('the guard records and refuses a connection to any other server', async (context) => {
  const onConnection = vi.fn();
  await using other = await serve(onConnection);
  const { agent, stop } = await startServer(context, other.url, { allowed: '' });
  await expect(callAgent(agent, { script: [interrupt()] })).rejects.toThrow('close code 1011');
  expect(await stop()).toEqual({
    stderr: expect.stringContaining('The call could not reach the model: The guard refused'),
    attempts: [`refused ${new URL(other.url).host}`],
  });
  expect(onConnection).not.toHaveBeenCalled();
});

test('the stand-in cancels a response, and refuses to truncate it beyond what it sent', async ({ onTestFinished }) => {
  const model = await startStandIn();
  const socket = new WebSocket(model.url);
  onTestFinished(() => {
    socket.close();
    model.close();
  });
  const send = (event) => socket.send(JSON.stringify(event));
  const next = (type) =>
    new Promise((resolve) =>
      socket.on('message', (data) => {
        const event = JSON.parse(data);
        if (event.type === type) resolve(event);
      }),
    );

  await next('session.created');
  send({ type: 'response.create' });
  const { item_id } = await next('response.output_audio.delta');
  send({ type: 'response.cancel' });
  expect((await next('response.done')).response.status).toBe('cancelled');
  send({ type: 'conversation.item.truncate', item_id, content_index: 0, audio_end_ms: 7000 });
  expect((await next('error')).error.message).toContain('cannot be cut at 7000 ms');
});
