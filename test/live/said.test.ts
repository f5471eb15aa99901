import { callAgent, interrupt } from '@hotato/api';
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
