import { loadCall, transcribe } from '@hotato/api';
import { encodeWav, resample } from '@hotato/core';
import { named } from '@hotato/findings';
import { toSavedCheck } from '@hotato/report/review';
import { builtInVoice } from '@hotato/speech';
import { describe, expect, test } from 'vitest';
import { quick } from '../../../test/support/calls.js';
import * as matchers from './index.js';
import { toHaveSaid } from './to-have-said.js';

expect.extend({ ...matchers });

const saying = (...texts) =>
  loadCall({ transcript: texts.map((text, at) => ({ role: 'agent', text, start: 4 * at, end: 4 * at + 3 })) });
const right = saying('Hello.', 'I will refund order four four seven one.');
const stale = saying('Hello.', 'I will refund order 4417, and call 415-555-0132.');

test('a string is words, and a RegExp a pattern that ignores case', () => {
  expect(right).toHaveSaid('4471', { after: 2 });
  expect(right).toHaveSaid(/ORDER (?<digit>\d)\k<digit>71/);
  expect(right).not.toHaveSaid('4417');
  expect(right).not.toHaveSaid(/hello/, { after: 3.5 });
});

test('a failure shows what was heard, masked', () => {
  expect(() => expect(stale).toHaveSaid('4471')).toThrowErrorMatchingInlineSnapshot(`
    [Error: expect(call).toHaveSaid('4471')

    Expected: the agent says '4471'
    Seen:     It is never said.

    Heard:
        0.00 s  Hello.
        4.00 s  I will refund order 4417, and call [redacted].]
  `);
});

test('so does a failure under .not, which masks the phrase too', () => {
  expect(() => expect(stale).not.toHaveSaid('415 555 0132')).toThrowErrorMatchingInlineSnapshot(`
    [Error: expect(call).not.toHaveSaid('[redacted]')

    Expected: the agent never says '[redacted]'
    Seen:     It is said in turn 1 (agent).
    When:     4.00 s

    Heard:
        0.00 s  Hello.
        4.00 s  I will refund order 4417, and call [redacted].]
  `);
  expect(() => expect(stale).not.toHaveSaid(/\b415[- ]?555[- ]?0132/)).toThrow(/^(?!.*0132)/s);
});

test('what reporters save holds neither the words of the call nor the phrase', () => {
  const { finding } = toHaveSaid.call({ isNot: true }, stale, '415 555 0132');
  const saved = toSavedCheck(named({ source: 'matcher', name: 'said', id: 'said', title: 'said' }, finding));
  expect(saved.status).toBe('fail');
  expect(JSON.stringify(saved)).not.toMatch(/refund|4417|555.0132/);
});

test('a recording needs its words', () => {
  expect(() => expect(loadCall(quick)).not.toHaveSaid('4471')).toThrowErrorMatchingInlineSnapshot(`
    [HotatoError: expect(call).not.toHaveSaid('4471')

    Expected: the agent never says '4471'
    Seen:     There is no transcript. Have the audio recognised, with await transcribe(call) or --transcribe. Or supply one, with "transcript" in loadCall() or --transcript.]
  `);
});

test('of a list, enough calls must say it, and under .not enough must not', () => {
  const calls = [right, right, stale];
  expect(calls).toHaveSaid('4471', { passRate: 0.6 });
  expect(() => expect(calls).toHaveSaid('4471')).toThrow('2 of 3 runs passed');
  expect(calls).not.toHaveSaid('4417', { passRate: 0.6 });
  expect(() => expect(calls).not.toHaveSaid('4417')).toThrow('This is run 3');
  expect(() => expect([right, loadCall(quick)]).not.toHaveSaid('4417')).toThrow('There is no transcript');
});

test.each([
  ['a string of words', [4471]],
  ['a string of words', ['']],
  ['a string of words', []],
  ['no word or number', ['...']],
  ["'interrupt', or a time", ['a', { after: 'barge-in' }]],
  ['Did you mean "agent"', ['a', { role: 'agnet' }]],
  ['too many arguments', ['a', {}, 'b']],
  ['would match anything', [/refund|/]],
])('throws, even under .not: %s (%#)', (message, args) => {
  expect(() => expect(right).toHaveSaid(...args)).toThrow(message);
  expect(() => expect(right).not.toHaveSaid(...args)).toThrow(message);
});

describe('with the built-in recogniser, over a telephone line', { timeout: 120_000 }, () => {
  async function hear(text, voice) {
    const { samples } = resample(await builtInVoice(voice).speak(text), 8000);
    const agent = new Float32Array(samples.length + 8000);
    agent.set(samples, 4000);
    return transcribe(loadCall(encodeWav([new Float32Array(agent.length), agent], 8000, 'mulaw')), { cache: false });
  }

  test('a number that is clearly another was not said', async () => {
    const call = await hear('Your order number is 4417.', 'awb');
    expect(call).toHaveSaid('4417');
    expect(call).not.toHaveSaid('4471');
  });

  test('a number whose first digit sounds like a word was said, and the rest of it alone does not pass', async () => {
    const call = await hear('Let me read that back: 2 6 9 1 5 6. Is that right?', 'rms');
    expect(call).toHaveSaid('269156');
    expect(() => expect(call).toHaveSaid('69156')).toThrow('Heard, as it was recognised');
  });

  test('the dollars of an amount do not pass without its cents', async () => {
    const call = await hear('The total is $42.50.', 'rms');
    expect(call).toHaveSaid('$42.50');
    expect(() => expect(call).toHaveSaid('$42')).toThrow('Heard, as it was recognised');
  });
});
