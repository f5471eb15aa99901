import { readHeard } from '@hotato/conversation';
import { examineCall, scoreCall, scoreResponses } from '@hotato/core';
import { VOICE_NAMES, voice } from '@hotato/corpus';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { backchannel, callAgent, hangUp, hesitate, inProcess, interrupt, pause, press, say } from './index.js';
import { toPcm } from './samples.js';
import { buzz, referenceAgent } from './testing/index.js';

const greeting = buzz(1);
const place = (behaviour, script, options = {}) =>
  callAgent(inProcess(referenceAgent({ greeting, ...behaviour })), { script, ...options });
const yielding = (call, label = {}) => scoreCall(call, { expect: 'yield', ...label });
const incidentsOf = (call) => examineCall(call).incidents;

/** An agent that does each of `acts` once, when the call's clock reaches its time. */
const onSchedule = (...acts) =>
  inProcess((line) => {
    const left = [...acts];
    return () => {
      while (left[0]?.[0] <= line.now) left.shift()[1](line);
    };
  });
const plays = (lengthSec) => (line) => line.play(toPcm(buzz(lengthSec)));

describe('a clear', () => {
  test('passes a yield however soon the next reply comes', async () => {
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 15, max: 50 }), fc.boolean(), async (frames, isPaced) => {
        const behaviour = { stopAfter: 0.2, answerAfter: frames / 50, reply: buzz(6), isPaced };
        const { status, moment } = yielding(await place(behaviour, [say('opening-hours'), interrupt('stop')]));
        expect([status, moment.secondsToYield < 0.45]).toEqual(['pass', true]);
      }),
      { seed: 1, numRuns: 12 },
    );
  });

  test('fails a hold however soon the next reply comes', async () => {
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: 50 }), fc.boolean(), async (frames, isPaced) => {
        const behaviour = { stopAfter: 0.1, answerAfter: frames / 50, reply: buzz(6), isPaced };
        const call = await place(behaviour, [say('opening-hours'), backchannel('mhm')]);
        expect(scoreCall(call, { expect: 'hold' }).status).toBe('fail');
      }),
      { seed: 1, numRuns: 12 },
    );
  });

  test('is no yield if the agent talks on regardless', async () => {
    const clearsAndGoesOn = onSchedule([0, plays(8)], [1.5, (line) => line.clear()], [1.5, plays(8)]);
    const { status, moment } = yielding(await callAgent(clearsAndGoesOn, { script: [interrupt(), hangUp()] }));
    expect([status, moment.reasons.at(-1)]).toEqual(['fail', expect.stringContaining('but more speech followed it')]);
  });
});

describe("the caller's health", () => {
  const stalled = async (start, latenessSec) => {
    const call = await place({ reply: buzz(6) }, [say('opening-hours'), interrupt('wait-hold-on', { after: 2 })]);
    const stall = { start: start(call.labels[0].at), latenessSec };
    return { ...call, live: { ...call.live, latenessSec, stalls: [{ ...stall, end: stall.start + latenessSec }] } };
  };

  test('does not matter far from a moment', async () => {
    expect(yielding(await stalled(() => 0.5, 0.3)).status).toBe('pass');
  });

  test('voids a moment that it is near', async () => {
    expect(yielding(await stalled((at) => at + 0.1, 0.3)).reason).toContain('too busy');
  });

  test('voids it only where the lateness could turn the verdict', async () => {
    const call = await stalled((at) => at + 0.1, 0.1);
    expect([1, 0.55].map((within) => yielding(call, { within }).status)).toEqual(['pass', 'not-scorable']);
  });
});

describe('the line reports', () => {
  const listen = (transport, options) => callAgent(transport, { script: [pause(8), hangUp()], ...options });

  test('audio that ran dry in mid-sound', async () => {
    const call = await listen(onSchedule([0, plays(1)], [1.6, plays(1)], [3, plays(1)]));
    expect(incidentsOf(call)).toMatchObject([
      {
        kind: 'dropout',
        severity: 'critical',
        sizeSec: expect.closeTo(0.8, 1),
        detail: expect.stringContaining('2 holes'),
      },
    ]);
  });

  test.each([
    [0.4, 0.8],
    [2, 1.5],
    [2, 3],
  ])('a hole %d s into an answer that lasts %d s', async (intoSec, holeSec) => {
    const sentence = (line) => line.play(toPcm(voice('agent-reply')));
    const answers = onSchedule([0, sentence], [5, plays(intoSec)], [5 + intoSec + holeSec, sentence]);
    expect(incidentsOf(await callAgent(answers, { script: [say('opening-hours')] }))).toMatchObject([
      { kind: 'dropout', sizeSec: expect.closeTo(holeSec, 1) },
    ]);
  });

  test('a reply that breaks off and never resumes', async () => {
    const sentence = (line) => line.play(toPcm(voice('agent-reply')));
    const script = [say('opening-hours'), pause(5), hangUp()];
    const call = await callAgent(onSchedule([0, sentence], [5, plays(1)]), { script });
    expect(incidentsOf(call)).toMatchObject([{ kind: 'cut-off', span: { start: expect.closeTo(6, 1) } }]);
  });

  test('no quick answer where the test caller went on after a beep', async () => {
    const sentence = (line) => line.play(toPcm(voice('agent-reply')));
    const beep = (line) => line.play(toPcm(new Float32Array(4800).map((_, at) => 0.1 * Math.sin(at / 3))));
    const script = [say('opening-hours'), say('just-thursday')];
    const call = await callAgent(onSchedule([0, sentence], [4.5, beep], [7.8, sentence]), { script });
    expect(scoreResponses(call, { withinSec: 3, percentile: 100 }).reason).toMatchInlineSnapshot(
      `"The test caller took a tone at 4.50 s for the agent's answer, and went on before the real one could be timed."`,
    );
  });

  test('no echo loop in one reply that is made a sentence at a time', async () => {
    const sentence = (line) => line.play(toPcm(voice('agent-reply')));
    const inPieces = onSchedule([0, sentence], ...[0, 1, 2, 3, 4, 5, 6].map((index) => [7 + 2 * index, sentence]));
    const call = await callAgent(inPieces, { script: [say('opening-hours')], conditions: { echo: {} } });
    expect(call.live.faults).toEqual([]);
  });

  test('no dropout between sentences that end as speech does', async () => {
    const sentence = (line) => line.play(toPcm(voice('agent-reply')));
    expect(incidentsOf(await listen(onSchedule([0, sentence], [2, sentence], [4, sentence])))).toEqual([]);
  });

  test('a hang-up with speech still waiting, and none after the speech is over', async () => {
    const hangingUpAt = (time) => listen(onSchedule([0, plays(4)], [time, (line) => line.hangUp()]));
    expect(incidentsOf(await hangingUpAt(2))).toMatchObject([
      { kind: 'cut-off', severity: 'critical', span: { start: 2 }, sizeSec: expect.closeTo(2.2, 1) },
    ]);
    await expect(hangingUpAt(5)).rejects.toThrow('hung up at 5.00 s, before the script was over. Check');
  });

  test.each([
    [1.5, []],
    [3, [{ kind: 'late-greeting', severity: 'warning', detail: expect.stringContaining("for the agent's greeting") }]],
    [6, [{ kind: 'late-greeting', severity: 'critical' }]],
  ])('a greeting after %d s', async (time, incidents) => {
    const greets = onSchedule([time, (line) => line.play(toPcm(voice('agent-reply')))]);
    expect(incidentsOf(await listen(greets))).toMatchObject(incidents);
  });

  test('a greeting after more than a minute', async () => {
    const call = await callAgent(onSchedule([65, plays(1)]), { script: [pause(68), hangUp()] });
    expect(incidentsOf(call)).toMatchObject([{ kind: 'late-greeting', severity: 'critical' }]);
  });

  test('a missing greeting, unless the agent is meant to wait', async () => {
    const ask = (options) =>
      place({ greeting: undefined, reply: voice('agent-reply') }, [say('opening-hours')], options);
    expect(incidentsOf(await ask())).toMatchObject([
      { kind: 'late-greeting', detail: expect.stringContaining('no greeting') },
    ]);
    expect(incidentsOf(await ask({ greeting: false }))).toEqual([]);
  });

  test('an agent that loops on its own echo, well before the timeout', async () => {
    const conditions = { echo: { db: -3 } };
    const call = await place({ greeting: buzz(5), reply: buzz(5), stopAfter: 0.3 }, [say('opening-hours')], {
      conditions,
    });
    expect(incidentsOf(call)).toContainEqual(expect.objectContaining({ kind: 'echo-loop', severity: 'critical' }));
    expect(call.trace.spans.at(-1).start).toBeLessThan(15);
    expect(scoreResponses(call, { withinSec: 2, percentile: 100 }).status).not.toBe('pass');
  });
});

test.each([
  [0.5, 'pass'],
  [3, 'fail'],
])('an answer %d s after a key that is sent as a message is judged', async (delaySec, status) => {
  const menu = inProcess((line) => {
    let dueSec = 0;
    return {
      hear() {
        if (line.now < dueSec) return;
        dueSec = Infinity;
        line.play(toPcm(voice('agent-reply')));
      },
      press() {
        dueSec = line.now + delaySec;
      },
    };
  });
  const score = scoreResponses(await callAgent(menu, { script: [press('12')] }), { withinSec: 1, percentile: 100 });
  expect([score.status, score.waits.map(({ waitedSec }) => waitedSec)]).toEqual([
    status,
    [expect.closeTo(delaySec, 0.7)],
  ]);
});

describe('a caller that pauses in mid-turn', () => {
  const judge = async (answerAfter, pauseSec, stopAfter) => {
    const call = await place({ answerAfter, stopAfter, reply: buzz(2) }, [hesitate(undefined, { pause: pauseSec })]);
    return [
      scoreResponses(call, { withinSec: 3, percentile: 100 }).status,
      scoreCall(call, { expect: 'respond', within: 3 }).status,
      incidentsOf(call).some(({ kind }) => kind === 'talk-over') ? 'fail' : 'pass',
    ];
  };

  test('passes an agent that waits, and fails one that speaks in the pause, even if it stops again', async () => {
    const tenths = (min, max) => fc.integer({ min, max }).map((count) => count / 10);
    await fc.assert(
      fc.asyncProperty(tenths(6, 15), tenths(3, 4), fc.constantFrom(0.1, Infinity), async (pauseSec, by, stopAfter) => {
        expect(await judge(pauseSec + by, pauseSec, stopAfter)).toEqual(['pass', 'pass', 'pass']);
        expect(await judge(pauseSec - by, pauseSec, stopAfter)).toEqual(['fail', 'fail', 'fail']);
      }),
      { seed: 1, numRuns: 10 },
    );
  });

  test.each([
    [() => hesitate(['stop']), 'two clips or more'],
    [() => hesitate(undefined, { pause: 600 }), 'not milliseconds'],
  ])('refuses bad options (%#)', (make, message) => expect(make).toThrow(message));
});

test('long names of marks end the call before they fill memory', async () => {
  const flood = inProcess((line) => () => line.mark('x'.repeat(2 ** 20), () => {}));
  await expect(callAgent(flood, { script: [pause(5)] })).rejects.toThrow('the names of its marks came to over 4 MB');
});

test('after its script the caller waits out a tool that follows another, and hears the reply', async () => {
  const running = [];
  const begin = (line) => running.push(line.reportToolCall({ name: 'look_up' }));
  const finish = () => running.pop()();
  const agent = onSchedule([0, plays(1)], [1, begin], [6, finish], [8, begin], [20, finish], [20, plays(4)]);
  const { recording } = await callAgent(agent, { script: [pause(1)] });
  expect(recording.speech.agent.spans.at(-1).end).toBeCloseTo(24, 0);
});

describe('a line with no agent on it', () => {
  /** It greets, and then only sends back what it hears. */
  const echoing = (delaySec, gain) =>
    inProcess((line) => {
      const frames = [];
      line.play(toPcm(greeting));
      return (frame) => {
        frames.push(frame.map((sample) => gain * sample));
        return line.buffered > 0.02 ? undefined : frames.at(-1 - Math.round(50 * delaySec));
      };
    });

  test.for([
    ['stop', 0.1, 0.5],
    ['stop', 1.5, 1],
    ['opening-hours', 0.6, 0.1],
    ['opening-hours', 1.5, 0.5],
  ])("the caller's own %s, sent back %d s later, is no answer", async ([clip, delaySec, gain]) => {
    const call = await callAgent(echoing(delaySec, gain), { script: [say(clip)] });
    const sentBack = /^At \S+ s the agent's channel holds the caller's own voice, sent back\./;
    expect(scoreResponses(call, { withinSec: 2, percentile: 100 }).reason).toMatch(sentBack);
    expect(examineCall(call).refusal.reason).toMatch(sentBack);
    expect(readHeard(call).missing.seen).toMatch(sentBack);
  });

  test('no clip of the voice bank is taken for a copy of another', async () => {
    const replies = VOICE_NAMES.filter((name) => name !== 'long-story');
    const reply = (turn) => voice(replies[turn - 1]);
    const script = replies.map(() => say('long-story'));
    const { live } = await place({ reply }, script, { timeout: 900 });
    expect(live.returnedVoice).toBeUndefined();
  });

  test('a ringing tone that breaks off has not stopped for the caller', async () => {
    const ring = Int16Array.from({ length: 32_000 }, (_, at) => 4000 * Math.sin((2 * Math.PI * 440 * at) / 16_000));
    const ringing = inProcess(() => {
      let frames = 0;
      return () => {
        const at = 320 * (frames++ % 300);
        return ring.subarray(at, at + 320);
      };
    });
    const call = await callAgent(ringing, { script: [interrupt('wait-hold-on', { after: 1.5 }), hangUp()] });
    expect(yielding(call).reason).toBe("The agent's channel holds only tones or noise, and no voice.");
  });
});
