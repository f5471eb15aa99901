import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { defaultTextMapGetter, ROOT_CONTEXT, trace } from '@opentelemetry/api';
import { W3CTraceContextPropagator } from '@opentelemetry/core';
import { OTLPTraceExporter as JsonExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { OTLPTraceExporter as ProtobufExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { JsonTraceSerializer, ProtobufTraceSerializer } from '@opentelemetry/otlp-transformer';
import { BatchSpanProcessor, SimpleSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { recordSpans } from '../../../../../test/support/opentelemetry.js';
import { callAgent, hangUp, inProcess, otlp, pause, pcmSocket, twilioStream } from '../../index.js';
import { toPcm } from '../../samples.js';
import { buzz, serve } from '../../testing/index.js';
import { CODECS } from '../../transports/codecs.js';
import { openCollector } from '../collector.js';
import { recentCalls } from '../open-calls.js';

const SOUND = toPcm(buzz(0.3));
const lasting = (seconds) => ({ script: [pause(seconds), hangUp()], greeting: false });
const listOrders = ({ trace: { spans } }) => spans.flatMap(({ payload }) => payload.arguments?.order ?? []);
const summarise = (call) => [call.trace.coverage, ...listOrders(call)];

async function findPort() {
  await using server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  return server.address().port;
}

/** OpenTelemetry's own SDK, exporting to a port of its own. */
async function startTracing({ Exporter = JsonExporter, batchMs = undefined, compression = undefined } = {}) {
  const port = await findPort();
  const exporter = new Exporter({ url: `http://127.0.0.1:${port}/v1/traces`, compression });
  const processor = batchMs
    ? new BatchSpanProcessor({ exporter, scheduledDelayMillis: batchMs })
    : new SimpleSpanProcessor({ exporter });
  const provider = new TracerProvider({ spanProcessors: [processor] });
  const start = (name, attributes = {}, above = undefined) =>
    provider
      .getTracer('agent')
      .startSpan(
        name,
        { attributes },
        above?.spanContext ? trace.setSpan(ROOT_CONTEXT, above) : (above ?? ROOT_CONTEXT),
      );
  return {
    port,
    start,
    refund: (order, above, attributes) =>
      start('execute_tool refund', { 'gen_ai.tool.call.arguments': JSON.stringify({ order }), ...attributes }, above),
    evidence: (options) => otlp({ port, quiet: 0.6, ...options }),
    [Symbol.asyncDispose]: () => provider.shutdown().catch(() => {}),
  };
}

/** `onCall` gets Twilio's "start" message, and gives what the agent does at the hang-up. */
const serveCalls = (onCall) =>
  serve((socket) =>
    socket.on('message', (data) => {
      const { event, start, streamSid } = JSON.parse(data);
      if (event !== 'start') return;
      socket.send(
        JSON.stringify({
          event: 'media',
          streamSid,
          media: { payload: CODECS.mulaw.encode(SOUND).toString('base64') },
        }),
      );
      socket.on('close', onCall(start, start.customParameters.order));
    }),
  );

const dial = ({ url }, order, evidence, seconds = 0.6) =>
  callAgent(twilioStream(url, { customParameters: { order } }), { ...lasting(seconds), evidence });

/** A call on the stepped clock, whose agent does `work` as it connects and what that gives at the hang-up. */
const step = (evidence, work) =>
  callAgent(
    inProcess((line) => {
      line.play(SOUND);
      const close = work(line);
      return { hear() {}, close: async () => void (await close)?.() };
    }),
    { ...lasting(3), evidence },
  );

// The calls of earlier tests would count as company.
beforeEach(() => recentCalls().clear());

describe("with OpenTelemetry's own exporters", () => {
  test.for([
    ['JSON, each span as it ends', {}],
    ['protobuf, each span as it ends', { Exporter: ProtobufExporter }],
    ['JSON and gzip, in batches', { batchMs: 400, compression: 'gzip' }],
    ['protobuf and gzip, in batches', { Exporter: ProtobufExporter, batchMs: 400, compression: 'gzip' }],
  ])('%s: calls at once each get their own tool calls', async ([, setup]) => {
    await using tracing = await startTracing(setup);
    await using agent = await serveCalls(({ callSid, streamSid }, order) => {
      const root = tracing.start('call', order === 'b' ? { stream: streamSid } : { 'call.id': callSid });
      tracing.refund(order, root).end();
      if (order === 'c') tracing.refund(order, root).end();
      return () => root.end();
    });
    const calls = await Promise.all(
      ['a', 'b', 'c'].map((order, index) => dial(agent, order, tracing.evidence({ quiet: 1 }), 0.4 + 0.3 * index)),
    );
    expect(calls.map(summarise)).toEqual([
      ['whole', 'a'],
      ['whole', 'b'],
      ['whole', 'c', 'c'],
    ]);
  });

  test('a trace that continues the traceparent header needs no other mark', async () => {
    await using tracing = await startTracing();
    await using agent = await serve((socket, { headers }) => {
      const context = new W3CTraceContextPropagator().extract(ROOT_CONTEXT, headers, defaultTextMapGetter);
      socket.send(SOUND);
      tracing.refund(headers['x-hotato-call-id'], context).end();
    });
    const place = () => callAgent(pcmSocket(agent.url), { ...lasting(0.4), evidence: tracing.evidence() });
    for (const call of await Promise.all([place(), place()]))
      expect(summarise(call)).toEqual(['whole', call.live.callId]);
  });

  test("a span's times are those of the call, which is whole with no tool call too", async () => {
    await using tracing = await startTracing();
    await using agent = await serveCalls(({ callSid }) => {
      const root = tracing.start('call', { callSid });
      return () => root.end();
    });
    const call = await dial(agent, 'a', tracing.evidence(), 1);
    const [termination, root] = ['termination', 'call'].map((type) =>
      call.trace.spans.find((span) => span.type === type),
    );
    expect(summarise(call)).toEqual(['whole']);
    expect([root.start, root.end]).toEqual([expect.closeTo(0.2, 0), expect.closeTo(termination.start, 0)]);
  });

  test('on the stepped clock, a span starts in the very frame in which the agent started it', async () => {
    await using tracing = await startTracing();
    const agent = inProcess((line) => {
      line.play(SOUND);
      return () =>
        void ([0.5, 0.52, 2.5].includes(line.now) && tracing.refund('a', undefined, { id: line.callId }).end());
    });
    const { trace: found } = await callAgent(agent, { ...lasting(3), evidence: tracing.evidence() });
    expect(found.spans.filter(({ name }) => name).map(({ start }) => start)).toEqual([0.5, 0.52, 2.5]);
  });
});

describe('late spans', () => {
  test("a tool that outlives the call's own span is waited for, through the exporter's delay", async () => {
    await using tracing = await startTracing({ batchMs: 700 });
    const call = await step(tracing.evidence({ quiet: 2 }), ({ callId }) => {
      const root = tracing.start('call', { callId });
      tracing.refund('first', root).end();
      const second = tracing.refund('second', root);
      return () => {
        root.end();
        setTimeout(900).then(() => second.end());
      };
    });
    expect(summarise(call)).toEqual(['whole', 'first', 'second']);
  });

  test('a span that is known to be open is waited for, and leaves the trace partial if it never ends', async () => {
    await using tracing = await startTracing();
    const place = (endsAfterMs) =>
      step(tracing.evidence({ quiet: 0.5, timeout: 2.5 }), ({ callId }) => {
        const root = tracing.start('call', { callId });
        const tool = tracing.refund('slow', root);
        tracing.start('query', { callId }, tool).end();
        return () => {
          root.end();
          if (endsAfterMs) setTimeout(endsAfterMs).then(() => tool.end());
        };
      });
    expect(summarise(await place(1200))).toEqual(['whole', 'slow']);
    const { coverage, gap } = (await place()).trace;
    expect([coverage, gap]).toMatchInlineSnapshot(`
      [
        "partial",
        "A span of the call had not ended 2.5 s after it, and so was never exported. End every span when the call ends, or raise "timeout" in otlp().",
      ]
    `);
  });

  test.for([
    ['marked', true, ['whole', 'second']],
    ['unmarked', false, ['partial', 'second']],
  ])('those of an earlier call never count for the next: %s', async ([, isMarked, expected]) => {
    await using tracing = await startTracing();
    let earlier = null;
    const place = (order) =>
      step(tracing.evidence({ quiet: 0.6 }), ({ callId }) => {
        const root = tracing.start('call', isMarked ? { callId } : {});
        earlier?.running.end();
        if (earlier) tracing.refund('begun late', earlier.root).end();
        tracing.refund(order, root).end();
        earlier = { root, running: tracing.refund('ended late', root) };
        return () => root.end();
      });
    expect(summarise(await place('first'))).toEqual(['whole', 'first']);
    expect(summarise(await place('second'))).toEqual(expected);
  });
});

describe('telling calls apart', () => {
  test('calls that share one trace are told apart by the nearest marked span', async () => {
    await using tracing = await startTracing();
    const process = tracing.start('process');
    await using agent = await serveCalls(({ callSid }, order) => {
      const root = tracing.start('call', { callSid }, process);
      tracing.refund(order, root).end();
      return () => root.end();
    });
    const calls = await Promise.all([
      dial(agent, 'a', tracing.evidence(), 0.4),
      dial(agent, 'b', tracing.evidence(), 1.8),
    ]);
    expect(calls.map(summarise)).toEqual([
      ['whole', 'a'],
      ['whole', 'b'],
    ]);
  });

  test("a tool outside the call's trace counts while the call is alone, and casts doubt when it is not", async () => {
    await using tracing = await startTracing();
    const place = (order) =>
      step(tracing.evidence(), ({ callId }) => {
        const root = tracing.start('call', { callId });
        return () => {
          tracing.refund(order).end();
          root.end();
        };
      });
    expect(summarise(await place('a'))).toEqual(['whole', 'a']);
    const calls = await Promise.all([place('b'), place('c')]);
    expect(calls.map(summarise)).toEqual([['partial'], ['partial']]);
    expect(calls[0].trace.gap).toMatchInlineSnapshot(
      `"Spans came to otlp() that may be of this call or of another. Put the call's id in an attribute of the span that covers the call: on a carrier's stream it is the carrier's own id for the call, such as Twilio's callSid, and on any socket the x-hotato-call-id header. Start the tools' spans inside that one."`,
    );
  });

  test('a call that collects no evidence is company too', async () => {
    await using tracing = await startTracing();
    const place = (order, evidence) => step(evidence, () => tracing.refund(order).end());
    const [call] = await Promise.all([place('a', tracing.evidence()), place('b')]);
    expect([...summarise(call), call.trace.gap]).toEqual([
      undefined,
      expect.stringContaining('of this call or of another'),
    ]);
  });

  test("a tool's result that names an earlier call does not give the tool to that call", async () => {
    await using tracing = await startTracing();
    const { callId: before } = (await step(undefined, () => {})).live;
    const call = await step(tracing.evidence(), ({ callId }) => {
      const root = tracing.start('call', { url: `/media?call=${callId}` });
      tracing.refund('a', root, { 'gen_ai.tool.call.result': `{"lastCall":"${before}"}` }).end();
      return () => root.end();
    });
    expect(summarise(call)).toEqual(['whole', 'a']);
  });

  test('no spans, or only chores, never show that no tool was called', async () => {
    await using tracing = await startTracing();
    const silent = await step(tracing.evidence({ quiet: 0.1 }), () => {});
    const busy = await step(tracing.evidence(), () => tracing.start('GET /health', { 'http.method': 'GET' }).end());
    expect([silent.trace.coverage, busy.trace.coverage]).toEqual([undefined, 'partial']);
    expect([silent.trace.gap.replace(String(tracing.port), 'PORT'), busy.trace.gap]).toMatchInlineSnapshot(`
      [
        "No spans came to otlp(). Have the agent export them to http://127.0.0.1:PORT/v1/traces, over HTTP and not gRPC. If it holds them for long, raise "quiet" in otlp().",
        "The spans that came to otlp() show none of the agent's work on the call. Put the call's id in an attribute of the span that covers the call: on a carrier's stream it is the carrier's own id for the call, such as Twilio's callSid, and on any socket the x-hotato-call-id header. Start the tools' spans inside that one.",
      ]
    `);
  });
});

test.for([
  [
    'LiveKit',
    ['user_turn', 'lk.pii.user_transcript'],
    ['agent_turn', 'lk.pii.response.text'],
    ['llm_node', 'lk.pii.response.text'],
  ],
  ['Pipecat', ['stt', 'transcript'], ['tts', 'text'], ['llm', 'output']],
])("the words in %s's spans become the transcript, and a model's draft does not", async ([, ...places]) => {
  await using tracing = await startTracing();
  const { transcript } = await step(tracing.evidence(), ({ callId }) => {
    const root = tracing.start('call', { callId });
    return async () => {
      for (const [index, [name, key]] of places.entries())
        tracing.start(name, { [key]: ['Hi', 'Hello', 'Draft'][index] }, root).end();
      root.end();
    };
  });
  expect(transcript.map(({ role, text }) => `${role}: ${text}`).sort()).toEqual(['agent: Hello', 'caller: Hi']);
});

describe('the receiver', () => {
  const JSON_TYPE = { 'content-type': 'application/json' };
  const PROTOBUF = { 'content-type': 'application/x-protobuf' };
  const post = async (port, body, headers, path = '/v1/traces', method = 'POST') =>
    (await fetch(`http://127.0.0.1:${port}${path}`, { method, body, headers })).status;
  const open = (source) => openCollector(source, { callId: `CA${'1'.repeat(32)}` });

  test('an export that is sent again, even in the other encoding, counts once', async () => {
    const port = await findPort();
    const call = await step(otlp({ port, quiet: 0.1 }), ({ callId }) => async () => {
      const attributes = { callId, 'gen_ai.tool.call.arguments': '{"order":"a"}' };
      const spans = recordSpans((tracer) => tracer.startSpan('execute_tool refund', { attributes }).end());
      for (const body of [1, 2].map(() => JsonTraceSerializer.serializeRequest(spans)))
        await post(port, body, JSON_TYPE);
      await post(port, ProtobufTraceSerializer.serializeRequest(spans), PROTOBUF);
    });
    expect(summarise(call)).toEqual(['whole', 'a']);
  });

  test('a second span with the id of another is not taken for a retry, which would hide a second refund', async () => {
    const port = await findPort();
    const call = await step(otlp({ port, quiet: 0.1 }), ({ callId }) => async () => {
      const spans = recordSpans((tracer) => tracer.startSpan('execute_tool refund', { attributes: { callId } }).end());
      const request = JSON.parse(Buffer.from(JsonTraceSerializer.serializeRequest(spans)));
      await post(port, JSON.stringify(request), JSON_TYPE);
      const [span] = request.resourceSpans[0].scopeSpans[0].spans;
      span.startTimeUnixNano = span.endTimeUnixNano = String(BigInt(span.endTimeUnixNano) + 5_000_000n);
      await post(port, JSON.stringify(request), JSON_TYPE);
    });
    expect(call.trace).toMatchObject({ coverage: 'partial', gap: expect.stringContaining('have the same id') });
  });

  test('each request gets its status', async () => {
    const port = await findPort();
    const collector = await open(otlp({ port }));
    const [large, gzipped] = [Buffer.alloc(17 * 2 ** 20, ' '), { ...JSON_TYPE, 'content-encoding': 'gzip' }];
    expect({
      empty: await post(port, '{}', JSON_TYPE),
      emptyProtobuf: await post(port, '', PROTOBUF),
      metrics: await post(port, 'anything', PROTOBUF, '/v1/metrics'),
      logs: await post(port, '{}', JSON_TYPE, '/v1/logs'),
      otherPath: await post(port, '{}', JSON_TYPE, '/'),
      get: await post(port, undefined, {}, '/v1/traces', 'GET'),
      text: await post(port, '{}', { 'content-type': 'text/plain' }),
      brotli: await post(port, '{}', { ...JSON_TYPE, 'content-encoding': 'br' }),
      notJson: await post(port, '{', JSON_TYPE),
      notProtobuf: await post(port, '{}', PROTOBUF),
      notGzip: await post(port, '{}', gzipped),
      large: await post(port, large, JSON_TYPE),
      largeOnceOpened: await post(port, gzipSync(large), gzipped),
    }).toMatchInlineSnapshot(`
      {
        "brotli": 415,
        "empty": 200,
        "emptyProtobuf": 200,
        "get": 405,
        "large": 413,
        "largeOnceOpened": 413,
        "logs": 200,
        "metrics": 200,
        "notGzip": 400,
        "notJson": 400,
        "notProtobuf": 400,
        "otherPath": 404,
        "text": 415,
      }
    `);
    await collector.close();
  });

  test('an export that was refused leaves the trace partial', async () => {
    await using tracing = await startTracing();
    const call = await step(tracing.evidence(), ({ callId }) => async () => {
      tracing.refund('a', undefined, { callId }).end();
      tracing.start('function_tool', { callId }).end();
    });
    expect([...summarise(call), call.trace.gap]).toMatchInlineSnapshot(`
      [
        "partial",
        "a",
        "otlp() refused an export, which may have held spans of this call. The export:1: resourceSpans[0].scopeSpans[0].spans[0] is a tool call with no name. Set its attribute "gen_ai.tool.name".",
      ]
    `);
  });

  test('it listens only while a call is open, and another copy of hotato shares its port', async () => {
    const port = await findPort();
    const isListening = () => post(port, '{}', JSON_TYPE).then(Boolean, () => false);
    const source = otlp({ port });
    expect(await isListening()).toBe(false);
    const first = await open(source);
    vi.resetModules();
    const second = await open((await import('./source.js')).otlp({ port }));
    await first.close();
    expect(await isListening()).toBe(true);
    await second.close();
    expect(await isListening()).toBe(false);
  });

  test('a port that is in use says what to do, before any call is placed', async () => {
    await using other = createServer().listen(0, '127.0.0.1');
    await once(other, 'listening');
    const [{ port }, work] = [other.address(), vi.fn()];
    const { message } = await step(otlp({ port }), work).catch((error) => error);
    expect(message.replace(String(port), 'PORT')).toMatchInlineSnapshot(
      `"otlp() cannot listen on port PORT, which is in use. If an OpenTelemetry Collector has it, choose another with otlp({ port }), and export to that. If another test file has it, run those files one at a time (--no-file-parallelism in Vitest, --runInBand in Jest), or give each its own agent and port."`,
    );
    expect(work).not.toHaveBeenCalled();
  });

  test('a caller that waits for a tool sees it once its batch has come', async () => {
    await using tracing = await startTracing({ batchMs: 300 });
    const collector = await open(tracing.evidence({ quiet: 5 }));
    tracing.refund('a').end();
    expect(await collector.poll()).toEqual([]);
    await collector.settle();
    expect(await collector.poll()).toMatchObject([{ type: 'tool_call', name: 'refund' }]);
    await collector.close();
  });
});

describe('a caller that waits for a tool', () => {
  const speech = { recogniser: () => 'Hello?' };

  test('on the stepped clock goes on as the reply begins, however late the span comes', async () => {
    async function cutIn(batchMs) {
      await using tracing = await startTracing({ batchMs });
      const agent = inProcess((line) => () => {
        if (line.now === 1) tracing.refund('a', undefined, { id: line.callId }).end();
        if (line.now === 2) line.play(toPcm(buzz(3)));
      });
      const script = async (caller) => {
        await caller.waitFor({ tool: 'refund' });
        await caller.interrupt('stop', { after: 1 });
      };
      return (await callAgent(agent, { script, speech, evidence: tracing.evidence({ quiet: 1 }) })).labels;
    }
    expect([await cutIn(undefined), await cutIn(600)]).toEqual(Array(2).fill([{ expect: 'yield', at: 3 }]));
  });

  test('says so if no span came, or none that is surely of its call', async () => {
    await using tracing = await startTracing();
    const wait = (work) =>
      callAgent(
        inProcess((line) => {
          line.play(SOUND);
          work(line);
          return () => {};
        }),
        { script: (caller) => caller.waitFor({ tool: 'refund', patience: 1 }), speech, evidence: tracing.evidence() },
      ).catch(({ message }) => message);
    expect(await wait(() => {})).toMatch(/was not seen to call refund.*\nNo spans came/);
    const underRoot = ({ callId }) => tracing.refund('a', tracing.start('call', { callId })).end();
    for (const message of await Promise.all([wait(underRoot), wait(underRoot)]))
      expect(message).toContain("each tool's span too");
  });
});
