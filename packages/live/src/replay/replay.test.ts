import { createCall, createFixture, loadRecording, requireRecording, scoreFixture } from '@hotato/core';
import { bundledSuite, renderCall, voice } from '@hotato/corpus';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { hangUp, inProcess, replay, say } from '../index.js';
import { buzz, referenceAgent } from '../testing/index.js';

const battery = Object.fromEntries(bundledSuite('barge-in', {}).map((fixture) => [fixture.id, fixture]));
const interruption = battery['hard-interruption'];
const agent = (behaviour) => inProcess(referenceAgent(behaviour));
const statusesOf = async (...args) => (await replay(...args)).map((take) => scoreFixture(take).score.status);
const callerTurns = ({ call }) => requireRecording(call).speech.caller.spans;

test('the same fixture passes or fails by what the agent does now', async () => {
  expect(await statusesOf(interruption, agent({}), { repetitions: 2 })).toEqual(['pass', 'pass']);
  expect(await statusesOf(interruption, agent({ sendsClear: false }))).toEqual(['fail']);
  expect(await statusesOf(battery.backchannel, agent({ stopAfter: 0.1 }))).toEqual(['fail']);
  expect(await statusesOf(battery.backchannel, agent({ stopAfter: 0.8 }))).toEqual(['pass']);
});

test('it cuts into the first reply at the pinned point, or into the turn and at the point that are given', async () => {
  const place = async (options) => {
    const [take] = await replay(interruption, agent({ greeting: buzz(5), reply: buzz(6) }), options);
    const { start } = requireRecording(take.call).speech.agent.spans.findLast(({ start }) => start < take.label.at);
    return [take.call.live.cues.at(-1).turn, take.label.at - start];
  };
  expect(await place()).toEqual([1, expect.closeTo(1.8, 1)]);
  expect(await place({ after: 3 })).toEqual([1, expect.closeTo(3, 1)]);
  expect(await place({ turn: 0 })).toEqual([0, expect.closeTo(1.8, 1)]);
  expect(await place({ turn: 3 })).toEqual([3, expect.closeTo(1.8, 1)]);
  expect(await place({ leadIn: [say('stop'), say('actually')] })).toEqual([2, expect.closeTo(1.8, 1)]);
});

test('an agent that can be interrupted only in its greeting fails, and the result names the turn', async () => {
  const deafLater = agent({ greeting: buzz(8), stopAfter: (turn) => (turn === 0 ? 0.3 : Infinity) });
  const { score } = scoreFixture((await replay(interruption, deafLater))[0]);
  expect(score).toMatchObject({ status: 'fail', moment: { agentTurn: 1 } });
});

test("a take keeps its transport's warnings", async () => {
  const [take] = await replay(interruption, { ...agent({}), warnings: ['The line is a stand-in.'] });
  expect(scoreFixture(take).score.warnings).toContain('The line is a stand-in.');
});

test('the greeting is cut into only if it is all that the agent says, and a warning tells of that', async () => {
  const [take] = await replay(interruption, agent({ greeting: buzz(8), answerAfter: Infinity }));
  expect(scoreFixture(take).score).toMatchObject({
    status: 'pass',
    moment: { agentTurn: 0 },
    warnings: ['The agent answered no question, so the moment was played in its greeting.'],
  });
});

test('a slow greeting is not counted as the first reply', async () => {
  const greeting = Float32Array.from([...new Float32Array(5 * 16_000), ...buzz(8)]);
  const deafLater = agent({ greeting, stopAfter: (turn) => (turn === 1 ? Infinity : 0.3) });
  const [take] = await replay(interruption, deafLater);
  expect([scoreFixture(take).score.status, callerTurns(take)[0].start > 13]).toEqual(['fail', true]);
});

test.each([
  ['an earlier turn', 1],
  ["the moment's own turn", 2],
])('a new stop for a tool in %s does not lead the replay astray', async (_, toolTurn) => {
  const afterFiller = Float32Array.from([...buzz(1), ...new Float32Array(2.5 * 16_000), ...buzz(6)]);
  const deafInReadBack = agent({
    greeting: buzz(1),
    reply: (turn) => (turn === toolTurn ? afterFiller : buzz(6)),
    stopAfter: (turn) => (turn === 2 || turn === toolTurn ? Infinity : 0.3),
  });
  const [take] = await replay(interruption, deafInReadBack, { turn: 2 });
  const replies = requireRecording(take.call).speech.agent;
  expect(scoreFixture(take).score).toMatchObject({ status: 'fail', moment: { agentTurn: 2 } });
  expect(replies.spans.filter(({ start }) => start < take.label.at)).toHaveLength(4);
});

test('a turn that the agent never gets to has no verdict', async () => {
  const answersOnce = agent({ greeting: buzz(2), reply: (turn) => buzz(turn === 1 ? 6 : 0) });
  await expect(replay(interruption, answersOnce, { turn: 2 })).rejects.toThrow('said nothing for 10 s');
});

test.each([
  [{ turn: 1, leadIn: [say('stop')] }, 'Leave out "turn"'],
  [{ turn: 1.5 }, 'whole number'],
  [{ leadIn: [say('stop'), hangUp()] }, 'with no hangUp()'],
])('bad options are refused (%#)', async (options, message) => {
  await expect(replay(interruption, agent({}), options)).rejects.toThrow(message);
});

test('with no greeting it asks what the caller had asked', async () => {
  const caller = [
    { clip: 'long-story', at: 0.2 },
    { clip: 'correction', at: 7 },
  ];
  const wav = renderCall({ durationSec: 12, caller, agent: [{ clip: 'agent-order', at: 5.5 }] });
  const fixture = createFixture({ id: 'a', title: 'a', tags: [], label: { expect: 'yield', at: 7 } }, () =>
    createCall({ name: 'a', stack: 'generic', recording: loadRecording(wav) }),
  );
  const [take] = await replay(fixture, agent({}));
  const asked = callerTurns(take).filter(({ end }) => end < take.label.at);
  expect(asked.at(-1).end - asked[0].start).toBeCloseTo(voice('long-story').length / 16_000, 0);
  expect(scoreFixture(take).score.status).toBe('pass');
});

test.each([false, true])('a short greeting does not pass a deaf agent (paced: %s)', async (isPaced) => {
  const deaf = { stopAfter: Infinity, greeting: buzz(2.2), isPaced };
  expect(await statusesOf(interruption, agent(deaf))).toEqual(['fail']);
  await expect(replay(interruption, agent({ ...deaf, reply: buzz(2.2) }))).rejects.toThrow('ends by itself');
});

describe('with no clear', () => {
  const quiet = { isPaced: true, sendsClear: false, greeting: buzz(1) };

  test('a stop passes once it has followed the caller at three other points', async () => {
    const start = vi.fn(referenceAgent({ ...quiet, reply: voice('agent-order') }));
    expect(await statusesOf(interruption, inProcess(start), { repetitions: 3 })).toEqual(['pass', 'pass', 'pass']);
    expect(start).toHaveBeenCalledTimes(3 + 3);
  });

  test('a deaf agent whose replies vary in length never passes', async () => {
    const lengths = fc.infiniteStream(fc.noBias(fc.integer({ min: 100, max: 250 })));
    await fc.assert(
      fc.asyncProperty(lengths, async (frames) => {
        const deaf = agent({ ...quiet, stopAfter: Infinity, reply: () => buzz(frames.next().value / 50) });
        const statuses = await statusesOf(interruption, deaf, { repetitions: 2 }).catch(({ code }) => [code]);
        expect(statuses).not.toContain('pass');
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  test('the proof does not cover a call whose reply merely fades out, and a warning says that it was placed again', async () => {
    const fading = buzz(2.4).map((sample, at) => sample * Math.min(1, 1e-3 ** (at / 2000 - 18.2)));
    const [good, deaf] = [
      referenceAgent({ ...quiet, stopAfter: 0.3, reply: buzz(7) }),
      referenceAgent({ ...quiet, stopAfter: Infinity, reply: fading }),
    ];
    let calls = 0;
    const transport = inProcess((line) => (++calls === 5 ? deaf : good)(line));
    const scores = (await replay(interruption, transport, { repetitions: 2 })).map((take) => scoreFixture(take).score);
    expect(scores.map(({ moment, warnings }) => [moment.secondsToYield < 0.45, warnings])).toEqual([
      [true, []],
      [true, [expect.stringContaining('may not have heard the caller there')]],
    ]);
  });

  test('a reply that ran out is no late stop', async () => {
    const [take] = await replay(interruption, agent({ greeting: buzz(1), stopAfter: Infinity, reply: buzz(3) }));
    expect(scoreFixture(take).score.moment).toMatchObject({
      secondsToYield: null,
      reasons: [
        expect.stringMatching(/^The agent never stopped\. It talked on until its reply ran out/),
        expect.anything(),
      ],
    });
  });
});

test.each([
  ['waits for the rest of a number passes', 1, 'pass'],
  ['answers in the pause fails', 0.4, 'fail'],
])('in the battery, an agent that %s', async (_, answerAfter, status) => {
  const transport = agent({ greeting: buzz(1), answerAfter, stopAfter: 0.1 });
  expect(await statusesOf(battery['mid-turn-pause'], transport)).toEqual([status]);
});

test('a moment of echo gives the agent its own voice back', async () => {
  const [take] = await replay(battery.echo, agent({ greeting: voice('agent-order'), stopAfter: Infinity }));
  expect(scoreFixture(take).score.status).toBe('pass');
  expect(await statusesOf(battery.echo, agent({ greeting: voice('agent-order'), stopAfter: 0.1 }))).toEqual(['fail']);
});

test('a call that goes wrong costs one take', async () => {
  let calls = 0;
  const start = referenceAgent({ greeting: buzz(8) });
  const transport = inProcess((line) => (calls++ === 1 ? () => line.hangUp() : start(line)));
  expect(await statusesOf(interruption, transport, { repetitions: 3 })).toEqual(['pass', 'not-scorable', 'pass']);
});

test('a slow response, and a start in the middle of a turn, are replayed too', async () => {
  const caller = [
    { clip: 'just-thursday', at: 0.5 },
    { clip: 'long-story', at: 2.2 },
  ];
  const wav = renderCall({ durationSec: 12, caller, agent: [{ clip: 'agent-reply', at: 10 }] });
  const fixture = createFixture(
    { id: 'a', title: 'a', tags: [], label: { expect: 'respond', at: 0.5, maxTalkOver: 0.5 } },
    () => createCall({ name: 'a', stack: 'generic', recording: loadRecording(wav) }),
  );
  const faultsOf = async (answerAfter) =>
    scoreFixture((await replay(fixture, agent({ answerAfter, stopAfter: Infinity })))[0]).score.moment.faults;
  expect(await Promise.all([1, 3, Infinity, 0.3].map(faultsOf))).toEqual([
    [],
    ['slow-response'],
    ['slow-response'],
    ['early-start'],
  ]);
});
