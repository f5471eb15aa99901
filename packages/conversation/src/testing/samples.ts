// One small valid input in each format that the readers know, for the tests that damage them.

const ARGUMENTS = '{"order":"4471"}';
const TOOL_CALL = { id: 'c1', function: { name: 'refund', arguments: ARGUMENTS } };
const WORD = { word: 'Hello', text: 'Hello', start: 1, end: 2, speaker: 0, confidence: 0.9 };
const DATE = '2026-01-01T10:00:00Z';

// biome-ignore format: a table
export const JSON_TRANSCRIPTS: readonly object[] = [
  [{ role: 'agent', text: 'Your PIN? Sorry, the refund is $4.50.', start: 0, end: 2 }, { role: 'caller', text: 'four four', start: 3, end: 4, is_recognised: true, words: [WORD] }],
  { tools: [], messages: [{ role: 'assistant', content: [{ type: 'text', text: 'Hi' }], tool_calls: [TOOL_CALL] }, { role: 'tool', tool_call_id: 'c1', content: '{"ok":true}' }] },
  { endedReason: 'assistant-forwarded-call', startedAt: DATE, endedAt: DATE, artifact: { transfers: [{ status: 'completed', destination: { number: '1' } }], messages: [{ role: 'bot', message: 'Hi', secondsFromStart: 1, time: 1, endTime: 2 }, { role: 'tool_calls', toolCalls: [TOOL_CALL], secondsFromStart: 2 }, { role: 'tool_call_result', toolCallId: 'c1', result: 'ok', secondsFromStart: 3 }] } },
  { call_status: 'ended', disconnection_reason: 'call_transfer', duration_ms: 9000, transcript_with_tool_calls: [{ role: 'agent', content: 'Hi', words: [WORD] }, { role: 'tool_call_invocation', tool_call_id: 'c1', name: 'refund', arguments: ARGUMENTS }, { role: 'tool_call_result', tool_call_id: 'c1', content: 'ok' }, { role: 'dtmf', digit: '1' }] },
  { conversation_id: 'a', status: 'done', metadata: { termination_reason: 'end_call' }, transcript: [{ role: 'agent', message: 'Hi', time_in_call_secs: 1, tool_calls: [{ request_id: 'c1', tool_name: 'refund', params_as_json: ARGUMENTS }], tool_results: [{ request_id: 'c1', tool_name: 'refund', type: 'system', result_value: '{"to_agent":"b"}', tool_latency_secs: 1 }] }] },
  { chat_history: { items: [{ type: 'message', role: 'assistant', content: ['Hi'], created_at: 1.7e9 }, { type: 'agent_handoff', old_agent_id: 'a', new_agent_id: 'b' }] }, events: [{ type: 'close', reason: 'done', created_at: 1.8e9 }] },
  { agent_id: 'a', end_reason: 'done', transcript: [{ role: 'assistant', text: 'Hi', start_timestamp: 1, end_timestamp: 2, tool_calls: [{ name: 'refund', arguments: {}, result: 'ok' }] }] },
  { results: { channels: [{ alternatives: [{ words: [WORD, WORD] }] }] } },
  { audio_url: 'a', status: 'completed', utterances: [WORD] },
  { text: 'Hello', chunks: [{ text: 'Hello', timestamp: [0, 1] }] },
  { kind: 'hotato.call', transcript: [{ role: 'agent', text: 'Hi' }], trace: [{ _meta: true, coverage: 'whole' }] },
];

export const TEXT_TRANSCRIPTS: readonly string[] = [
  'Call ID: 1\n[00:02] Agent: Write to ann at example dot com.\nAva (caller): 4111 1111\nand more\n2026-01-01 10:00:00 **Agent:** Bye',
  'WEBVTT\n\nNOTE a\n\none\n00:01.000 --> 00:02.500 line:0\n<v Agent>Fish &amp; <b>chips</b> &#33;\n',
  '1\n00:00:01,000 --> 00:00:02,000\nAgent: Hi\n- Caller: Hello\n\n2\n00:00:03,000 --> 00:00:04,000\n[Speaker 1] Bye\n',
];

// biome-ignore format: a table
export const TRACE: readonly object[] = [
  { _meta: true, schema: 'hotato.voice_trace.v1', call_id: 'a', created_at: DATE },
  { type: 'tool_call', name: 'refund', start_sec: 1, end_sec: 2, arguments: { order: '4471' }, result: { ok: true, data: ['Done.'] } },
  { type: 'http_exchange', time_sec: 2, attributes: { method: 'POST', url: '/refunds', status_code: 201, response: '{"id":1}' } },
  { type: 'handoff', to: 'billing', status: 'completed' },
  { type: 'dtmf', digits: '12#', latency_ms: 5 },
  { type: 'termination', time_sec: 9, reason: 'done', by: 'caller' },
];

const attribute = (key: string, stringValue: string): object => ({ key, value: { stringValue } });
const IDS = {
  traceId: 'a'.repeat(32),
  startTimeUnixNano: '1700000000000000000',
  endTimeUnixNano: '1700000001000000000',
};

// biome-ignore format: a table
export const OTLP: object = {
  resourceSpans: [{ resource: { attributes: [attribute('service.name', 'agent')] }, scopeSpans: [{ spans: [
    { ...IDS, spanId: 'b'.repeat(16), name: 'execute_tool refund', status: { code: 2 }, attributes: [attribute('gen_ai.tool.call.arguments', ARGUMENTS), { key: 'tries', value: { arrayValue: { values: [{ intValue: '1' }] } } }], events: [{ name: 'exception', timeUnixNano: IDS.endTimeUnixNano }] },
    { ...IDS, spanId: 'c'.repeat(16), parentSpanId: 'b'.repeat(16), name: 'llm', attributes: [attribute('input', JSON.stringify([{ role: 'assistant', tool_calls: [TOOL_CALL] }]))] },
  ] }] }],
};

/** A length-delimited field of under 128 bytes. */
function field(number: number, ...parts: (Buffer | string)[]): Buffer {
  const content = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([Buffer.of((number << 3) | 2, content.length), content]);
}

const START = Buffer.from('3900002a36fe9c9717', 'hex');
const SPAN = [field(1, 'a'.repeat(16)), field(2, 'b'.repeat(8)), field(5, 'execute_tool refund'), START];
export const PROTOBUF: Buffer = field(
  1,
  field(2, field(2, ...SPAN, field(9, field(1, 'args'), field(2, field(1, ARGUMENTS))))),
);

export const STATE = {
  customer: { id: 7 },
  orders: { before: [{ id: 1, status: 'paid' }], after: [{ id: 1, status: 'refunded', lines: [{ sku: 'a' }] }] },
};

/** All but `timing_contract`, which needs a folder. */
// biome-ignore format: a table
export const EVERY_KIND = {
  version: 1,
  assertions: [
    { kind: 'said', text: '$4.50', after: 0, before: 9 },
    { kind: 'phrase', regex: 'refund', maybe: 'money back', affirmed: true, role: 'agent' },
    { kind: 'order', before: 'PIN', answer: '\\d', after: 'refund', role: 'agent' },
    { kind: 'pii' },
    { kind: 'policy', rule_ids: ['no-profanity'] },
    { kind: 'tool_call', name: 'refund', args_subset: { order: '4471' }, strict: true, only: true, without_failure: true },
    { kind: 'tool_call', never_before: { tool: 'refund', until: 'verify' } },
    { kind: 'tool_result', name: 'refund', result_subset: { ok: true } },
    { kind: 'tool_error', absent: true, error_matches: 'declined' },
    { kind: 'http_result', method: 'POST', url_matches: 'refunds', status: [201], response_subset: { id: 1 } },
    { kind: 'entity_accuracy', reference: { order: 4471 } },
    { kind: 'handoff', to: 'sales', absent: true },
    { kind: 'dtmf', digits: '12' },
    { kind: 'termination', reason: 'error', absent: true },
    { kind: 'sequence', steps: [{ tool: 'refund' }, { span_type: 'dtmf' }] },
    { kind: 'count', phrase: 'sorry', count: { min: 0, max: 2 } },
    { kind: 'latency', tool: 'refund', max_ms: 900 },
    { kind: 'state', resource: 'orders', filters: { id: 1 }, expect: { 'lines.0.sku': 'a' } },
    { kind: 'state_change', resource: 'orders', field: 'status', from: 'paid', changed: true },
    { kind: 'outcome', any_of: [{ tool_called: 'refund' }, { field_present: 'verdict.passed' }] },
    { kind: 'formula', expr: 'a0 or not a1', when: 'a3' },
    { kind: 'turn_taking', expect: 'yield', at: 1 },
  ].map((assertion, index) => ({ id: `a${index}`, ...assertion })),
};
