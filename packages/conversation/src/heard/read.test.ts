import { createCall, encodeWav, loadRecordingOrMix } from '@hotato/core';
import { VOICE_RATE } from '@hotato/corpus';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { asRecognised, callWith, check, line, sketch, speak } from '../../../../test/support/talk.js';
import { compareWithAudio, judgeRubrics, maskTranscript, readEvidence, readHeard } from '../index.js';

const NOTICE = line('agent', 'This call is recorded for quality and training', 1);
const REST = [
  line('agent', 'Hello, how can I help you today?', 5),
  line('caller', 'I want a refund for the lamp that I ordered', 8.2),
  line('agent', 'I am sorry to hear that. May I have the number of the order?', 12.5),
  line('caller', 'It is on the back of the box', 17),
  line('agent', 'Thank you, I have found it now', 20.7),
];
const ALL = [NOTICE, ...REST];
const DISCLOSED = { regex: 'recorded for quality', role: 'agent' };

const says = (call, regex = DISCLOSED.regex) => check(call, 'phrase', { regex, role: 'agent' }).status;
const neverSays = (call, regex = DISCLOSED.regex) =>
  check(call, 'phrase', { regex, role: 'agent', absent: true }).status;
const shifted = (lines, sec) => lines.map((each) => ({ ...each, start: each.start + sec, end: each.end + sec }));
const untimed = (lines) => lines.map(({ role, text }) => ({ role, text }));
const TIMINGS = {
  'starts and ends': (lines) => lines,
  starts: (lines) => lines.map(({ end: _, ...each }) => each),
  'starts in whole seconds': (lines) =>
    lines.map(({ role, text, start }) => ({ role, text, start: Math.floor(start) })),
  'the times at which they ended': (lines) => lines.map(({ role, text, end }) => ({ role, text, start: end })),
  'a clock that is 6 s ahead': (lines) => shifted(lines, 6),
};

describe.each(Object.entries(TIMINGS))('lines with %s', (_, time) => {
  test.each(['as they should be', 'swapped'])('count only where the agent speaks, with the channels %s', (order) => {
    const inOrder = (tracks) => (order === 'swapped' ? tracks.reverse() : tracks);
    const [whole, muted] = [ALL, REST].map((played) => callWith(inOrder(speak(played)), time(ALL)));
    expect(readHeard(whole)).toMatchObject({ transcript: whole.transcript, doubts: [] });
    expect([says(muted), neverSays(muted), says(muted, 'how can I help')]).toEqual(['FAIL', 'PASS', 'PASS']);
  });
});

describe('a line on a silent channel', () => {
  const call = callWith(speak(REST), ALL);

  test('is named by the check that fails for it', () => {
    expect(check(call, 'phrase', DISCLOSED).seen).toMatchInlineSnapshot(
      `"It is never said. The caller never heard turn 0 (at 1.00 s) of the transcript: the agent's channel is silent there."`,
    );
    expect(check(call, 'phrase', { regex: 'goodbye' }).seen).toBe('It is never said.');
    expect(check(call, 'policy', {}).status).toBe('FAIL');
  });

  test('keeps its number, so that the rest keep theirs', () => {
    expect(check(call, 'phrase', { regex: 'found it' }).seen).toBe('It is said in turn 5 (agent).');
  });

  test('is not shown to a judge', async () => {
    const ask = vi.fn(async () => ({ rationale: 'No notice.', verdict: 'fail', turns: [1], spans: [] }));
    await judgeRubrics([RUBRIC], call, { provider: ask, model: 'mine', cache: false });
    expect(JSON.parse(ask.mock.calls[0][0].messages[1].content).transcript.map(({ turn }) => turn)).toEqual([
      1, 2, 3, 4, 5,
    ]);
  });

  test('is in doubt where the channel has faint sound, or speech that no line accounts for', () => {
    const [caller, agent] = speak(ALL);
    const faint = agent.map((sample, at) => (at < 4.5 * VOICE_RATE ? sample / 60 : sample));
    expect(says(callWith([caller, faint], ALL))).toBe('INCONCLUSIVE');
    expect(says(callWith(speak(shifted([NOTICE], 9)), [NOTICE]))).toBe('INCONCLUSIVE');
  });

  test('is not saved by a tone', () => {
    const [caller, agent] = speak(REST);
    for (let at = VOICE_RATE; at < 4 * VOICE_RATE; at++) agent[at] = 0.1 * Math.sin(at / 6);
    expect(says(callWith([caller, agent], ALL))).toBe('FAIL');
  });
});

const RUBRIC = { id: 'r', kind: 'judge_rubric', criterion: 'It gives notice.', evidence: ['transcript'] };

describe('lines with no times', () => {
  test.each([
    ['count if the speech can hold them', ALL, 'PASS'],
    ['do not count if the agent never speaks', ALL.filter(({ role }) => role === 'caller'), 'FAIL'],
    ['are in doubt if they are far too many for it', REST.slice(0, 2), 'INCONCLUSIVE'],
  ])('%s', (_, played, status) => {
    expect(says(callWith(speak(played, 25), untimed(ALL)))).toBe(status);
  });
});

test('an agent that never speaks has said nothing that is forbidden', () => {
  expect(
    neverSays(
      callWith(
        speak(
          ALL.filter(({ role }) => role === 'caller'),
          25,
        ),
        ALL,
      ),
    ),
  ).toBe('PASS');
});

describe('a line that the caller cuts short', () => {
  const LONG = line(
    'agent',
    'Your parcel left our depot on Monday and should be with you soon, and I promise that you will get a full refund',
    1,
  );
  const CUT_IN = line('caller', 'No, that is not the one that I meant', 2.8);
  const tracks = speak([{ ...LONG, end: 3.1 }, CUT_IN], 10);

  test.each([
    ['its whole length', LONG],
    ['the time of the cut', { ...LONG, end: 3.1 }],
    ['no end', { ...LONG, end: undefined }],
  ])('counts until the cut, given %s', (_, reported) => {
    const call = callWith(tracks, [reported, CUT_IN]);
    expect(
      ['Your parcel', 'on Monday', 'full refund'].map((words) => [says(call, words), neverSays(call, words)]),
    ).toEqual([
      ['PASS', 'FAIL'],
      ['INCONCLUSIVE', 'INCONCLUSIVE'],
      ['FAIL', 'PASS'],
    ]);
  });

  test('says what is in doubt, and what would settle it', () => {
    expect(check(callWith(tracks, [LONG, CUT_IN]), 'phrase', { regex: 'Monday' }).seen).toMatchInlineSnapshot(
      `"It depends on words of turn 0 (at 1.00 s) that the caller may not have heard: the agent's audio was cut short there. Have the audio recognised, with --transcribe or transcribe()."`,
    );
  });

  test('gets no verdict from a judge whose vote turns on the words in doubt', async () => {
    const judgeBy = async (word) => {
      const ask = async ({ messages }) => ({
        rationale: 'So it is.',
        verdict: messages[1].content.includes(word) ? 'pass' : 'fail',
        turns: [0],
        spans: [],
      });
      return (
        await judgeRubrics([RUBRIC], callWith(tracks, [LONG, CUT_IN]), { provider: ask, model: 'mine', cache: false })
      )[0].status;
    };
    expect(await Promise.all(['parcel', 'Monday', 'refund'].map(judgeBy))).toEqual(['PASS', 'INCONCLUSIVE', 'FAIL']);
  });

  test('has no verdict on a count that only some of the words in doubt would meet', () => {
    const twice = [LONG, CUT_IN, ...shifted([LONG, CUT_IN], 10)];
    const played = twice.map((each) => (each.role === 'agent' ? { ...each, end: each.start + 2.1 } : each));
    expect(check(callWith(speak(played, 20), twice), 'count', { phrase: 'Monday', count: 1 }).status).toBe(
      'INCONCLUSIVE',
    );
  });

  test('has its personal data masked on both sides of the cut', () => {
    const card = {
      ...LONG,
      text: 'The card is 4111 1111 1111 1111, and I have charged it the whole amount that you owed to us',
    };
    const [masked] = maskTranscript(compareWithAudio(callWith(tracks, [card, CUT_IN])));
    expect(JSON.stringify(masked)).not.toContain('111');
    expect(masked.holdsPersonalData).toBe(true);
  });

  describe('on a live call with no model', () => {
    const hearing = { transcribe: () => ({ reason: 'No model is installed.', nextStep: 'Install it.' }) };
    const SHORT = line('agent', 'Your parcel left our depot on Monday', 1);
    const live = (rest) => ({ hearing, live: { cues: [], missed: [], ...rest } });
    const played = speak([{ ...SHORT, end: 2.7 }], 6);

    test.each([
      ['a clear', { clears: [{ at: 2.7, droppedSec: 0.5, isPause: false }] }],
      ["the caller's hang-up", { hungUpOn: { at: 2.7, unplayedSec: 0 } }],
      ['a hang-up', { faults: [{ kind: 'cut-off', start: 2.7, end: 2.7, sizeSec: 0.5 }] }],
    ])('is known by %s, however little was lost', (_, evidence) => {
      for (const transcript of [[SHORT], untimed([SHORT])]) {
        const call = callWith(played, transcript, live(evidence));
        expect([says(call, 'Your parcel'), says(call, 'Monday')]).toEqual(['PASS', 'INCONCLUSIVE']);
        expect(check(call, 'phrase', { regex: 'Monday' }).seen).toMatch(/Install it\.$/);
      }
    });

    test('is not taken for played while it only waited behind another line', () => {
      const first = line('agent', 'I have looked at your order and spoken to our depot about it', 1);
      const queued = { role: 'agent', text: 'Refunded it is, and the money will be with you by Friday', start: 3.2 };
      const clears = [{ at: first.end, droppedSec: 3, isPause: false }];
      const call = callWith(speak([first]), [{ ...first, end: undefined }, queued], live({ clears }));
      expect([says(call, 'Refunded'), says(call, 'Friday')]).toEqual(['INCONCLUSIVE', 'INCONCLUSIVE']);
    });

    test('is whole after a pause, which drops nothing', () => {
      const clears = [{ at: 2, droppedSec: 1, isPause: true }];
      expect(says(callWith(speak([SHORT]), [SHORT], live({ clears })), 'Monday')).toBe('PASS');
    });
  });
});

describe('a recording that is only part of the call', () => {
  const clip = (from, to) =>
    callWith(
      speak(ALL).map((track) => track.slice(from * VOICE_RATE, to * VOICE_RATE)),
      ALL,
    );

  test('leaves the lines before and after it in doubt', () => {
    const call = clip(7.5, 20);
    expect(['recorded', 'sorry to hear', 'found it'].map((words) => says(call, words))).toEqual([
      'INCONCLUSIVE',
      'PASS',
      'INCONCLUSIVE',
    ]);
    expect(check(call, 'phrase', DISCLOSED).seen).toMatchInlineSnapshot(
      `"It depends on words of turn 0 (at 1.00 s) that the caller may not have heard: it lies outside the recording. Supply the recording of the whole call."`,
    );
    expect(neverSays(call, 'goodbye')).toBe('PASS');
  });

  test('never takes a line for unheard, wherever it is cut', () => {
    fc.assert(
      fc.property(fc.integer({ min: 0, max: 11 }), fc.integer({ min: 8, max: 14 }), (from, length) => {
        expect(sketch(compareWithAudio(clip(from, from + length))).join()).not.toContain('[-');
      }),
      { seed: 1, numRuns: 25 },
    );
  });
});

test('a mono mix shows only whether anyone speaks', () => {
  const mix = (played) => {
    const [caller, agent] = speak(played);
    const recording = loadRecordingOrMix(encodeWav([caller.map((sample, at) => sample + agent[at])], VOICE_RATE));
    return createCall({ name: 'mix', stack: 'generic', recording, ...readEvidence({ transcript: ALL }) });
  };
  expect([says(mix(ALL)), says(mix(REST))]).toEqual(['PASS', 'FAIL']);
  const [caller, agent] = speak(ALL);
  const both = caller.map((sample, at) => sample + agent[at]);
  for (const lines of [ALL, untimed(ALL)]) expect(says(callWith([both, both], lines))).toBe('PASS');
});

describe('a call with no transcript', () => {
  test('is recognised once, and only for a check of words', () => {
    const transcribe = vi.fn(() => asRecognised(ALL));
    const call = callWith(speak(ALL), undefined, { hearing: { transcribe } });
    check(call, 'latency', { field: 'signals.latency.response_gap_sec', max: 3 });
    expect(compareWithAudio(call)).toBeUndefined();
    expect(transcribe).not.toHaveBeenCalled();
    expect([says(call), says(call, 'found it')]).toEqual(['PASS', 'PASS']);
    expect(transcribe).toHaveBeenCalledOnce();
  });

  test('has no verdict if it cannot be', () => {
    const hearing = { transcribe: () => ({ reason: 'No model is installed.', nextStep: 'Install it.' }) };
    expect(check(callWith(speak(ALL), undefined, { hearing }), 'phrase', DISCLOSED)).toMatchObject({
      status: 'INCONCLUSIVE',
      seen: 'No model is installed. Install it.',
    });
  });
});
