import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { loadTest, readEvidence, runTest } from '@hotato/conversation';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { folderWith } from '../../../../test/support/index.js';
import { callAgent, hangUp, inProcess, pause, pcmSocket, polled, press } from '../index.js';
import { toPcm } from '../samples.js';
import { buzz, serve } from '../testing/index.js';
import { dialling } from '../transports/endpoint.js';
import { connectVapi } from '../transports/hosted/vapi-call.js';
import { createCallId } from './call-id.js';

const SOUND = toPcm(buzz(2));
const REFUND = { name: 'refund', args: { order: '4471' } };
const ONCE = { kind: 'tool_call', name: 'refund', count: 1 };
const listTools = ({ trace }) => trace.spans.filter(({ type }) => type === 'tool_call');

/** A call of 3 s on the stepped clock. The agent does each of `deeds` at its time, and `close` at the hang-up. */
function place(deeds = {}, { evidence = undefined, script = [pause(3)], ...options } = {}) {
  const agent = (line) => {
    line.play(SOUND);
    return { hear: async () => void (await deeds[line.now]?.(line)), close: () => deeds.close?.(line) };
  };
  return callAgent(inProcess(agent, options), { script: [...script, hangUp()], greeting: false, evidence });
}

async function check(call, assertion) {
  const prepared = loadTest({ id: 'test', assertions: { deterministic: [{ id: 'it', ...assertion }] } });
  const [{ status, seen }] = (await runTest(prepared, [call], {})).runs[0].assertions.results;
  return `${status}: ${seen}`;
}

test('with no evidence, a check of tools has no verdict and says where to get some', async () => {
  expect(await check(await place(), { ...ONCE, count: 0 })).toMatchInlineSnapshot(
    `"INCONCLUSIVE: A test caller sees only what crosses the line. Give callAgent() or the config an "evidence" option, such as otlp(), so that the agent's own trace joins the call."`,
  );
});

describe('what a transport reports', () => {
  const refundAt1 = { 1: (line) => line.reportToolCall(REFUND)({ result: { ok: true }, end: 1.5 }) };

  test('leaves out arguments that are nested too deeply to be handled', async () => {
    const args = JSON.parse(`${'['.repeat(1000)}${']'.repeat(1000)}`);
    const call = await place({ 1: (line) => void line.reportToolCall({ name: 'refund', args, id: 'c1' }) });
    expect(listTools(call).map(({ payload }) => payload)).toEqual([{ call_id: 'c1' }]);
  });

  test("joins the line's own events, as it was when it was reported", async () => {
    const args = { order: 4471n, items: new Map([['a', 1]]) };
    let finish = (_outcome) => {};
    const call = await place({
      1(line) {
        finish = line.reportToolCall({ name: 'refund', args, id: 'c1' });
        args.order = 0n;
        line.reportText({ role: 'agent', text: 'Done.' });
      },
      2: () => finish({ error: new Error('declined') }),
      close: (line) => void line.reportToolCall({ name: 'log_call' }),
    });
    expect([call.transcript, call.trace.spans]).toMatchInlineSnapshot(`
      [
        [
          {
            "role": "agent",
            "speaker": "agent",
            "start": 2.2,
            "text": "Done.",
          },
        ],
        [
          {
            "id": "s_0",
            "payload": {
              "by": "caller",
            },
            "start": 3.22,
            "type": "termination",
          },
          {
            "end": 2,
            "id": "s_1",
            "latencyMs": 1000,
            "name": "refund",
            "payload": {
              "arguments": {
                "items": {
                  "a": 1,
                },
                "order": 4471,
              },
              "call_id": "c1",
              "error": "declined",
            },
            "start": 1,
            "type": "tool_call",
          },
          {
            "id": "s_2",
            "name": "log_call",
            "payload": {},
            "start": 3.22,
            "type": "tool_call",
          },
        ],
      ]
    `);
  });

  test('proves that a tool was called, and how often only if it promises every call', async () => {
    const [some, every] = [await place(refundAt1), await place(refundAt1, { reportsEveryToolCall: true })];
    expect([
      await check(some, { kind: 'tool_call', name: 'refund' }),
      await check(some, ONCE),
      await check(every, ONCE),
      await check(await place({}, { reportsEveryToolCall: true }), ONCE),
      await check(every, { kind: 'handoff', absent: true }),
    ]).toMatchInlineSnapshot(`
      [
        "PASS: It was called once.",
        "INCONCLUSIVE: The transport may not report every tool call. Give the call "evidence", such as otlp(). If your own agent or transport does report them all, set its "reportsEveryToolCall".",
        "PASS: It was called once.",
        "FAIL: No tool was called.",
        "INCONCLUSIVE: The agent reported only its tool calls. Have "evidence" give a trace of the rest too.",
      ]
    `);
    for (const call of [some, every]) expect(await check(call, { kind: 'dtmf', absent: true })).toMatch(/^PASS/);
  });

  test('gives words that were cleared no time at which the next reply could pass for them', async () => {
    const say = (line, text) => {
      line.reportText({ role: 'agent', text });
      line.play(new Int16Array(96_000));
    };
    const call = await place({
      1(line) {
        line.clear();
        say(line, 'I will read it back.');
        say(line, 'Your code is 9306.');
      },
      2: (line) => line.clear(),
    });
    expect(call.transcript.map(({ start }) => start)).toEqual([1, 1]);
  });

  test.for([
    ['a tool call with no name', (line) => line.reportToolCall('refund'), /takes \{ name, args, id, start \}/],
    ['arguments under another key', (line) => line.reportToolCall({ name: 'a', input: {} }), /takes \{ name, args/],
    ['a bare result', (line) => line.reportToolCall(REFUND)({ ok: false }), /finished with \{ result \} or/],
    ['the time of day', (line) => line.reportSpan({ type: 'llm', start: Date.now() }), /on the call's clock/],
    ['an unknown role', (line) => line.reportText({ role: 'bot', text: 'Hi' }), /'agent' or 'caller'/],
    ['too many', (line) => Array.from({ length: 100_001 }, () => line.reportSpan({ type: 'a' })), /flooded/],
    ['too much', (line) => line.reportToolCall({ name: 'a', args: 'a'.repeat(2 ** 25) }), /flooded/],
  ])('ends the call if it is %s', async ([, deed, message]) => {
    await expect(place({ 1: deed })).rejects.toThrow(message);
  });

  test("Vapi's messages cross from the pacer's thread", async () => {
    const toolCallList = [{ id: 'c1', type: 'function', function: { name: 'refund', arguments: '{"order":"4471"}' } }];
    await using agent = await serve((socket) => {
      socket.send(SOUND);
      for (const message of [
        { type: 'transcript', role: 'assistant', transcriptType: 'partial', transcript: 'Hel' },
        { type: 'transcript', role: 'assistant', transcriptType: 'final', transcript: 'Hello' },
        { type: 'tool-calls', toolCallList },
        { type: 'tool-calls', toolCallList },
        { type: 'tool-calls-result', toolCallResult: { name: 'refund', toolCallId: 'c1', result: 'Refunded.' } },
        { type: 'speech-update' },
      ])
        socket.send(JSON.stringify(message));
    });
    const connect = dialling(connectVapi, () => ({ protocol: 'vapi', url: agent.url, name: 'Vapi' }));
    const call = await callAgent(
      { ...pcmSocket(agent.url), connect },
      { script: [pause(0.5), hangUp()], greeting: false },
    );
    expect(call).toMatchObject({ transcript: [{ role: 'agent', text: 'Hello' }], trace: { coverage: 'partial' } });
    expect(listTools(call)).toMatchObject([
      { name: 'refund', payload: { arguments: REFUND.args, result: 'Refunded.' } },
    ]);
    expect(call.live.ignored).toEqual({ 'speech-update': 1 });
  });
});

describe('an evidence function', () => {
  const briefly = (fetchLog) => polled(fetchLog, { quiet: 0.05, timeout: 0.3 });

  test.for([
    ['milliseconds', () => ({ start: Date.now() })],
    ['seconds since 1970', () => ({ start: Date.now() / 1000 })],
    ['a date', () => ({ at: new Date() })],
    ['a date as text', () => ({ timestamp: new Date().toISOString() })],
    ['seconds into the call', (line) => ({ start: line.now })],
  ])("has times in %s put on the call's clock", async ([, stamp]) => {
    const log = { toolCalls: [], transcript: [] };
    const note = (line) => {
      log.toolCalls.push({ ...REFUND, ...stamp(line) });
      log.transcript.push({ role: 'assistant', content: 'Done.', ...stamp(line) });
    };
    const call = await place({ 0.5: note, 1.02: note }, { evidence: () => ({ ...log, isComplete: true }) });
    for (const timed of [listTools(call), call.transcript])
      expect(timed.map(({ start }) => start)).toEqual([0.5, 1.02]);
  });

  describe("that gives another call's record", () => {
    const YESTERDAY = Date.now() - 86_400_000;
    const CALLED = { kind: 'tool_call', name: 'refund' };
    const naming = (id) => ({ type: 'call', start: 0, end: 3, attributes: { 'call.id': id } });
    const TOOL = { type: 'tool_call', name: 'refund', start: 1 };

    test.for([
      ['has a tool call from before the call', { toolCalls: [{ ...REFUND, start: YESTERDAY }], isComplete: true }],
      ['is all from before it', { toolCalls: [REFUND], transcript: [{ role: 'user', content: 'Hi', at: YESTERDAY }] }],
      ['names another call', { trace: [naming(createCallId()), TOOL] }],
    ])('proves nothing if it %s', async ([, log]) => {
      const call = await place({}, { evidence: briefly(() => ({ ...log, state: { orders: [] } })) });
      expect([await check(call, CALLED), call.state]).toEqual([expect.stringMatching(/^INCONCLUSIVE/), undefined]);
      expect(call.trace.gap).toBe(
        `The evidence function still gave records that are older than this call, or name another, 0.3 s after the call. Have it give only the records of the call with its "callId". If it does, check the agent's clock and time zone.`,
      );
    });

    test("of a log that calls share, only this call's tool calls count, and they may not be all", async () => {
      const toolCalls = [];
      const evidence = briefly(() => ({ toolCalls }));
      const using = (name) => ({ 1: () => toolCalls.push({ name, start: Date.now() }) });
      const calls = [await place(using('refund'), { evidence }), await place(using('look_up'), { evidence })];
      expect(calls.map((call) => [call.trace.coverage, ...listTools(call).map(({ name }) => name)])).toEqual([
        ['whole', 'refund'],
        ['partial', 'look_up'],
      ]);
    });

    test("a record that names this call is this call's, however far behind the agent's clock is", async () => {
      const after = (...earlier) => {
        const own = (id) => [
          { ...naming(id), start: YESTERDAY, end: YESTERDAY + 3000 },
          { ...TOOL, start: YESTERDAY + 1000 },
        ];
        return place({}, { evidence: briefly(({ callId }) => ({ trace: [...earlier, ...own(callId)] })) });
      };
      const calls = [await after(), await after({ ...TOOL, name: 'look_up', start: YESTERDAY - 60_000 })];
      expect(calls.map((call) => [call.trace.coverage, ...listTools(call).map(({ name }) => name)])).toEqual([
        ['whole', 'refund'],
        ['partial', 'refund'],
      ]);
    });

    test('an earlier conversation, or a result that mentions one, is not that', async () => {
      const evidence = ({ callId }) => ({
        transcript: [{ role: 'user', content: 'Hi', at: YESTERDAY }],
        trace: [naming(callId), { ...TOOL, result: createCallId() }],
        isComplete: true,
      });
      const call = await place({}, { evidence });
      expect([await check(call, ONCE), call.transcript[0].start]).toEqual([expect.stringMatching(/^PASS/), 0]);
    });
  });

  test('under fake timers a stamp gives no time, where it would give a wrong one', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => void vi.useRealTimers());
    const toolCalls = [];
    const note = (line) => toolCalls.push({ ...REFUND, start: new Date() }, { name: 'look', start: line.now });
    const call = await place({ 1: note }, { evidence: () => ({ toolCalls }) });
    expect(listTools(call).map(({ start }) => start)).toEqual([undefined, 1]);
  });

  test('a tool that takes real time while the stepped clock stands still keeps its latency', async () => {
    const trace = [];
    const slow = async () => trace.push({ ...REFUND, start: Date.now(), end: await setTimeout(150).then(Date.now) });
    const [tool] = listTools(await place({ 1: slow }, { evidence: () => ({ trace }) }));
    expect([tool.start, tool.end, tool.latencyMs > 140]).toEqual([1, 1, true]);
  });

  test('on a real clock, seconds count from when the call connected', async () => {
    await using agent = await serve((socket) => socket.send(SOUND));
    const evidence = () => ({ toolCalls: [{ ...REFUND, start: 0.1 }], isComplete: true });
    const call = await callAgent(pcmSocket(agent.url), { script: [pause(0.3), hangUp()], greeting: false, evidence });
    expect(listTools(call)).toMatchObject([{ start: 0.3 }]);
  });

  test('is asked until its file is there, whole, and has stopped growing', async () => {
    const folder = folderWith();
    const line = `${JSON.stringify({ type: 'tool_call', ...REFUND })}\n`;
    async function writeLog({ callId }) {
      for (const text of [line.slice(0, 9), line, line + line]) {
        await setTimeout(80);
        writeFileSync(join(folder, callId), text);
      }
    }
    const evidence = polled(({ callId }) => ({ trace: join(folder, callId) }), { quiet: 0.5, timeout: 10 });
    const call = await place({ close: (open) => void writeLog(open) }, { evidence });
    expect(await check(call, ONCE)).toBe('FAIL: It was called 2 times.');
  });

  test('one that never settles gives no verdict, and the reason', async () => {
    let asked = 0;
    const functions = {
      nothing: () => undefined,
      throws: () => Promise.reject(new Error('GET https://logs.example/calls?key=hush: not found')),
      hangs: () => new Promise(() => {}),
      empty: () => ({ toolCalls: [], transcript: [] }),
      unreadable: () => ({ trace: { rows: 1 } }),
      changes: () => ({ toolCalls: [{ ...REFUND, result: asked++ }] }),
      incomplete: () => ({ toolCalls: [REFUND], isComplete: false }),
    };
    const judge = async ([name, fetchLog]) => [
      name,
      await check(await place({}, { evidence: briefly(fetchLog) }), ONCE),
    ];
    expect(Object.fromEntries(await Promise.all(Object.entries(functions).map(judge)))).toMatchInlineSnapshot(`
      {
        "changes": "INCONCLUSIVE: The evidence function was still changing its answer 0.3 s after the call. Check that it finds the call by its "callId", or wait longer with polled(yourFunction, { timeout }).",
        "empty": "INCONCLUSIVE: The evidence function still gave only empty lists 0.3 s after the call. If it did find the call, and no tool was called, have it add "isComplete: true".",
        "hangs": "INCONCLUSIVE: The evidence function had not answered 0.3 s after the call. Check that it finds the call by its "callId", or wait longer with polled(yourFunction, { timeout }).",
        "incomplete": "INCONCLUSIVE: The evidence function still gave "isComplete: false" 0.3 s after the call. Check that it finds the call by its "callId", or wait longer with polled(yourFunction, { timeout }).",
        "nothing": "INCONCLUSIVE: The evidence function still gave nothing 0.3 s after the call. Check that it finds the call by its "callId", or wait longer with polled(yourFunction, { timeout }).",
        "throws": "INCONCLUSIVE: The evidence function still threw "GET https://logs.example/…: not found" 0.3 s after the call. Check that it finds the call by its "callId", or wait longer with polled(yourFunction, { timeout }).",
        "unreadable": "INCONCLUSIVE: The evidence function still gave what could not be read 0.3 s after the call. The trace: this is not a trace that hotato can read. Give one of: OTLP, as JSON or protobuf; a pulled call; a Vapi call; a Retell call; an ElevenLabs conversation; a LiveKit session report; a Cartesia call; JSON Lines with a "type" on each span; chat messages with tool calls. A plain list of { name, args, result } goes under "toolCalls".",
      }
    `);
  });

  test('a state that never settled is not checked, and the check says why', async () => {
    let asked = 0;
    const call = await place({}, { evidence: briefly(() => ({ state: { orders: [{ asked: asked++ }] } })) });
    expect(await check(call, { kind: 'state', resource: 'orders' })).toMatch(
      /^INCONCLUSIVE.*still changing its answer/,
    );
  });

  test('an empty list shows that no tool was called only beside a sign that the call was found', async () => {
    const never = async (log) => check(await place({}, { evidence: () => log }), { ...ONCE, count: 0 });
    expect(await never({ toolCalls: [], isComplete: true })).toMatch(/^PASS/);
    expect(await never({ trace: [], transcript: [{ role: 'agent', text: 'Hello' }] })).toMatch(/^PASS/);
    expect(await never({ toolCalls: [], state: {} })).toMatch(/^INCONCLUSIVE.*isComplete/);
    expect(await never({ transcript: [{ role: 'agent', text: 'Hello' }] })).toMatch(/^INCONCLUSIVE.*give "toolCalls"/);
  });

  test.for([
    { toolCalls: [{ ...REFUND, result: new Error('declined') }] },
    { toolCalls: [{ ...REFUND, response: { error: 'declined' } }] },
    { trace: [{ type: 'tool_call', ...REFUND, result: new Error('declined') }] },
  ])('a tool has failed in %o', async (log) => {
    const call = await place({}, { evidence: () => ({ ...log, isComplete: true }) });
    expect(await check(call, { ...ONCE, without_failure: true })).toMatch(/^FAIL: refund failed/);
  });

  test('is polled during the call, so that a caller can wait for a tool, at the same moment every time', async () => {
    const waitAndHangUp = (toolCalls, evidence = () => ({ toolCalls })) =>
      callAgent(
        inProcess((line) => {
          line.play(SOUND);
          return () => void (line.now === 3 && toolCalls.push({ ...REFUND, start: new Date(), end: Date.now() }));
        }),
        { script: (caller) => caller.waitFor({ tool: 'refund' }), greeting: false, evidence },
      );
    const [first, second] = [await waitAndHangUp([]), await waitAndHangUp([])];
    expect(listTools(first)).toMatchObject([{ start: 3, end: 3, latencyMs: 0 }]);
    expect(second.trace).toEqual(first.trace);
    await expect(waitAndHangUp([], () => ({ tools: [] }))).rejects.toThrow('has no option "tools"');
  });

  test('an answer in the wrong form is a mistake that waiting cannot mend', async () => {
    const refuse = (evidence) => place({}, { evidence }).catch(({ message }) => message);
    expect([
      await refuse(() => ({ tool_calls: [] })),
      await refuse(() => [REFUND]),
      await refuse(() => ({ trace: Promise.resolve([]) })),
      await refuse({ trace: [] }),
    ]).toMatchInlineSnapshot(`
      [
        "the evidence function's answer has no option "tool_calls". Did you mean "toolCalls"?",
        "The evidence function's answer must be an object with any of "toolCalls", "transcript", "trace" and "state", not a list of 1 item.",
        ""trace" in the evidence function's answer must be the path of a file, or the data itself, which has been awaited, not this Promise.",
        ""evidence" in callAgent() must be otlp(), a function that gives { transcript, trace, state }, or a list of these, not this Object.",
      ]
    `);
  });
});

test('several sources each add their part, and a tool call that two of them report counts once', async () => {
  const logged = () => ({ toolCalls: [{ ...REFUND, result: { ok: true } }], trace: [{ type: 'dtmf', digits: '12' }] });
  const state = (resource) => (resource === 'orders' ? [{ id: '4471', status: 'refunded' }] : null);
  const call = await place(
    { 1: (line) => line.reportToolCall(REFUND) },
    { evidence: [logged, () => ({ state })], script: [press('12'), pause(2)] },
  );
  expect(listTools(call)).toMatchObject([{ start: 1, payload: { result: { ok: true } } }]);
  expect(call.trace.spans.flatMap(({ payload }) => payload.digit ?? payload.digits ?? []).join('')).toBe('12');
  for (const assertion of [ONCE, { kind: 'state', resource: 'orders', expect: { status: 'refunded' } }])
    expect(await check(call, assertion)).toMatch(/^PASS/);
});

test.for([false, true])(
  'a saved call reads back the same, with reportsEveryToolCall: %s',
  async (reportsEveryToolCall) => {
    const deed = (line) => {
      line.reportToolCall(REFUND)({ result: { ok: true }, end: 1.5 });
      line.reportSpan({ type: 'llm', end: 1.2, attributes: { prompt: 'Be kind.' } });
      line.reportText({ role: 'agent', text: 'Done.', start: 1, end: 2 });
    };
    const [call, folder] = [await place({ 1: deed }, { reportsEveryToolCall }), folderWith()];
    const files = { trace: join(folder, 'trace.jsonl'), transcript: join(folder, 'transcript.json') };
    call.save(join(folder, 'call.wav'), files);
    expect(readEvidence(files)).toEqual({ trace: call.trace, transcript: call.transcript });
  },
);

test('words that were recognised are saved as such, with the speech in which none were', async () => {
  const heard = { speaker: 'agent', role: 'agent', start: 0.2, end: 1, isRecognised: true };
  const transcript = [
    { ...heard, text: 'hello', words: [{ text: 'hello', start: 0.2, end: 1, confidence: 0.5 }] },
    { ...heard, text: '' },
  ];
  const [call, folder] = [await place(), folderWith()];
  const [audio, files] = [join(folder, 'call.wav'), { transcript: join(folder, 'transcript.json') }];
  expect(() => call.save(audio, files)).toThrow('This call has no transcript to save.');
  ({ ...call, transcript }).save(audio, files);
  expect(readEvidence(files).transcript).toEqual(transcript);
});
