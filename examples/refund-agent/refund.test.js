import { callAgent, otlp, twilioStream } from 'hotato';
import { afterAll, expect, test } from 'vitest';
import { listen } from './phone.js';

const server = await listen('127.0.0.1', 0);
afterAll(server.close);

test('refunds the order that the caller corrected it to', async () => {
  const call = await callAgent(twilioStream(server.url), {
    evidence: otlp({ port: Number(process.env.OTLP_PORT ?? 4318) }),
    script: async (caller) => {
      await caller.say('I want a refund for order 4417');
      await caller.interrupt('No, 4471', { when: '4417' });
      await caller.waitFor({ tool: 'issue_refund' });
      const { text } = await caller.listen();
      if (/anything else/i.test(text)) await caller.say('No, thank you');
    },
  });
  expect(call).toYield({ within: 0.8 });
  expect(call).toRespondWithin(3);
  expect(call).toHaveSaid('4471', { after: 'interrupt' });
  expect(call).toHaveCalledTool('issue_refund', { args: { order: '4471' }, times: 1 });
  expect(call).toPassConversationTest('refund.test.yaml');
});
