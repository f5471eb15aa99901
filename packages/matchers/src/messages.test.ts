// All that a user reads from each matcher: when it fails, when it passes under .not, and when it has no verdict.
import { join } from 'node:path';
import { loadCall, loadFixtures } from '@hotato/api';
import { describe, expect, test } from 'vitest';
import { answered, deaf, falseStop, holds, quick, slow } from '../../../test/support/calls.js';
import { fixtureFiles, folderWith, interruption } from '../../../test/support/index.js';
import * as matchers from './index.js';

expect.extend({ ...matchers });

const noCaller = interruption({ clip: null });

describe('toYield', () => {
  test('fails', () => {
    expect(() => expect(loadCall(slow)).toYield({ within: 1 })).toThrowErrorMatchingInlineSnapshot(`
      [Error: expect(call).toYield({ within: 1 })

      The agent stopped after 1.51 s, 0.51 s too late (allowed: stop within 1.00 s).
      Its voice was cut off in mid-sound.

                1s        2s        3s        4s        5s        6s
        caller  ··········███████████████████████···························
        agent   █████████████████████████·················█████████████·····
                          ▲ 2.00 s

      Try: lower the length of speech that counts as an interruption, and drop queued audio when the caller cuts in. Risk: it may then stop for "mhm".]
    `);
  });

  test('fails a list of calls', () => {
    expect(() =>
      expect([quick, deaf, quick].map((wav) => loadCall(wav))).toYield({ passRate: 0.9 }),
    ).toThrowErrorMatchingInlineSnapshot(`
      [Error: expect(call).toYield({ passRate: 0.9 })

      2 of 3 runs passed (needed: 90 %). pass@1 66.7 % (95 % interval 20.8 % to 93.9 %), pass@3 yes, pass^3 no. Times: p50 0.44 s, p95 0.44 s.
      This is run 2:

      The agent never stopped. It talked over the caller for 2.33 s (allowed: stop within 1.00 s).

                1s        2s        3s        4s        5s        6s
        caller  ··········███████████████████████···························
        agent   ████████████████████████████████████████████████████████████
                          ▲ 2.00 s

      Try: lower the length of speech that counts as an interruption, and drop queued audio when the caller cuts in. Risk: it may then stop for "mhm".]
    `);
  });

  test('passes under .not', () => {
    expect(() => expect(loadCall(quick)).not.toYield()).toThrowErrorMatchingInlineSnapshot(`
      [Error: expect(call).not.toYield()

      The agent stopped 0.44 s after the caller cut in at 2.00 s (allowed: 1.00 s).

                1s        2s        3s        4s        5s        6s
        caller  ··········███████████████████████···························
        agent   ██████████████····························█████████████·····
                          ▲ 2.00 s]
    `);
  });

  test('has no verdict', () => {
    expect(() => expect(loadCall(noCaller)).toYield()).toThrowErrorMatchingInlineSnapshot(`
      [HotatoError: expect(call).toYield()

      Not scorable: The caller never starts to speak while the agent is talking.
      Next: Use a call with an interruption in it, or give the onset of a faint one. Check that the caller is on channel 0 and the agent on channel 1, or name the channels.]
    `);
  });
});

describe('toHoldThrough', () => {
  test('fails', () => {
    expect(() => expect(loadCall(falseStop)).toHoldThrough(2)).toThrowErrorMatchingInlineSnapshot(`
      [Error: expect(call).toHoldThrough(2)

      The agent stopped 0.44 s after a sound that it should have talked through.
      Its voice was cut off in mid-sound.

                1s        2s        3s        4s        5s        6s
        caller  ··········███···············································
        agent   ██████████████··························█████████████·······
                          ▲ 2.00 s

      Try: raise the length of speech, or the number of words, that counts as an interruption. Risk: it may then miss a one-word "stop".]
    `);
  });

  test('passes under .not', () => {
    expect(() => expect(loadCall(holds)).not.toHoldThrough(2)).toThrowErrorMatchingInlineSnapshot(`
      [Error: expect(call).not.toHoldThrough(2)

      The agent kept talking through the sound at 2.00 s.

                1s        2s        3s        4s        5s        6s
        caller  ··········███···············································
        agent   ████████████████████████████████████████████████████████████
                          ▲ 2.00 s]
    `);
  });

  test('has no verdict', () => {
    expect(() => expect(loadCall(noCaller)).toHoldThrough(2)).toThrowErrorMatchingInlineSnapshot(`
      [HotatoError: expect(call).toHoldThrough(2)

      Not scorable: The caller makes no sound at 2.00 s.
      Next: The caller never speaks. Check that the caller is on channel 0 and the agent on channel 1, or name the channels.]
    `);
  });
});

describe('toRespondWithin', () => {
  test('fails', () => {
    expect(() => expect(loadCall(answered(3))).toRespondWithin(1)).toThrowErrorMatchingInlineSnapshot(`
      [Error: expect(call).toRespondWithin(1)

      The agent took 3.00 s to answer (allowed: 1.00 s).

                1s        2s        3s        4s        5s        6s
        caller  ███████████████████·········································
        agent   ·················································███████████
                                   ▲ 2.92 s

      Try: lower the silence that ends the caller's turn. Risk: it may then cut in when the caller pauses.]
    `);
  });

  test('passes under .not', () => {
    expect(() => expect(loadCall(answered(0.5))).not.toRespondWithin(1)).toThrowErrorMatchingInlineSnapshot(`
      [Error: expect(call).not.toRespondWithin(1)

      The agent took 0.50 s to answer (allowed: 1.00 s).

                1s        2s        3s        4s        5s        6s
        caller  ███████████████████·········································
        agent   ························█████████████·······················
                                   ▲ 2.92 s]
    `);
  });

  test('has no verdict', () => {
    expect(() => expect(loadCall(noCaller)).toRespondWithin(1)).toThrowErrorMatchingInlineSnapshot(`
      [HotatoError: expect(call).toRespondWithin(1)

      Not scorable: The caller never finishes a turn and waits for the agent, so there is no response to time.
      Next: Use a call in which the agent answers the caller. Check that the caller is on channel 0 and the agent on channel 1, or name the channels.]
    `);
  });
});

describe('toHaveNoIncidents', () => {
  test('fails', () => {
    expect(() => expect(loadCall(deaf)).toHaveNoIncidents()).toThrowErrorMatchingInlineSnapshot(`
      [Error: expect(call).toHaveNoIncidents()

      The call has 1 critical, 0 warnings.

      #1 CRITICAL barge-in at 2.00 s
        The agent never stopped. It talked over the caller for 2.33 s (allowed: stop within 1.00 s).

                  1s        2s        3s        4s        5s        6s
          caller  ··········███████████████████████···························
          agent   ████████████████████████████████████████████████████████████
                            ▲ 2.00 s

        Try: lower the length of speech that counts as an interruption, and drop queued audio when the caller cuts in. Risk: it may then stop for "mhm".]
    `);
  });

  test('passes under .not', () => {
    expect(() => expect(loadCall(quick)).not.toHaveNoIncidents()).toThrowErrorMatchingInlineSnapshot(`
      [Error: expect(call).not.toHaveNoIncidents()

      The call has no incidents.]
    `);
  });

  test('has no verdict', () => {
    expect(() => expect(loadCall(noCaller)).toHaveNoIncidents()).toThrowErrorMatchingInlineSnapshot(`
      [HotatoError: expect(call).toHaveNoIncidents()

      Not scorable: The caller never speaks, so there are no turns to judge.
      Next: Check that the caller is on channel 0 and the agent on channel 1, or name the channels.]
    `);
  });
});

describe('toMatchLabel', () => {
  const fixtureWith = (wav) =>
    loadFixtures(join(folderWith({ ...fixtureFiles(null), 'own/audio/cut-in.example.wav': wav }), 'own'))[0];

  test('fails', () => {
    expect(() => expect(fixtureWith(slow)).toMatchLabel()).toThrowErrorMatchingInlineSnapshot(`
      [Error: expect(fixture).toMatchLabel() // cut-in

      The agent stopped after 1.51 s, 0.51 s too late (allowed: stop within 1.00 s).
      Its voice was cut off in mid-sound.

                1s        2s        3s        4s        5s        6s
        caller  ··········███████████████████████···························
        agent   █████████████████████████·················█████████████·····
                          ▲ 2.00 s

      Try: lower the length of speech that counts as an interruption, and drop queued audio when the caller cuts in. Risk: it may then stop for "mhm".]
    `);
  });

  test('passes under .not', () => {
    expect(() => expect(fixtureWith(quick)).not.toMatchLabel()).toThrowErrorMatchingInlineSnapshot(`
      [Error: expect(fixture).not.toMatchLabel() // cut-in

      The agent stopped 0.44 s after the caller cut in at 2.00 s (allowed: 1.00 s).

                1s        2s        3s        4s        5s        6s
        caller  ··········███████████████████████···························
        agent   ██████████████····························█████████████·····
                          ▲ 2.00 s]
    `);
  });

  test('has no verdict', () => {
    expect(() => expect(fixtureWith(noCaller)).toMatchLabel()).toThrowErrorMatchingInlineSnapshot(`
      [HotatoError: expect(fixture).toMatchLabel() // cut-in

      Not scorable: The caller makes no sound at 2.00 s.
      Next: The caller never speaks. Check that the caller is on channel 0 and the agent on channel 1, or name the channels.]
    `);
  });
});

describe('toPassConversationTest', () => {
  const saying = (text) => loadCall({ transcript: [{ role: 'agent', text }] });
  const requiring = (assertion) => ({ id: 'refund', assertions: { deterministic: [assertion] } });
  const promise = requiring({ id: 'said', kind: 'phrase', regex: 'refund' });
  const payment = requiring({ id: 'paid', kind: 'tool_call', name: 'issue_refund' });

  test('fails', () => {
    expect(() => expect(saying('Goodbye.')).toPassConversationTest(promise)).toThrowErrorMatchingInlineSnapshot(`
      [Error: expect(call).toPassConversationTest('refund')

      FAIL said (phrase)
        Expected: someone says /refund/
        Seen:     It is never said.

      ungrouped     0 passed, 1 failed]
    `);
  });

  test('passes under .not', () => {
    expect(() =>
      expect(saying('Here is your refund.')).not.toPassConversationTest(promise),
    ).toThrowErrorMatchingInlineSnapshot(`
      [Error: expect(call).not.toPassConversationTest('refund')

      The test passed.

      ungrouped     1 passed, 0 failed]
    `);
  });

  test('has no verdict', () => {
    expect(() =>
      expect(saying('Here is your refund.')).toPassConversationTest(payment),
    ).toThrowErrorMatchingInlineSnapshot(`
      [HotatoError: expect(call).toPassConversationTest('refund')

      INCONCLUSIVE paid (tool_call)
        Expected: issue_refund is called
        Seen:     There is no trace. Supply one with --trace, or "trace" in loadCall().

      ungrouped     0 passed, 0 failed, 1 inconclusive]
    `);
  });
});
