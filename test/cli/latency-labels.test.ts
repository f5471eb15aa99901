import { inProcess, loadFixtures, replay, scoreCall } from '@hotato/api';
import { findEnd, renderCall } from '@hotato/corpus';
import { referenceAgent } from '@hotato/live/testing';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { addFiles, expectToFitSchema, folderWith, hotato, hotatoJson, stopTime } from '../support/index.js';
import { screen } from '../support/screen.js';

const RUN = 'run --scenarios scenarios --audio audio';
const QUESTION = [{ clip: 'wait-hold-on', at: 2 }];
const ASKED = findEnd(QUESTION[0]);
const PAUSED = findEnd({ clip: 'phone-start', at: 2 });
const NUMBER = [
  { clip: 'phone-start', at: 2 },
  { clip: 'phone-end', at: PAUSED + 2.5 },
];

const toLabel = (bounds = {}, more = {}) => ({
  id: 'answer',
  category: 'latency',
  caller_onset_sec: 2,
  expected: { yield: true, max_time_to_yield_sec: 0.7, max_talk_over_sec: 0.8 },
  latency_bounds: { max_response_gap_sec: 1, premature_is_failure: true, boundary_tolerance_hops: 1, ...bounds },
  ...more,
});

/** The agent talks until `stopsAt`, and starts again at `answersAt`. */
function folderOf({ caller = QUESTION, stopsAt = stopTime(0.1), answersAt = ASKED + 0.5 }, label = toLabel()) {
  const agent = [
    { clip: 'agent-hours', at: 0.2, until: stopsAt },
    ...(answersAt === null ? [] : [{ clip: 'agent-order', at: answersAt, until: answersAt + 4 }]),
  ];
  return folderWith({
    'scenarios/answer.json': label,
    'audio/answer.example.wav': renderCall({ durationSec: 13, caller, agent }),
  });
}

function score(call, label) {
  const [fixture] = loadFixtures(folderOf(call, label));
  return scoreCall(fixture.call, fixture.label);
}

describe('a label whose category is latency', () => {
  test.each([
    ['an answer in time', {}, {}, []],
    ['a late answer', { answersAt: ASKED + 1.3 }, {}, ['slow-response']],
    ['a late answer, within a wider bound', { answersAt: ASKED + 1.3 }, { max_response_gap_sec: 1.5 }, []],
    ['no answer', { answersAt: null }, {}, ['slow-response']],
    ['an early start', { answersAt: ASKED - 0.4 }, {}, ['early-start']],
    [
      'an early start, which fails unless it is allowed',
      { answersAt: ASKED - 0.4 },
      { premature_is_failure: undefined },
      ['early-start'],
    ],
    ['an early start that is allowed', { answersAt: ASKED - 0.4 }, { premature_is_failure: false }, []],
    ['a start so early that it never really stopped', { answersAt: stopTime(0.1) + 0.6 }, {}, ['missed-interruption']],
    ['an agent that never stops', { stopsAt: 13, answersAt: null }, {}, ['missed-interruption']],
    ['a late stop before an answer in time', { stopsAt: stopTime(1.1) }, {}, ['slow-yield', 'talk-over']],
    ['an agent that had already finished', { stopsAt: 1.5 }, {}, []],
  ])('judges %s', (_, call, bounds, faults) => {
    expect(score(call, toLabel(bounds))).toMatchObject({ passed: faults.length === 0, moment: { faults } });
  });

  test('asks for no stop unless expected.yield is true', () => {
    expect(score({ stopsAt: stopTime(1.1) }, toLabel({}, { expected: { yield: false } })).status).toBe('pass');
  });

  test('takes a pause shorter than turn_end_silence_sec for a part of the turn', () => {
    const label = toLabel({ turn_end_silence_sec: 3 });
    const waits = { caller: NUMBER, answersAt: findEnd(NUMBER[1]) + 0.3 };
    const cutsIn = { caller: NUMBER, answersAt: PAUSED + 0.9 };
    expect([score(waits, label).moment.faults, score(cutsIn, label).moment.faults]).toEqual([[], ['early-start']]);
    expect([score(waits).moment.faults, score(cutsIn).moment.faults]).toEqual([['slow-response'], []]);
  });

  test('passes an answer in time, wherever near the onset the agent stopped', () => {
    for (let frame = -4; frame <= 4; frame++) {
      const onset = stopTime(0.1) + frame / 100;
      const caller = [{ clip: 'wait-hold-on', at: onset }];
      const { status } = score(
        { caller, answersAt: findEnd(caller[0]) + 0.5 },
        toLabel({}, { caller_onset_sec: onset }),
      );
      expect([frame, status]).toEqual([frame, 'pass']);
    }
  });

  test('fails an agent that starts at any point of the turn', () => {
    const startsAt = fc.double({ min: stopTime(0.1), max: ASKED - 0.2, noNaN: true });
    fc.assert(
      fc.property(startsAt, (answersAt) => score({ answersAt }).status === 'fail'),
      { seed: 1, numRuns: 15 },
    );
  });

  test.each([
    [0.6, { max_response_gap_sec: 1 }, QUESTION, []],
    [1.6, { max_response_gap_sec: 1 }, QUESTION, ['slow-response']],
    [2.8, { max_response_gap_sec: 3.2, turn_end_silence_sec: 3 }, NUMBER, []],
    [0.8, { max_response_gap_sec: 3.2, turn_end_silence_sec: 3 }, NUMBER, ['early-start']],
  ])('is replayed against an agent that answers after %f s, with %j', async (answerAfter, bounds, caller, faults) => {
    const [fixture] = loadFixtures(folderOf({ caller, answersAt: findEnd(caller.at(-1)) + 0.5 }, toLabel(bounds)));
    const [take] = await replay(fixture, inProcess(referenceAgent({ answerAfter })));
    expect(scoreCall(take.call, take.label).moment.faults).toEqual(faults);
  });

  test('is reported as a respond, with all its terms', async () => {
    const folder = folderOf({ answersAt: ASKED + 2 }, toLabel({ turn_end_silence_sec: 1.1 }));
    const { status, json } = await hotatoJson(RUN, folder);
    expectToFitSchema(json, 'envelope');
    expect(status).toBe(1);
    expect(json.events[0]).toMatchObject({
      category: 'should_respond',
      signals: { latency: { response_gap_sec: expect.closeTo(2, 1) } },
      terms: {
        label: { expect: 'respond', within: 1, max_talk_over: 0, yield_first: { within: 0.7, max_talk_over: 0.8 } },
        thresholds: { turn_gap_sec: 1.1 },
      },
    });
  });

  test.each([
    [{ yield: false }, 'The agent no longer has to yield before it answers.'],
    [{ yield: true, max_time_to_yield_sec: 2, max_talk_over_sec: 0.8 }, 'time to yield rose from 0.70 s to 2.00 s'],
  ])('is loosened by the edit %j', async (expected, sentence) => {
    const folder = folderOf({});
    await hotato(`${RUN} --results base.json`, folder);
    addFiles(folder, { 'scenarios/answer.json': toLabel({}, { expected }) });
    expect((await hotato(`${RUN} --base base.json`, folder)).stdout).toContain(sentence);
  });

  test('is refused where a bound is missing, misspelt or in milliseconds', async () => {
    const labels = [
      toLabel({}, { latency_bounds: undefined }),
      toLabel({ max_response_gap_sec: undefined }),
      toLabel({ turn_end_silence: 2 }),
      toLabel({ max_response_gap_sec: 1000 }),
      toLabel({}, { caller_onset_sec: null }),
      toLabel({}, { expected: { yield: false, max_response_gap_sec: 0.5 } }),
    ];
    const screens = [];
    for (const label of labels) screens.push(screen(await hotato(RUN, folderWith({ 'scenarios/answer.json': label }))));
    expect(screens.join('\n')).toMatchInlineSnapshot(`
      "[stderr] hotato: scenarios/answer.json:1: the top level needs "latency_bounds". Add it.
      [exit 2]
      [stderr] hotato: scenarios/answer.json:10: latency_bounds needs "max_response_gap_sec". Add it.
      [exit 2]
      [stderr] hotato: scenarios/answer.json:14: latency_bounds has an unknown key, "turn_end_silence". Did you mean "turn_end_silence_sec"?
      [exit 2]
      [stderr] hotato: scenarios/answer.json:11: latency_bounds.max_response_gap_sec must be a number of seconds (not milliseconds) from 0 to 60.
      [exit 2]
      [stderr] hotato: scenarios/answer.json:4: caller_onset_sec must be of type number, not null.
      [exit 2]
      [stderr] hotato: scenarios/answer.json:5: expected has a max_response_gap_sec, which a latency label keeps in latency_bounds. Remove it here.
      [exit 2]"
    `);
  });
});

test('yieldFirst is refused on a label that is no respond, and where a bound of it is wrong', () => {
  const [{ call }] = loadFixtures(folderOf({}));
  expect(() => scoreCall(call, { expect: 'hold', yieldFirst: {} })).toThrow('is only for a respond');
  expect(() => scoreCall(call, { expect: 'respond', yieldFirst: { within: 700 } })).toThrow('not milliseconds');
});

test('in a label of another category, latency_bounds is a note', () => {
  const label = toLabel({}, { category: 'should_yield', latency_bounds: 'to do' });
  expect(score({ answersAt: null }, label)).toMatchObject({ status: 'pass', label: { expect: 'yield' } });
});
