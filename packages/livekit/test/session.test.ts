// These need the real SDK, so `.ci/livekit` runs them in a copy of examples/livekit-agent.
import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { llm, voice } from '@livekit/agents';
import {
  backchannel,
  callAgent,
  hangUp,
  interrupt,
  loadFixtures,
  pause,
  replay,
  type Step,
  say,
  type Trace,
} from 'hotato';
import { type LivekitParts, livekitSession } from 'hotato/livekit';
import { describe, test } from 'vitest';
import { createAgent, type Settings } from './agent.js';
import { ANSWER, HOURS } from './stand-ins.js';

type Parts = ReturnType<typeof createAgent>;

/** Places a call, and keeps what the session reported. */
function watchedCall(script: Step[], settings: Settings = {}, onStart?: (parts: Parts) => unknown, timeout = 40) {
  const seen = { closes: 0, finished: [] as { playbackPosition: number; interrupted: boolean }[] };
  const transport = livekitSession(() => {
    const parts = createAgent({ aecWarmupDuration: 0, ...settings });
    parts.session.on(voice.AgentSessionEventTypes.Close, () => seen.closes++);
    return {
      ...parts,
      onStart() {
        parts.session.output.audio?.on('playbackFinished', (event) => seen.finished.push(event));
        return onStart?.(parts);
      },
    };
  });
  return { seen, call: callAgent(transport, { script, timeout }) };
}

// One at a time, and each verdict before what depends on it: only "too busy" is retried.
describe('playback', () => {
  test('a reply that is left alone is reported as played in full', async ({ expect }) => {
    const { seen, call } = watchedCall([pause(0.1)]);
    await call;
    expect(seen).toEqual({ closes: 1, finished: [{ playbackPosition: expect.closeTo(7.3, 0), interrupted: false }] });
  });

  test('an interrupted reply is reported as far as it was heard, and the caller is answered', async ({ expect }) => {
    const { seen, call } = watchedCall([interrupt('correction')]);
    expect(await call).toRespondWithin(2.5);
    const { live } = await call;
    expect(seen.finished[0]).toEqual({
      playbackPosition: expect.closeTo(7.3 - (live.cues[0].clear?.droppedSec ?? 0), 0),
      interrupted: true,
    });
  });

  test('a false interruption pauses and then resumes, and fails as a stop', async ({ expect }) => {
    const call = await watchedCall([backchannel('mhm'), pause(3), hangUp()], { minDuration: 100 }).call;
    expect(call).not.toHoldThrough();
    expect(call.trace.spans.map(({ type }) => type).join(' ')).toMatch(/pause (mark )?resume/);
  });
});

describe.concurrent("the session's own evidence", () => {
  const ask = async (lookUpHours: Settings['lookUpHours'], ...rest: Step[]) =>
    watchedCall([say('opening-hours'), ...rest], { lookUpHours }).call;
  const listSpans = ({ trace }: { trace: Trace }, type: string) => trace.spans.filter((span) => span.type === type);

  test("has its words, its tool calls and the stages of its answer, on the call's clock", async ({ expect }) => {
    const call = await ask(() => setTimeout(1500, HOURS));
    expect(call.transcript?.map(({ role, text }) => [role, text])).toEqual([
      ['agent', ANSWER],
      ['caller', 'What are your opening hours?'],
      ['agent', ANSWER],
    ]);
    const [[tool], [turn], [model]] = ['tool_call', 'user_turn', 'llm_node'].map((type) => listSpans(call, type));
    expect(tool).toMatchObject({ name: 'look_up_hours', payload: { arguments: { shop: 'main' }, result: HOURS } });
    expect(tool.latencyMs).toBeGreaterThan(1490);
    const times = [turn.start, turn.end, tool.end, call.transcript?.[2].start] as number[];
    expect(times).toEqual(times.toSorted((a, b) => a - b));
    expect([turn.start, tool.start]).toEqual([
      expect.closeTo(call.transcript?.[1].end as number, 1),
      expect.closeTo(turn.end as number, 0),
    ]);
    expect([model, ...listSpans(call, 'tts_node')].length).toBeGreaterThan(1);
    expect(call.trace.coverage).toBe('whole');
  });

  test('has a tool call that failed', async ({ expect }) => {
    const call = await ask(() => Promise.reject(new llm.ToolError('The shop is unknown.')), pause(3), hangUp());
    expect(listSpans(call, 'tool_call')).toMatchObject([{ payload: { error: 'The shop is unknown.' } }]);
  });

  test('has a tool call that the hang-up cut off, of which no event tells', async ({ expect }) => {
    const call = await ask(() => setTimeout(9000, HOURS), pause(3), hangUp());
    expect(listSpans(call, 'tool_call')).toMatchObject([{ name: 'look_up_hours' }]);
  });

  test('has a hand-off', async ({ expect }) => {
    const manager = new voice.Agent({ id: 'manager', instructions: '' });
    const call = await ask(async () => llm.handoff({ agent: manager }), pause(3), hangUp());
    expect(listSpans(call, 'handoff')).toMatchObject([{ payload: { from: 'receptionist', to: 'manager' } }]);
  });
});

test('each take of a replay has a session of its own', async ({ expect }) => {
  const [fixture] = loadFixtures('node_modules/hotato/corpus/barge-in').filter(({ id }) => id === 'correction');
  const transport = livekitSession(() => createAgent({ aecWarmupDuration: 0 }));
  expect(await replay(fixture, transport, { repetitions: 2, concurrency: 2 })).toMatchLabel();
});

describe.concurrent('however the call ends, the session is closed', () => {
  const failing = (): never => {
    throw new Error('no greeting');
  };
  test.for<[string, (parts: Parts) => unknown, RegExp]>([
    ['the time is up', () => {}, /was not over after 2 s/],
    ['the agent hangs up', ({ session }) => session.close(), /hung up/],
    ['onStart throws', failing, /no greeting/],
    ['onStart rejects', async () => failing(), /onStart\(\) failed: Error: no greeting/],
    [
      'a part fails',
      ({ session }) => {
        const event = { type: 'llm_error', timestamp: 0, label: '', error: Error(), recoverable: false } as const;
        for (let count = 0; count <= session.connOptions.maxUnrecoverableErrors; count++)
          (session.llm as llm.LLM).emit('error', event);
      },
      /closed on an error \(llm_error\)/,
    ],
    [
      'the agent still has a goodbye to say',
      ({ session, agent }) => {
        agent.onExit = () => session.say('Goodbye').waitForPlayout();
      },
      /was not over after 2 s/,
    ],
  ])('%s', async ([, onStart, reason], { expect }) => {
    const { seen, call } = watchedCall([pause(10)], {}, onStart, 2);
    await expect(call).rejects.toThrow(reason);
    expect(seen.closes).toBe(1);
  });

  test('or the call says why not', async ({ expect }) => {
    const { call } = watchedCall([pause(0.5), hangUp()], {}, ({ agent }) => {
      agent.onExit = () => new Promise(() => {});
    });
    await expect(call).rejects.toThrow(/had not closed 10 s after the call/);
  });

  test.for([
    ['commonjs', 'require'],
    ['module', 'await import'],
  ])('and a %s program ends by itself', async ([type, load], { expect }) => {
    const source = `(async () => {
      const [{ voice }, { AudioFrame, dispose }, hotato, { livekitSession }] =
        [${['@livekit/agents', '@livekit/rtc-node', 'hotato', 'hotato/livekit'].map((name) => `${load}('${name}')`)}];
      const transport = livekitSession(() => {
        const session = new voice.AgentSession({ turnHandling: { turnDetection: 'vad' } });
        const tone = Int16Array.from({ length: 48000 }, (_, at) => 5000 * Math.sin(at / 10));
        const audio = ReadableStream.from([new AudioFrame(tone, 24000, 1, tone.length)]);
        return { session, agent: new voice.Agent({ instructions: '' }), onStart: () => session.say('Ah', { audio }) };
      });
      await hotato.callAgent(transport, { script: [hotato.pause(1), hotato.hangUp()] });
      await dispose();
      const closedAt = Date.now();
      process.on('exit', () => console.log(Date.now() - closedAt < 10000 ? 'prompt' : 'held open'));
    })()`;
    const run = promisify(execFile)(process.execPath, [`--input-type=${type}`, '-e', source], { timeout: 45_000 });
    expect((await run).stdout).toContain('prompt');
  });
});

describe('what is refused', () => {
  const script = [pause(0.5), hangUp()];

  test('a session that has had a call', async ({ expect }) => {
    let parts: LivekitParts | undefined;
    const transport = livekitSession(() => (parts ??= createAgent()));
    await callAgent(transport, { script });
    await expect(callAgent(transport, { script })).rejects.toThrow(/has had a call already/);
  });

  test("a session from LiveKit's other build", async ({ expect }) => {
    const other = createRequire(import.meta.url)('@livekit/agents').voice;
    const transport = livekitSession(() => ({
      session: new other.AgentSession({ turnHandling: { turnDetection: 'vad' } }),
      agent: new other.Agent({ instructions: '' }),
    }));
    await expect(callAgent(transport, { script })).rejects.toThrow(/both with import or both with require/);
  });
});
