import { createCall, createFixture, loadRecording, recordingOf, scoreFixture } from '@hotato/core';
import { bundledSuite, renderCall, voice } from '@hotato/corpus';
import { expect, test, vi } from 'vitest';
import { inProcess, replay } from '../index.js';
import { buzz, referenceAgent } from '../testing/index.js';

const battery = Object.fromEntries(bundledSuite('barge-in', {}).map((fixture) => [fixture.id, fixture]));
const interruption = battery['hard-interruption'];
const agent = (behaviour) => inProcess(referenceAgent(behaviour));
const statusesOf = async (...args) => (await replay(...args)).map((take) => scoreFixture(take).score.status);
const callerTurns = ({ call }) => recordingOf(call).speech.caller.spans;

test('the same fixture passes or fails by what the agent does now', async () => {
  expect(await statusesOf(interruption, agent({}), { repetitions: 2 })).toEqual(['pass', 'pass']);
  expect(await statusesOf(interruption, agent({ sendsClear: false }))).toEqual(['fail']);
  expect(await statusesOf(battery.backchannel, agent({ stopAfter: 0.1 }))).toEqual(['fail']);
  expect(await statusesOf(battery.backchannel, agent({ stopAfter: 0.8 }))).toEqual(['pass']);
});

test('it cuts into the greeting at the pinned point, or at the one that is given', async () => {
  const onset = async (options) => (await replay(interruption, agent({ greeting: buzz(8) }), options))[0].label.at;
  expect(await onset()).toBeCloseTo(2, 1);
  expect(await onset({ after: 3 })).toBeCloseTo(3.2, 1);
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

test('an agent that yields with no clear passes, after one call in which it is left alone', async () => {
  const start = vi.fn(referenceAgent({ isPaced: true, sendsClear: false, greeting: voice('agent-order') }));
  const transport = inProcess(start);
  expect(await statusesOf(interruption, transport, { repetitions: 3 })).toEqual(['pass', 'pass', 'pass']);
  expect(start).toHaveBeenCalledTimes(4);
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
