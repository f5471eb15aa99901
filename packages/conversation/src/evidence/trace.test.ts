import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../../../../test/support/index.js';
import { readEvidence, toOtlpJson, toTraceJsonl } from './index.js';

const saved = (content) => join(folderWith({ trace: content }), 'trace');
const read = (trace) => readEvidence({ trace }).trace;
const spansOf = (trace) =>
  read(trace).spans.map(({ id, payload: { request_index, answer_index, ...payload }, ...span }) => ({
    ...span,
    ...payload,
  }));
const linesOf = (jsonl) =>
  jsonl
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

describe('our own format', () => {
  const HEADER = '{"_meta": true, "schema": "hotato.voice_trace.v1", "call_id": "one"}';
  const SPAN = '{"type": "tool_call", "name": "refund", "start_sec": 1, "end_sec": 1.42, "arguments": {"for": "Zoë"}}';

  test.each([
    ['JSON Lines', `${HEADER}\n${SPAN}\n`],
    ['UTF-16 with CRLF and empty lines', Buffer.from(`\ufeff${HEADER}\r\n\r\n${SPAN}\r\n`, 'utf16le')],
    ['a list', `[${HEADER},\n${SPAN}]`],
    ['an object', `{"call_id": "one",\n"spans": [${SPAN}]}`],
    ['another spelling of the type', `${HEADER}\n${SPAN.replace('tool_call', 'toolCall')}`],
    ['start and end', `${HEADER}\n${SPAN.replaceAll('_sec', '')}`],
    [
      'a payload in attributes, as a string',
      [
        { call_id: 'one' },
        {
          type: 'tool_call',
          start_sec: 1,
          end_sec: 1.42,
          error: null,
          attributes: { 'tool.name': 'refund', arguments: '{"for":"Zoë"}' },
        },
      ],
    ],
  ])('reads %s', (_, content) => {
    const span = { id: 's_0', type: 'tool_call', name: 'refund', start: 1, end: 1.42, latencyMs: 420 };
    const trace = read(saved(content));
    expect(trace).toEqual({
      metadata: { call_id: 'one' },
      spans: [{ ...span, payload: { arguments: { for: 'Zoë' } } }],
    });
    expect(read(trace)).toEqual(trace);
  });

  test('a header alone is a call in which nothing happened', () => {
    expect(read(saved(HEADER)).spans).toEqual([]);
  });

  test('a long id keeps its last digits', () => {
    const line =
      '{"type": "tool_call", "name": "a", "arguments": {"id": 12345678901234567891}, "result": "[12345678901234567891]"}';
    expect(spansOf(saved(line))).toMatchObject([
      { arguments: { id: '12345678901234567891' }, result: ['12345678901234567891'] },
    ]);
  });

  test.each([
    [`${HEADER}\n${SPAN.replace('"type"', '"kind"')}`, /trace:2: entry \[1\].type is missing/],
    [`${HEADER}\n${SPAN.replace('"name"', '"nmae"')}`, /trace:2: .*no "name"/],
    [`${HEADER}\n${SPAN.replace('1.42', '0.5')}`, /trace:2: .*ends before it starts/],
    [`${HEADER}\n${SPAN.replace('1.42', '"soon"')}`, /trace:2: .*end_sec must be a number/],
    [`${HEADER}\n${SPAN}\n${SPAN.slice(0, 30)}`, /trace:3: this is not valid JSON/],
    [`${HEADER}\n[${SPAN}]`, /trace:2: .*must be an object/],
    [{ orders: [{ id: 1 }] }, /is not a trace/],
    [{ name: 'app', type: 'module' }, /is not a trace/],
    [{ resourceSpans: [] }, /no spans in it/],
    ['\n', /empty/],
  ])('a file that could pass for an idle call is refused (%#)', (content, message) => {
    expect(() => read(saved(content))).toThrow(message);
  });
});

describe('OTLP', () => {
  const stamp = (ms) => String(1_760_000_000_000_000_000n + BigInt(ms * 1e6));
  const pairs = (attributes) =>
    Object.entries(attributes).map(([key, value]) => ({
      key,
      value: { string: { stringValue: value }, number: { intValue: String(value) }, boolean: { boolValue: value } }[
        typeof value
      ],
    }));
  const span = (name, from, to, attributes = {}, more = {}) => ({
    name,
    startTimeUnixNano: stamp(from),
    endTimeUnixNano: stamp(to),
    attributes: pairs(attributes),
    ...more,
  });
  const otlp = (...spans) => ({ resourceSpans: [{ scopeSpans: [{ spans }] }] });
  const refund = (from, to, more, attributes) => span('execute_tool refund', from, to, attributes, more);
  const [given, output] = ['{"amount":5}', '{"ok":true}'];
  const REFUND = { type: 'tool_call', name: 'refund', arguments: { amount: 5 }, result: { ok: true } };

  test.each([
    ['GenAI', [refund(0, 420, {}, { 'gen_ai.tool.call.arguments': given, 'gen_ai.tool.call.result': output })]],
    [
      'LiveKit',
      [
        span('function_tool', 0, 420, {
          'lk.function_tool.name': 'refund',
          'lk.pii.function_tool.arguments': given,
          'lk.function_tool.output': output,
        }),
      ],
    ],
    [
      'OpenInference',
      [span('Refund', 0, 420, { 'tool.name': 'refund', 'input.value': given, 'output.value': output })],
    ],
    [
      'Pipecat',
      [
        span('llm_tool_call', 0, 1, { 'tool.function_name': 'refund', 'tool.call_id': 'c', 'tool.arguments': given }),
        span('llm_tool_result', 419, 420, {
          'tool.function_name': 'refund',
          'tool.call_id': 'c',
          'tool.result': output,
        }),
      ],
    ],
  ])("%s's tool spans are one tool call", (_, spans) => {
    expect(spansOf(otlp(...spans))).toMatchObject([{ ...REFUND, start: 0, end: 0.42, latencyMs: 420 }]);
  });

  test("tool calls that are only in a model's messages count once, with no times", () => {
    const messages = [
      { role: 'assistant', tool_calls: [{ id: 'c', function: { name: 'refund', arguments: given } }] },
      { role: 'tool', tool_call_id: 'c', content: output },
    ];
    const input = JSON.stringify(messages);
    const spans = spansOf(otlp(span('llm', 0, 1, { input }), span('llm', 2, 3, { input })));
    expect(spans.slice(2)).toEqual([{ ...REFUND, call_id: 'c' }]);
    expect(() => read(otlp(span('llm', 0, 1, { input: input.slice(0, 60) })))).toThrow('cut short');
  });

  test.each([
    ['nested spans of one call', 1, [refund(1, 8, { spanId: 'b', parentSpanId: 'a' }), refund(0, 9, { spanId: 'a' })]],
    ['a span that was sent twice', 1, [refund(0, 9, { spanId: 'a' }), refund(0, 9, { spanId: 'a' })]],
    [
      'two attempts inside one span',
      2,
      [refund(0, 9, { spanId: 'a' }), refund(1, 2, { parentSpanId: 'a' }), refund(3, 4, { parentSpanId: 'a' })],
    ],
    ['a retry with the same id', 2, [0, 5].map((at) => refund(at, at + 2, {}, { 'gen_ai.tool.call.id': 'c' }))],
    ['two calls at once', 2, [refund(0, 9, { spanId: 'a' }), refund(0, 9, { spanId: 'b' })]],
    ['a span that is its own parent', 1, [refund(0, 9, { spanId: 'a', parentSpanId: 'a' })]],
  ])('%s count as %i', (_, count, spans) => {
    expect(read(otlp(...spans)).spans).toHaveLength(count);
  });

  test.each([
    [refund(0, 1, { status: { code: 2, message: 'declined' } }), 'declined'],
    [refund(0, 1, { status: { code: 'STATUS_CODE_ERROR' } }), 'error'],
    [refund(0, 1, {}, { 'error.type': 'timeout' }), 'timeout'],
    [refund(0, 1, {}, { 'lk.function_tool.is_error': true, 'lk.function_tool.output': 'no' }), 'no'],
    [refund(0, 1, { status: { code: 1 } }, { 'lk.function_tool.is_error': false }), undefined],
  ])('a failure becomes the error (%#)', (failed, error) => {
    expect(spansOf(otlp(failed))[0].error).toBe(error);
  });

  test('HTTP spans, events and changes of agent take the shapes that checks read', () => {
    const events = [{ name: 'call.ended', timeUnixNano: stamp(30), attributes: pairs({ by: 'caller' }) }];
    const http = {
      'http.request.method': 'POST',
      'url.full': 'https://shop.test/refunds',
      'http.response.status_code': 201,
    };
    const activity = (at, label) => span('start_agent_activity', at, at, { 'lk.agent_label': label });
    expect(
      spansOf(otlp(span('POST', 10, 20, http, { events }), activity(25, 'billing'), activity(0, 'front'))),
    ).toMatchObject([
      { type: 'http_exchange', method: 'POST', url: 'https://shop.test/refunds', status_code: 201, start: 0.01 },
      { type: 'call_ended', by: 'caller', start: 0.03 },
      {},
      {},
      { type: 'handoff', from: 'front', to: 'billing', start: 0.025 },
    ]);
  });

  test('stamps a nanosecond apart keep their order, as bare numbers on several lines too', () => {
    const line = (nanos) =>
      JSON.stringify(otlp({ name: 'step', startTimeUnixNano: 0 })).replace(':0', `:176000000000000000${nanos}`);
    expect(spansOf(saved(`${line(2)}\n{"resourceMetrics":[]}\n${line(1)}`)).map(({ start }) => start)).toEqual([
      1e-9, 0,
    ]);
  });

  test('a file that holds several calls is refused', () => {
    const calls = ['a', 'b'].map((id) => span('conversation', 0, 1, { 'conversation.id': id }));
    expect(() => read(otlp(...calls))).toThrow('holds 2 calls');
  });
});

describe('writing', () => {
  test('a trace reads back the same from JSON Lines and from OTLP', () => {
    const value = fc.jsonValue({ maxDepth: 2 }).map((each) => JSON.parse(JSON.stringify(each)));
    const span = fc.record(
      {
        type: fc.constantFrom('tool_call', 'http_exchange', 'handoff', 'llm.first token'),
        name: fc.constantFrom('refund', 'look up'),
        start_sec: fc.nat(5000).map((ms) => ms / 1000),
        end_sec: fc.constant(7.1),
        latency_ms: fc.nat(),
        ...Object.fromEntries(
          ['arguments', 'result', 'error', 'url', 'status_code', 'text', 'extra'].map((key) => [key, value]),
        ),
      },
      { requiredKeys: ['type', 'name'] },
    );
    const property = fc.property(fc.array(span, { maxLength: 4 }), (spans) => {
      const trace = read([{ _meta: true, deployment: { stack: 'vapi' } }, ...spans]);
      expect(read(linesOf(toTraceJsonl(trace, { includeText: true })))).toEqual(trace);
      expect(read(JSON.parse(JSON.stringify(toOtlpJson(trace, { includeText: true }))))).toEqual(trace);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('words, prompts and completions are left out, and what checks read is kept', () => {
    const keys = [
      'text',
      'transcript',
      'input',
      'system',
      'result',
      'lk.pii.chat_ctx',
      'lk.user_input',
      'gen_ai.prompt.0.content',
      'gen_ai.output.messages',
      'userTranscript',
    ];
    const words = Object.fromEntries(keys.map((key) => [key, 'SAID']));
    const kept = { 'gen_ai.usage.input_tokens': 7, 'gen_ai.request.model': 'small' };
    const tool = { type: 'tool_call', name: 'sms', arguments: { text: 'Sent' } };
    const trace = read([
      { transcript: 'SAID' },
      { type: 'llm', attributes: { ...words, ...kept, turns: [words] } },
      tool,
    ]);
    for (const written of [linesOf(toTraceJsonl(trace)), toOtlpJson(trace)]) {
      expect(JSON.stringify(written)).not.toContain('SAID');
      expect(spansOf(written)).toMatchObject([kept, tool]);
    }
  });
});
