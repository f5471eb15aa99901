import { backchannel, callAgent, hangUp, interrupt, loadFixtures, noise, replay, twilioStream } from 'hotato';
import { afterAll, test } from 'vitest';
import { listen } from './agent.js';

const server = await listen('127.0.0.1', 0);
afterAll(server.close);

const agent = twilioStream(server.url);
const call = (...script) => callAgent(agent, { script, stack: 'twilio' });

test.concurrent('stops when the caller cuts in, then answers in time', async ({ expect }) => {
  const interrupted = await call(interrupt('correction', { after: 1 }));
  expect(interrupted).toYield({ within: 0.8 });
  expect(interrupted).toRespondWithin(1.5);
});

test.concurrent('keeps talking through "yeah" and a burst of noise', async ({ expect }) => {
  expect(await call(backchannel('yeah', { after: 1 }), noise({ after: 3 }), hangUp())).toHoldThrough();
});

test.concurrent.for(loadFixtures('contracts'))('$id, replayed', async (contract, { expect }) => {
  expect(await replay(contract, agent, { repetitions: 2, concurrency: 2 })).toMatchLabel();
});
