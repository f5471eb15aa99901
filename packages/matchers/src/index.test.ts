import { join } from 'node:path';
import { loadCall, loadFixtures } from '@hotato/api';
import { renderCall } from '@hotato/corpus';
import { describe, expect, test } from 'vitest';
import { fixtureFiles, folderWith, interruption, YIELD_LABEL } from '../../../test/support/index.js';
import * as matchers from './index.js';

expect.extend({ ...matchers });

const stops = loadCall(interruption({ replyAt: 5 }));
const talksOn = loadCall(interruption({ stopAfter: null }), { stack: 'vapi' });
const nobodySpeaks = loadCall(renderCall({ durationSec: 5, caller: [], agent: [] }));
const fixtureIn = (files) => loadFixtures(join(folderWith(files), 'own'))[0];

test('a failure says what happened, shows it, and names the next step', () => {
  expect(() => expect(talksOn).toYield({ at: 2, within: 1 })).toThrowErrorMatchingInlineSnapshot(`
    [Error: expect(call).toYield({ at: 2, within: 1 })

    The agent never stopped. It talked over the caller for 2.33 s (allowed: stop within 1.00 s).

              1s        2s        3s        4s        5s        6s
      caller  ··········███████████████████████···························
      agent   ████████████████████████████████████████████████████████████
                        ▲ 2.00 s

    Try (vapi): lower stopSpeakingPlan.voiceSeconds or numWords. Risk: it may then stop for "mhm".
    stopSpeakingPlan.voiceSeconds is 0 to 0.5 s, and 0.2 s by default. It is used only while numWords is 0.
    stopSpeakingPlan.numWords is 0 to 10, and 0 by default. It goes no lower, so this helps only if you have changed it.]
  `);
});

test('toYield and toHoldThrough are opposites, and read well under .not', () => {
  expect(stops).toYield({ within: 0.6, maxTalkOver: 0.6 });
  expect(stops).not.toHoldThrough(2);
  expect(talksOn).toHoldThrough({ at: 2 });
  expect(() => expect(stops).not.toYield()).toThrow(
    /^expect\(call\)\.not\.toYield\(\)\n\nThe agent stopped 0\.4\d s after/,
  );
});

test('toHaveNoIncidents counts the kinds and the severity asked for, and never passes on silence', () => {
  const brokeOff = loadCall(interruption({ clip: 'mhm', replyAt: 5 }));
  expect(stops).toHaveNoIncidents();
  expect(() => expect(talksOn).toHaveNoIncidents()).toThrow(/CRITICAL barge-in at 2\.00 s/);
  expect(talksOn).toHaveNoIncidents({ kinds: ['dead-air'] });
  expect(brokeOff).not.toHaveNoIncidents();
  expect(brokeOff).toHaveNoIncidents({ severity: 'critical' });
  expect(() => expect(nobodySpeaks).not.toHaveNoIncidents()).toThrow('never speaks');
  expect(() => expect(talksOn).toHaveNoIncidents({ kinds: [] })).toThrow('at least one');
  expect(() => expect(talksOn).toHaveNoIncidents({ kinds: ['bargein'] })).toThrow('barge-in');
  const cannotFail = { kinds: ['latency-spike'], severity: 'critical' };
  expect(() => expect(talksOn).toHaveNoIncidents(cannotFail)).toThrow('would never count one');
});

describe('toRespondWithin', () => {
  const question = (at) => ({ clip: 'just-thursday', at });
  const answer = (at) => ({ clip: 'agent-reply', at });
  const conversation = (agent) =>
    loadCall(renderCall({ durationSec: 18, caller: [0.5, 5.5, 10.5].map(question), agent }));
  const oneSlow = conversation([2.2, 7.2, 14.2].map(answer));

  test('judges the longest wait, a percentile, or one turn', () => {
    expect(() => expect(oneSlow).toRespondWithin(1)).toThrow(/took 2\.\d\d s to answer .* longest of 3/);
    expect(oneSlow).toRespondWithin(1, { percentile: 50 });
    expect(oneSlow).toRespondWithin(1, { at: 6 });
    expect(oneSlow).not.toRespondWithin(1, { at: 11 });
  });

  test.each([[[2.2, 7.2]], [[2.2, 12.2]], [[]]])('fails when a turn is never answered: replies at %j', (times) => {
    expect(() => expect(conversation(times.map(answer))).toRespondWithin(1)).toThrow('got no answer');
  });
});

test('toMatchLabel judges a fixture by its own label', () => {
  expect(fixtureIn(fixtureFiles(0.3))).toMatchLabel();
  expect(() => expect(fixtureIn(fixtureFiles(1.5))).toMatchLabel()).toThrow(/cut-in\n\n.*too late/);
});

describe('throws, even under .not,', () => {
  test.each([
    ['Not scorable', nobodySpeaks, 'toYield', []],
    ['Not scorable', nobodySpeaks, 'toHoldThrough', [2]],
    ['Not scorable', nobodySpeaks, 'toRespondWithin', [1]],
    ['does not exist', fixtureIn({ 'own/scenarios/a.json': YIELD_LABEL }), 'toMatchLabel', []],
    ['needs a call from loadCall()', 'call.wav', 'toYield', []],
    ['empty list', [], 'toYield', []],
    ['given undefined', Object.assign(Array(2), [stops]), 'toYield', []],
    ['above 0', [stops], 'toYield', [{ passRate: 0 }]],
    ['Await it', Promise.resolve(stops), 'toYield', []],
    ['needs one fixture', stops, 'toMatchLabel', []],
    ['Did you mean "within"', stops, 'toYield', [{ whithin: 0.1 }]],
    ['must be an object', stops, 'toYield', [0.1]],
    ['not milliseconds', stops, 'toYield', [{ within: 600 }]],
    ['not NaN', stops, 'toYield', [{ at: Number.NaN }]],
    ['too many arguments', talksOn, 'toHoldThrough', [2, 4]],
    ['not undefined', stops, 'toRespondWithin', []],
    ['from 1 to 100', stops, 'toRespondWithin', [1, { percentile: 0.95 }]],
  ])('%s (%#)', (message, received, matcher, args) => {
    expect(() => expect(received)[matcher](...args)).toThrow(message);
    expect(() => expect(received).not[matcher](...args)).toThrow(message);
  });
});

test.each([
  ['Did you mean "callerChannel"', ['call.wav', { caller_channel: 1 }]],
  ['both "caller" and "agent"', [{ caller: 'call.wav' }]],
  ['path or the bytes', [undefined]],
  ['one of generic', ['call.wav', { stack: 'other' }]],
])('loadCall refuses: %s', (message, args) => {
  expect(() => loadCall(...args)).toThrow(message);
});
