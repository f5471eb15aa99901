import { callAgent, interrupt } from '@hotato/api';
import { createCall } from '@hotato/core';
import { inProcess } from '@hotato/live';
import { talkingAgent } from '@hotato/live/testing';
import { expect, test } from 'vitest';
import { check } from '../support/talk.js';

const READ_BACK = 'Thank you for waiting, I will read all of that back to you now. The code is 9 3 0 6.';
const CORRECTION = 'Sorry about that. Order 4 4 7 1, and I will send it now.';

test.for([
  ['its audio alone', undefined],
  ["the stack's text", () => ({ transcript: [READ_BACK, CORRECTION].map((text) => ({ role: 'agent', text })) })],
])('an interrupted agent said what was played, by %s', { timeout: 120_000 }, async ([, evidence]) => {
  const agent = inProcess(await talkingAgent({ replies: [[READ_BACK], [CORRECTION]] }));
  const call = await callAgent(agent, { script: [interrupt('wait-hold-on', { after: 1.5 })], evidence });
  const said = (text, after?) => check(call, 'said', { text, after }).status;
  expect({
    played: said('thank you'),
    playedTooSoon: said('thank you', 'interrupt'),
    cleared: said('9306'),
    corrected: said('order 4471', 'interrupt'),
  }).toEqual({ played: 'PASS', playedTooSoon: 'FAIL', cleared: 'FAIL', corrected: 'PASS' });
});

test.for([false, true])(
  'text is not heard once the caller has hung up, by its times alone (paced: %s)',
  async (isPaced) => {
    const agent = inProcess(await talkingAgent({ replies: [[READ_BACK]], isPaced }));
    const script = async (caller) => {
      await caller.backchannel('mhm', { after: 1.5 });
      await caller.hangUp();
    };
    const { recording, live } = await callAgent(agent, { script });
    const call = createCall({
      name: 'call',
      stack: 'generic',
      recording,
      live,
      transcript: [{ role: 'agent', speaker: 'agent', text: READ_BACK, start: 0.2 }],
    });
    expect(live.hungUpOn.unplayedSec > 1).toBe(!isPaced);
    expect(check(call, 'said', { text: 'thank you' }).status).toBe('PASS');
    expect(check(call, 'said', { text: '9306' }).status).not.toBe('PASS');
  },
);
