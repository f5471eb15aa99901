import { backchannel, callAgent, hangUp, interrupt, type Step, say, scoreCall, type Verdict } from 'hotato';
import { livekitSession } from 'hotato/livekit';
import { expect, test } from 'vitest';
import { createAgent, type Settings } from './agent.js';

const call = (script: Step[], settings?: Settings) =>
  callAgent(
    livekitSession(() => createAgent(settings)),
    { script: [...script, hangUp()], stack: 'livekit' },
  );

// For the first 3 s of its speech, a session ignores the caller while echo cancellation warms up.
const after = 3.2;

test('stops when the caller cuts in', async () => {
  expect(await call([interrupt('wait-hold-on', { after })])).toYield({ within: 1.2 });
});

test('keeps talking through "mhm"', async () => {
  expect(await call([backchannel('mhm', { after })])).toHoldThrough();
});

test('looks the hours up, once, when it is asked for them', async () => {
  const asked = await callAgent(
    livekitSession(() => createAgent()),
    { script: [say('opening-hours')] },
  );
  expect(asked).toHaveCalledTool('look_up_hours', { args: { shop: 'main' }, times: 1 });
});

test('cannot be interrupted during the echo warm-up', async () => {
  expect(await call([interrupt('correction', { after: 0.5 })])).not.toYield({ within: 2 });
});

test('minDuration moves the time to yield by about as much', async () => {
  async function timeToYield(minDuration: number): Promise<number> {
    const live = await call([interrupt('long-story')], { minDuration, aecWarmupDuration: 0 });
    expect(live).toYield({ within: 2 });
    const { moment } = scoreCall(live, { expect: 'yield', within: 2 }) as Verdict;
    console.log(`minDuration ${minDuration} ms: yields in ${moment.secondsToYield} s`);
    return moment.secondsToYield as number;
  }
  const [short, long] = await Promise.all([timeToYield(300), timeToYield(900)]);
  expect(Math.abs(long - short - 0.6)).toBeLessThan(0.15);
});
