import { join } from 'node:path';
import { inProcess, loadCall, loadFixtures, loadScript, replay, say } from '@hotato/api';
import { scoreCall, scoreFixture } from '@hotato/core';
import { referenceAgent } from '@hotato/live/testing';
import { expect, test } from 'vitest';
import { ROOT } from '../support/index.js';

// These files are as live calls once wrote them, and are never written again. If a test here fails, fix the reader.
const stored = (name) => join(ROOT, 'test/stored/live', name);

test('a saved call still has its answer, its words and its whole record of tool calls', () => {
  const call = loadCall(stored('call.wav'), {
    trace: stored('call.trace.jsonl'),
    transcript: stored('call.transcript.json'),
  });
  expect(scoreCall(call, { expect: 'respond' }).moment.responseGapSec).toBeCloseTo(0.8, 0);
  expect(call.transcript).toMatchObject([{ role: 'agent', text: 'Of course.', start: 1.76 }]);
  expect(call.trace).toMatchObject({
    coverage: 'whole',
    spans: [
      { type: 'termination', payload: { by: 'caller' } },
      { type: 'tool_call', name: 'find_day', payload: { arguments: { day: 'Thursday' }, result: { open: true } } },
    ],
  });
});

test('the lines that a model said are still a script', () => {
  expect(loadScript(stored('call-d43f175f.scenario.yaml'))).toEqual([
    say({ text: 'Are you open on Thursday?' }),
    say({ text: "Thanks: that's all." }),
  ]);
});

test.for([
  ['is deaf', Infinity, 'fail'],
  ['stops', 0.2, 'pass'],
])('what explore pinned is still played at its own point, to an agent that %s', async ([, stopAfter, status]) => {
  const [fixture] = loadFixtures(stored('explored'));
  const agent = inProcess(referenceAgent({ stopAfter }, 8000), { sampleRate: 8000 });
  const [take] = await replay(fixture, agent, { greeting: false });
  expect([scoreFixture(take).score.status, take.call.live.cues[0].turn]).toEqual([status, 1]);
});
