import { loadCall, transcribe } from '@hotato/api';
import { type Call, encodeWav, resample } from '@hotato/core';
import { builtInVoice } from '@hotato/speech';
import { beforeAll, describe, expect, test } from 'vitest';
import { quick } from '../../../test/support/calls.js';
import * as matchers from './index.js';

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
  let call: Call;
  beforeAll(async () => {
    const speech = await builtInVoice().speak('So that is account 2 6 5 0 4, and I owe you $15.20.');
    const agent = new Float32Array(8000 * 8);
    agent.set(resample(speech, 8000).samples, 4000);
    call = await transcribe(loadCall(encodeWav([new Float32Array(agent.length), agent], 8000, 'mulaw')), {
      cache: false,
    });
  }, 120_000);

  test('what was said passes, and its near misses were not said', () => {
    expect(call).toHaveSaid('26504');
    expect(call).toHaveSaid('$15.20');
    for (const miss of ['26540', '$50.20', 'I promise']) expect(call).not.toHaveSaid(miss);
  });

  test.each(['2650', '$15'])('%s, which is a part of a number, does not pass', (part) => {
    expect(() => expect(call).toHaveSaid(part)).toThrow('Heard, as it was recognised');
  });
});
