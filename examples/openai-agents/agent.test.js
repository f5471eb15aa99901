import { callAgent, hangUp, interrupt, noise, twilioStream } from 'hotato';
import { afterAll, test } from 'vitest';
import { listen } from './agent.js';
import { chooseModel } from './model.js';

const server = await listen('127.0.0.1', 0, await chooseModel());
afterAll(server.close);

const agent = twilioStream(server.url);
const call = (...script) => callAgent(agent, { script, stack: 'twilio' });

test.concurrent('stops when the caller cuts in, then answers in time', async ({ expect }) => {
  const interrupted = await call(interrupt('correction', { after: 1 }));
  expect(interrupted).toYield({ within: 0.8 });
  expect(interrupted).toRespondWithin(1.5);
});

test.concurrent('keeps talking through a faint noise', async ({ expect }) => {
  expect(await call(noise({ after: 1, db: -15 }), hangUp())).toHoldThrough();
});
