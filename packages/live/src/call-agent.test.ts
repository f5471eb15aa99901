import { encodeWav, examineCall, requireRecording, scoreCall, scoreResponses } from '@hotato/core';
import { amplitude, createNoise, voice } from '@hotato/corpus';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { backchannel, callAgent, hangUp, inProcess, interrupt, noise, pause, press, say } from './index.js';
import { buzz, referenceAgent } from './testing/index.js';

const ASK_AND_CUT_IN = [say('opening-hours'), interrupt('wait-hold-on', { after: 1.2 })];
const place = (behaviour, options = {}) =>
  callAgent(inProcess(referenceAgent(behaviour)), { script: ASK_AND_CUT_IN, ...options });
const yielding = (call, label = {}) => scoreCall(call, { expect: 'yield', ...label });
const holding = (call) => scoreCall(call, { expect: 'hold' });
const bytesOf = (call) => Buffer.from(requireRecording(call).sides.caller.input).toString('hex');

test('the time to yield is the delay of the agent, wherever the caller cuts in', async () => {
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 5, max: 45 }), fc.integer({ min: 20, max: 300 }), async (frames, hundredths) => {
      const script = [interrupt(encodeWav([buzz(1.5)], 16_000), { after: hundredths / 100 })];
      const call = await place({ stopAfter: frames / 50, greeting: buzz(8) }, { script });
      expect(Math.abs(call.labels[0].at - 0.2 - hundredths / 100)).toBeLessThan(0.021);
      expect(Math.abs(yielding(call).moment.secondsToYield - frames / 50)).toBeLessThan(0.011);
    }),
    { seed: 1, numRuns: 15 },
  );
});

test('the caller hears out a greeting, and each answer is timed', async () => {
  const question = encodeWav([buzz(1)], 16_000);
  const call = await place(
    { greeting: buzz(2), reply: buzz(2), answerAfter: 1.4 },
    { script: [say(question), say(question)] },
  );
  const { waits } = scoreResponses(call, { withinSec: 2, percentile: 100 });
  expect(waits.map(({ waitedSec }) => waitedSec)).toEqual([expect.closeTo(1.4, 1.6), expect.closeTo(1.4, 1.6)]);
  expect(waits[0].callerTurn.start).toBeGreaterThan(2.8);
});

test('an agent that never clears its burst fails, and the line says why', async () => {
  const score = yielding(await place({ sendsClear: false }));
  expect(score.status).toBe('fail');
  expect(score.moment.reasons.at(-1)).toMatch(/^No "clear" arrived; \d\.\d s was still buffered\.$/);
});

test('each scripted moment is judged by its own label', async () => {
  const script = [
    say('opening-hours'),
    noise({ after: 0.6 }),
    backchannel('yeah', { after: 2 }),
    interrupt('correction', { after: 3.6 }),
  ];
  const call = await place({ stopAfter: 0.7 }, { script });
  expect(call.labels.map((label) => label.expect)).toEqual(['hold', 'hold', 'yield']);
  expect([holding(call), yielding(call)].map(({ status, moments }) => [status, moments.length])).toEqual([
    ['pass', 2],
    ['pass', 1],
  ]);
});

test('a false stop fails even when the agent speaks again as soon as after a breath', async () => {
  const script = [say('opening-hours'), backchannel('mhm', { after: 1 })];
  const { status, moment } = holding(await place({ stopAfter: 0.1, answerAfter: 0.3 }, { script }));
  expect([status, moment.faults]).toEqual(['fail', ['false-stop']]);
  expect(moment.reasons).toEqual([
    'The agent stopped 0.10 s after a sound that it should have talked through.',
    'A "clear" arrived 0.10 s after the caller cut in.',
  ]);
});

test('a false stop keeps its verdict, and the moment that it cost has none', async () => {
  const script = [say('opening-hours'), backchannel('mhm', { after: 1 }), interrupt('stop', { after: 4 })];
  const call = await place({ stopAfter: 0.1, answerAfter: 5 }, { script });
  expect(holding(call).status).toBe('fail');
  expect(yielding(call)).toMatchObject({ status: 'not-scorable', reason: expect.stringContaining('reply ended') });
});

test('a backchannel is not taken for an interruption', async () => {
  const call = await place({ stopAfter: 0.1 }, { script: [say('opening-hours'), backchannel()] });
  expect(yielding(call).reason).toContain('played no interruption');
});

test('hanging up waits until the last moment can be judged', async () => {
  expect(yielding(await place({}, { script: [...ASK_AND_CUT_IN, hangUp()] })).status).toBe('pass');
});

describe('a reply that runs out is no yield', () => {
  const script = (after) => [say('opening-hours'), interrupt('wait-hold-on', { after })];

  test('before the interruption', async () => {
    await expect(place({ reply: buzz(1) }, { script: script(1.5) })).rejects.toThrow(/reply ended after 1.0\d s/);
  });

  test('just after it, when it was sent at once', async () => {
    const call = await place({ stopAfter: Infinity, reply: buzz(1.5) }, { script: script(1.2) });
    expect(yielding(call).reason).toContain('ran out by itself');
    expect(yielding(call, { at: call.labels[0].at }).status).toBe('not-scorable');
    expect(
      holding(await place({ stopAfter: Infinity, reply: buzz(1.5) }, { script: [say('stop'), backchannel()] })).status,
    ).toBe('not-scorable');
  });

  test('just after it, when it was paced', async () => {
    const call = await place(
      {
        stopAfter: Infinity,
        isPaced: true,
        reply: buzz(1.5).map((sample, at) => sample * Math.min(1, 1e-3 ** (at / 4000 - 5))),
      },
      { script: script(1) },
    );
    expect(yielding(call).reason).toContain('faded out');
  });

  test('but a paced agent may yield by falling silent', async () => {
    expect(yielding(await place({ isPaced: true, sendsClear: false, reply: buzz(6) })).status).toBe('pass');
  });
});

test('silence is refused, and dead air after a greeting fails', async () => {
  await expect(place({ answerAfter: Infinity })).rejects.toThrow('said nothing for 10 s');
  await expect(place({ answerAfter: Infinity }, { script: [say('stop')] })).rejects.toThrow('stayed silent');
  const call = await place({ answerAfter: Infinity, greeting: buzz(1) }, { script: [say('stop')] });
  expect(scoreResponses(call, { withinSec: 2, percentile: 100 }).status).toBe('fail');
});

describe('no pass on a whole call', () => {
  const responding = (call, withinSec) => scoreResponses(call, { withinSec, percentile: 100 });
  /** Answers the first question, stops for the caller, and says no more. */
  const oneAnswer = inProcess((line) => {
    const play = vi.fn().mockImplementationOnce((samples) => line.play(samples));
    return referenceAgent()({ play, clear: () => line.clear() });
  });

  test.each([
    ['an interruption', ASK_AND_CUT_IN],
    ['a question', [say('opening-hours'), say('correction')]],
  ])('that ends with %s unanswered', async (_, script) => {
    const call = await callAgent(oneAnswer, { script, greeting: false });
    expect(responding(call, 4).status).toBe('fail');
    expect(responding(call, 12).reason).toContain('gave up');
    expect(scoreCall(call, { expect: 'respond', within: 12 }).reason).toContain('gave up');
    expect(examineCall(call).incidents).toMatchObject([{ kind: 'dead-air' }]);
  });

  test('that a busy machine spoilt, and that is the reason given', async () => {
    const call = await place({ greeting: buzz(1) }, { script: [pause(1)] });
    expect(responding({ ...call, live: { ...call.live, latenessSec: 0.5 } }, 2).reason).toContain('too busy');
  });

  test('whose script was cut short', async () => {
    const script = [...ASK_AND_CUT_IN, interrupt('correction', { after: 5 }), say('actually')];
    const call = await place({ reply: buzz(4) }, { script });
    const refusals = [responding(call, 2), scoreCall(call, { expect: 'respond' }), examineCall(call).refusal];
    for (const { reason } of refusals) expect(reason).toContain('not played to its end');
    expect(responding(call, 0.5).status).toBe('fail');
  });
});

test('incidents agree with the verdicts on scripted moments', async () => {
  const incidentsOf = async (step) =>
    examineCall(
      await place({ stopAfter: 0.1, answerAfter: 0.3 }, { script: [say('opening-hours'), step], greeting: false }),
    ).incidents;
  expect(await incidentsOf(backchannel('mhm'))).toMatchObject([{ kind: 'false-stop' }]);
  const stopped = await place(
    { stopAfter: 0.1 },
    { script: [say('opening-hours'), interrupt('stop')], greeting: false },
  );
  expect(examineCall(stopped).incidents).toEqual([]);
});

describe.each([-50, -40])('background sound at %d dB is not the agent speaking', (db) => {
  /** It begins a little after the call, as over a socket. */
  function overHiss(speech) {
    const random = createNoise(1, 0);
    const greeting = Float32Array.from({ length: 12 * 16_000 }, (_, at) =>
      at < 1000 ? 0 : amplitude(db) * random() + (speech[at - 2 * 16_000] ?? 0),
    );
    return place({ greeting, stopAfter: Infinity }, { script: [backchannel(), hangUp()] });
  }

  test('so a mute agent passes no hold', () => expect(overHiss([])).rejects.toThrow('no greeting'));

  test('so "after" counts from the first word', async () => {
    const call = await overHiss(voice('agent-hours'));
    expect(Math.abs(call.labels[0].at - 3.2)).toBeLessThan(0.2);
    expect(holding(call).status).toBe('pass');
  });
});

test('a very quiet agent is still heard', async () => {
  const reply = voice('agent-hours').map((sample) => sample * amplitude(-22));
  expect(yielding(await place({ reply })).status).toBe('pass');
});

test('an agent that never falls silent runs into the timeout', async () => {
  await expect(place({ greeting: buzz(20) }, { timeout: 10 })).rejects.toThrow('not over after 10 s');
});

test("the agent's own error comes through, and its session is closed", async () => {
  const close = vi.fn();
  const agent = () => ({ hear: () => Promise.reject(new Error('boom')), close });
  await expect(callAgent(inProcess(agent), { script: [pause(1)] })).rejects.toThrow('boom');
  expect(close).toHaveBeenCalledOnce();
});

test('a hang-up is an ending after the last answer, and a fault before', async () => {
  const hangingUpAt = (time) =>
    inProcess((line) => {
      const hear = referenceAgent({ reply: buzz(3) })(line);
      return (frame) => (line.now > time ? line.hangUp() : hear(frame));
    });
  const call = await callAgent(hangingUpAt(7), { script: [say('opening-hours')] });
  expect(call.trace.spans.at(-1)).toMatchObject({ type: 'termination', payload: { by: 'agent' } });
  await expect(callAgent(hangingUpAt(7.5), { script: ASK_AND_CUT_IN })).rejects.toThrow('hung up');
});

test('conditions follow the seed, and do not cost the verdict', async () => {
  const conditions = { snrDb: 25, echo: { db: -25 }, gainDb: 3, packetLoss: 0.05, jitter: 0.04 };
  const [one, again, other] = await Promise.all([1, 1, 2].map((seed) => place({}, { conditions, seed })));
  expect(bytesOf(one) === bytesOf(again)).toBe(true);
  expect(bytesOf(one) === bytesOf(other)).toBe(false);
  expect(yielding(one).status).toBe('pass');
});

test('an agent that stops for its own echo is found out', async () => {
  const options = { script: [backchannel('yeah', { after: 3 })], conditions: { echo: { db: -3 } } };
  await expect(place({ greeting: buzz(8) }, options)).rejects.toThrow('reply ended');
});

test('keys go to the agent as events where it takes them, and else as tones', async () => {
  const keys = [];
  const hear = referenceAgent({ greeting: buzz(1), reply: buzz(1) });
  await callAgent(
    inProcess((line) => ({ hear: hear(line), press: (key) => keys.push(key) })),
    { script: [press('1#')] },
  );
  expect(keys).toEqual(['1', '#']);
  const call = await callAgent(inProcess(hear), { script: [press('1#')] });
  expect(requireRecording(call).speech.caller.spans).toHaveLength(1);
  expect(call.trace.spans.filter(({ type }) => type === 'dtmf')).toHaveLength(2);
});

test('text is spoken by the given function, and silence around a clip is not part of it', async () => {
  const padded = new Float32Array(48_000);
  padded.set(buzz(1.5), 12_000);
  const speak = async (text) => (text === 'No, wait' ? encodeWav([padded], 16_000) : undefined);
  const call = await place({ greeting: buzz(8) }, { script: [interrupt({ text: 'No, wait' })], speak });
  expect(yielding(call).moment.secondsToYield).toBeCloseTo(0.5, 1.6);
});

test.each([
  [{ script: [] }, 'a list of steps'],
  [{ script: [hangUp(), say('stop')] }, 'nothing after hangUp()'],
  [{ script: [say('opening-hour')] }, 'opening-hours'],
  [{ script: [say('Hello')], speak: () => 'hello.wav', speakingRate: 2 }, 'Give one or the other'],
  [{ script: [say(encodeWav([new Float32Array(8000)], 8000))] }, 'is silent'],
  [{ timeout: 5000 }, 'not milliseconds'],
  [{ conditions: { packetLoss: 5 } }, 'such as 0.05'],
  [{ conditions: { snr: 5 } }, 'snrDb'],
])('bad options are refused (%#)', async (options, message) => {
  await expect(place({}, options)).rejects.toThrow(message);
});
