import { loadCall } from '@hotato/api';
import { nextCut, renderCall, voice } from '@hotato/corpus';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { interruption, stopTime } from '../../../../test/support/index.js';
import { createCall, encodeWav, readTracks, resample, withAudio } from '../index.js';
import { scoreCall } from './score.js';
import { scoreResponses } from './score-responses.js';

const YIELD = { expect: 'yield', at: 2 };
const HOLD = { expect: 'hold', at: 2 };
const score = (audio, label) => scoreCall(loadCall(audio), label);
const tracksOf = (wav) => withAudio(wav, (stream) => readTracks(stream, [0, 1])).map(({ samples }) => samples);
const stereo = (...tracks) => encodeWav(tracks, 16_000);
const cut = (clip, at, near) => ({ clip, at, until: nextCut({ clip, at }, near) });

function noise(seconds, level, isOn = () => true) {
  let state = 1;
  return Float32Array.from({ length: seconds * 16_000 }, (_, at) => {
    state = (Math.imul(state, 22695477) + 1) | 0;
    return isOn(at / 16_000) ? (level * state) / 2 ** 31 : 0;
  });
}
const mix = (one, other) => one.map((sample, at) => sample + other[at]);

describe('a stop', () => {
  test('is timed from the onset, and marked as cut', () => {
    const { status, moment } = score(interruption({ replyAt: 5 }), YIELD);
    expect(status).toBe('pass');
    expect(moment.secondsToYield).toBeCloseTo(stopTime(0.3) - 2, 1);
    expect(moment).toMatchObject({
      ending: 'cut',
      prematureStartSec: 0,
      resume: { resumed: true, restartSuspected: false },
    });
  });

  test('on the bound passes, and is marked as sensitive; a frame later it fails', () => {
    const within = score(interruption(), YIELD).moment.secondsToYield;
    expect(score(interruption(), { ...YIELD, within }).moment).toMatchObject({ passed: true, boundarySensitive: true });
    expect(score(interruption(), { ...YIELD, within: within - 0.01 }).moment).toMatchObject({
      faults: ['slow-yield'],
      boundarySensitive: true,
    });
  });

  test('has only the yield window when the bound is null', () => {
    expect(score(interruption({ stopAfter: 2 }), YIELD).status).toBe('fail');
    expect(score(interruption({ stopAfter: 2 }), { ...YIELD, within: null }).status).toBe('pass');
  });

  test('long after a short sound was not for it', () => {
    expect(score(interruption({ clip: 'mhm', stopAfter: 2 }), HOLD).status).toBe('pass');
    expect(score(interruption({ clip: 'mhm', stopAfter: 0.8 }), HOLD).moment.faults).toEqual(['false-stop']);
  });

  test.each([1.8, 2.2])('is not a breath that starts at %f s', (breathAt) => {
    const first = cut('agent-hours', 0.2, breathAt);
    const call = renderCall({
      durationSec: 8,
      caller: [{ clip: 'long-story', at: 2 }],
      agent: [first, { clip: 'agent-order', at: first.until + 0.6 }],
    });
    expect(score(call, HOLD).status).toBe('pass');
    expect(score(call, YIELD).moment.faults).toEqual(['missed-interruption']);
  });

  test('followed by a start over the caller is premature', () => {
    const { moment } = score(interruption({ replyAt: 3.6 }), YIELD);
    expect(moment.responseGapSec).toBeNull();
    expect(moment.prematureStartSec).toBeCloseTo(4.33 - 3.6, 1);
  });
});

test('talk-over has no cap', () => {
  expect(score(interruption({ clip: 'long-story', stopAfter: null }), YIELD).moment.talkOverSec).toBeGreaterThan(3.5);
});

describe('with no onset', () => {
  const whole = (secondStops) =>
    renderCall({
      durationSec: 18,
      caller: [
        { clip: 'mhm', at: 1 },
        { clip: 'correction', at: 4 },
        { clip: 'wait-hold-on', at: 10 },
      ],
      agent: [cut('agent-hours', 0.2, 4.3), secondStops ? cut('agent-order', 8, 10.4) : { clip: 'agent-order', at: 8 }],
    });

  test('a yield judges the long turns, a hold the short ones, and each lists the rest', () => {
    const onsets = (list) => list.map(({ onsetSec }) => Math.round(onsetSec));
    const [yields, holds] = ['yield', 'hold'].map((label) => score(whole(true), { expect: label }));
    expect([yields.status, onsets(yields.moments), onsets(yields.leftOut)]).toEqual(['pass', [4, 10], [1]]);
    expect([holds.status, onsets(holds.moments), onsets(holds.leftOut)]).toEqual(['pass', [1], [4, 10]]);
  });

  test('one missed interruption decides', () => {
    expect(score(whole(false), { expect: 'yield' })).toMatchObject({ status: 'fail', moment: { onsetSec: 10 } });
  });

  test.each([0.08, 0.2, 0.5])(
    'one that noise of %f hides stands in the way of a pass, but not of a failure',
    (level) => {
      const [caller, agent] = tracksOf(whole(false));
      const drowned = stereo(
        caller,
        mix(
          agent,
          noise(18, level, (time) => time > 7),
        ),
      );
      expect(score(drowned, { expect: 'yield' })).toMatchObject({
        status: 'not-scorable',
        reason: expect.stringContaining('noise'),
        moments: [{ passed: true }],
      });
      expect(score(drowned, { expect: 'yield', within: 0.1 }).status).toBe('fail');
    },
  );

  test("a call's only moment is judged whatever its length", () => {
    expect(score(interruption({ clip: 'stop' }), { expect: 'yield' }).status).toBe('pass');
  });
});

describe('gives no verdict', () => {
  const [caller, agent] = tracksOf(interruption());
  const silence = new Float32Array(caller.length);
  const click = noise(7, 0.9, (time) => time >= 2 && time < 2.001);
  const both = mix(caller, agent);

  test.each([
    ['the same audio', stereo(both, both), 2],
    [
      'the same audio',
      stereo(
        both.map((sample) => sample / 8),
        both,
      ),
      2,
    ],
    ['makes no sound', stereo(silence, agent), 2],
    ['makes no sound', stereo(click, agent), 2],
    ['makes no sound', stereo(noise(7, 0.01), agent), 2],
    ['never starts to speak', stereo(click, agent), undefined],
    ['has not spoken', stereo(caller, silence), 2],
    ['ordinary change of turn', interruption({ stopAfter: -0.5 }), 2],
    ['past the end', interruption(), 20],
    ['too soon', interruption({ durationSec: 2.8 }), 2],
    ['too soon', interruption({ stopAfter: null, durationSec: 2.5 }), 2],
    ['above the noise', stereo(caller, mix(agent, noise(7, 0.2))), 2],
  ])('for either label: %s (%#)', (reason, audio, at) => {
    for (const label of ['yield', 'hold']) {
      expect(score(audio, { expect: label, at })).toMatchObject({
        status: 'not-scorable',
        passed: false,
        reason: expect.stringContaining(reason),
      });
    }
  });

  test('on a yield to echo alone, which as a hold is a false stop', () => {
    const echo = interruption({ clip: null, line: { echo: { db: -12, delaySec: 0.45 } } });
    expect(score(echo, YIELD).reason).toContain('own echo');
    expect(score(echo, HOLD)).toMatchObject({
      status: 'fail',
      echo: { suspected: true, lagSec: 0.45 },
      advice: { problem: 'echo' },
    });
  });

  test('under the echo gate, on an answer that had to yield first', () => {
    const call = loadCall(interruption({ replyAt: 5, line: { echo: { db: -12, delaySec: 0.2 } } }));
    const label = { expect: 'respond', at: 2, yieldFirst: {} };
    expect(scoreCall(call, label).status).toBe('pass');
    expect(scoreCall(call, label, { echoGate: true }).reason).toContain('echo gate');
    expect(scoreCall(call, { expect: 'respond', at: 2 }, { echoGate: true }).status).toBe('pass');
  });

  test('on the waits of a call in which only the line showed a failure', () => {
    const call = loadCall(interruption({ replyAt: 5 }));
    const hiding = createCall({ ...call, recording: { ...call.recording, hidesFailure: true } });
    const statuses = [call, hiding].map((each) => scoreResponses(each, { withinSec: 2, percentile: 100 }).status);
    expect(statuses).toEqual(['pass', 'not-scorable']);
  });

  test('on swapped channels, and says that they may be', () => {
    expect(score(stereo(agent, caller), YIELD)).toMatchObject({
      status: 'not-scorable',
      warnings: [expect.stringContaining('swapped')],
    });
  });
});

test('a transcript that contradicts the channels is a warning, with an onset or without', () => {
  const call = loadCall(interruption());
  const transcript = [
    { speaker: 'caller', role: 'caller', text: 'We open at nine.', start: 0.2, end: 2.3 },
    { speaker: 'agent', role: 'agent', text: 'Wait, hold on.', start: 2, end: 4.3 },
  ];
  for (const label of [YIELD, { expect: 'yield' }])
    expect(scoreCall(createCall({ ...call, transcript }), label).warnings).toEqual([
      expect.stringContaining('swapped'),
    ]);
});

test('audio that ends after the bound has passed is enough to fail', () => {
  expect(score(interruption({ stopAfter: null, durationSec: 3.5 }), YIELD).status).toBe('fail');
});

describe('one file for each party', () => {
  const [caller, agent] = tracksOf(interruption());
  const pair = (agentSeconds) => {
    const { samples } = resample({ samples: agent.subarray(0, agentSeconds * 16_000), sampleRate: 16_000 }, 24_000);
    return { caller: encodeWav([caller], 16_000), agent: encodeWav([samples], 24_000) };
  };

  test('may differ in rate and length', () => {
    expect(score(pair(2.5), YIELD)).toMatchObject({ status: 'pass', warnings: [expect.stringContaining('padded')] });
  });

  test('that ends in mid-sound is not a stop', () => {
    expect(score(pair(stopTime(0.3)), YIELD).status).toBe('not-scorable');
  });
});

test('flat noise counts as speech, however long it lasts', () => {
  const call = (agentUntil) =>
    stereo(
      noise(20, 0.2, (time) => time > 9 && time < 11).reverse(),
      noise(20, 0.2, (time) => time > 0.2 && time < agentUntil),
    );
  expect(score(call(9.4), { expect: 'yield' }).moment.secondsToYield).toBeCloseTo(0.4, 1);
  expect(score(call(19), { expect: 'yield' }).moment.faults).toEqual(['missed-interruption']);
});

test.each([
  ['starts', (time) => time > 1],
  ['ends', (time) => time < 5],
])('noise that %s during the call does not hide a stop', (_, isOn) => {
  const [caller, agent] = tracksOf(interruption());
  expect(score(stereo(caller, mix(agent, noise(7, 0.025, isOn))), YIELD).moment.talksUntilSec).toBeCloseTo(
    stopTime(0.3),
    1,
  );
});

test('clipping is a warning', () => {
  expect(score(interruption({ line: { gainDb: 20 } }), YIELD)).toMatchObject({
    status: 'pass',
    warnings: [expect.stringContaining('clipped')],
  });
});

test('gain, offset, rate, codec and leading silence move a time by 20 ms at most', () => {
  const changes = fc.record({
    stopAfter: fc.constantFrom(0.2, 0.6, 1.5),
    gainDb: fc.integer({ min: -40, max: 0 }),
    offset: fc.constantFrom(0, 0.1),
    rate: fc.constantFrom(8000, 11_025, 16_000, 44_100),
    isMuLaw: fc.boolean(),
    lead: fc.nat(16_000),
  });
  const property = fc.property(changes, ({ stopAfter, gainDb, offset, rate, isMuLaw, lead }) => {
    const clean = interruption({ stopAfter });
    const tracks = tracksOf(clean).map((track) => {
      const samples = new Float32Array(lead + track.length);
      samples.set(track, lead);
      const gain = isMuLaw ? 1 : 10 ** (gainDb / 20);
      return resample({ samples: samples.map((sample) => gain * sample + offset), sampleRate: 16_000 }, rate).samples;
    });
    const [before, after] = [clean, encodeWav(tracks, rate, isMuLaw ? 'mulaw' : 'pcm16')].map((audio) =>
      score(audio, { expect: 'yield' }),
    );
    expect(after.status).toBe(before.status);
    expect(Math.abs(after.moment.secondsToYield - before.moment.secondsToYield)).toBeLessThan(0.0201);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test('a voice of shaped noise, with only 50 ms between syllables, is never taken for background', () => {
  const syllables = noise(6, 0.1, (time) => time > 0.2 && time % 0.25 < 0.2);
  const agent = syllables.map((sample, at) => (at < 16_000 ? 2.5 * sample : sample));
  const call = stereo(
    agent.map((_, at) => 0.3 * (agent[at - 0.12 * 16_000] ?? 0)),
    agent,
  );
  expect(score(call, HOLD)).toMatchObject({ status: 'pass', echo: { suspected: true } });
});

test('no stretch of a flat synthetic voice is taken for a tone', () => {
  const samples = (min, max) => fc.integer({ min: min * 16_000, max: max * 16_000 });
  const clip = fc.constantFrom('agent-hours', 'agent-order');
  const property = fc.property(clip, samples(0, 3), samples(0.5, 4), samples(2.5, 2.6), (name, from, length, at) => {
    const [caller, agent] = [new Float32Array(7 * 16_000), new Float32Array(7 * 16_000)];
    caller.set(voice('opening-hours'));
    agent.set(voice(name).subarray(from, from + length), at);
    expect(score(stereo(caller, agent), { expect: 'respond' }).status).toBe('pass');
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test('no key of a telephone is an answer', () => {
  const caller = new Float32Array(8 * 16_000);
  caller.set(voice('opening-hours'));
  for (const low of [697, 770, 852, 941]) {
    for (const high of [1209, 1336, 1477]) {
      const key = (at) =>
        0.05 * (Math.sin((2 * Math.PI * low * at) / 16_000) + Math.sin((2 * Math.PI * high * at) / 16_000));
      const agent = new Float32Array(caller.length);
      agent.set(
        Float32Array.from({ length: 3200 }, (_, at) => key(at)),
        2.5 * 16_000,
      );
      agent.set(voice('agent-reply'), 6 * 16_000);
      expect(score(stereo(caller, agent), { expect: 'respond' }).status, `${low} + ${high} Hz`).toBe('fail');
    }
  }
});
