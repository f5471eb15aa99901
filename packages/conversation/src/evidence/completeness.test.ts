import { createCall } from '@hotato/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseAssertionFile, runAssertions } from '../index.js';
import { readEvidence, toOtlpJson, toTraceLines, toTranscriptJson } from './index.js';

function check(assertion, sources) {
  const value = { version: 1, assertions: [{ id: 'a', ...assertion }] };
  const file = parseAssertionFile({ value, placeOf: () => 'checks' }, '.');
  const call = createCall({ name: 'call', stack: 'generic', ...readEvidence(sources) });
  return runAssertions(file, call, { defaultPolicy: 'report' }).results[0];
}
const statuses = (assertions, sources) => assertions.map((assertion) => check(assertion, sources).status);
const toolsIn = (sources) =>
  readEvidence(sources)
    .trace.spans.filter(({ type }) => type === 'tool_call')
    .map(({ name, payload }) => [name, payload.arguments, payload.error ? { error: payload.error } : payload.result]);

const [PASS, FAIL, OPEN] = ['PASS', 'FAIL', 'INCONCLUSIVE'];
const NEVER_REFUNDS = { kind: 'tool_call', name: 'refund', absent: true };
const NO_TOOL_FAILS = { kind: 'tool_error', absent: true };
const GUARDED = { kind: 'tool_call', never_before: { tool: 'refund', until: 'verify' } };
const [ARGS, OK] = [{ amount: 5 }, { ok: true }];
const [args, ok] = [ARGS, OK].map((value) => JSON.stringify(value));
const REFUND = ['refund', ARGS, OK];
const item = (role, text) => ({ type: 'message', role, content: [{ type: 'input_text', text }] });

const otlp = (...spans) => ({
  resourceSpans: [
    {
      scopeSpans: [
        {
          spans: spans.map(([name, attributes], at) => ({
            name,
            attributes,
            startTimeUnixNano: `${at + 1}000000000`,
            endTimeUnixNano: `${at + 1}500000000`,
          })),
        },
      ],
    },
  ],
});
const turn = (messages, more) => ['llm', { input: JSON.stringify(messages), ...more }];

// biome-ignore format: a table
describe.each([
  ['Bedrock', [
    { role: 'assistant', content: [{ toolUse: { toolUseId: 'k', name: 'refund', input: ARGS } }] },
    { role: 'user', content: [{ toolResult: { toolUseId: 'k', content: [{ json: OK }] } }] }]],
  ['a Realtime history', [{ itemId: 'k', type: 'function_call', status: 'completed', name: 'refund', arguments: args, output: ok }]],
  ['an MCP call', [{ id: 'k', type: 'mcp_call', name: 'refund', arguments: args, output: ok, error: null }]],
  ["OpenAI's Agents SDK", [
    { type: 'function_call', callId: 'k', name: 'refund', arguments: args },
    { type: 'function_call_result', callId: 'k', name: 'refund', output: { type: 'text', text: ok } }]],
  ["the AI SDK's UI messages", [{ role: 'assistant', parts: [{ type: 'tool-refund', toolCallId: 'k', state: 'output-available', input: ARGS, output: OK }] }]],
  ["Deepgram's history", [{ type: 'History', function_calls: [{ id: 'k', name: 'refund', arguments: args, response: ok }] }]],
  ["a slow tool of LiveKit's", ['k', 'k_update_1', 'k_final'].flatMap((call_id) => [
    { type: 'function_call', call_id, name: 'refund', arguments: args },
    { type: 'function_call_output', call_id, output: call_id === 'k_final' ? ok : 'The tool `refund` has updated, message: wait' }])],
  ["a slow tool of Pipecat's", [
    { role: 'assistant', tool_calls: [{ id: 'k', function: { name: 'refund', arguments: args } }] },
    { role: 'tool', tool_call_id: 'k', content: JSON.stringify({ type: 'async_tool', status: 'running', tool_call_id: 'k' }) },
    { role: 'user', content: JSON.stringify({ type: 'async_tool', status: 'finished', tool_call_id: 'k', result: ok }) }]],
])('the call in %s', (_, messages) => {
  test('is read from a log, and is not speech', () => {
    expect(toolsIn({ transcript: messages })).toEqual([REFUND]);
    expect(readEvidence({ transcript: messages }).transcript).toEqual([]);
  });

  test("is read from a model's spans", () => {
    expect(toolsIn({ trace: otlp(turn(messages), turn(messages)) })).toEqual([REFUND]);
  });
});

// biome-ignore format: a table
test.each([
  [FAIL, [{ role: 'assistant', content: [{ toolUse: { toolUseId: 'k', name: 'a' } }] }, { role: 'user', content: [{ toolResult: { toolUseId: 'k', status: 'error', content: [{ text: 'x' }] } }] }]],
  [FAIL, [{ id: 'k', type: 'mcp_call', name: 'a', error: 'x' }]],
  [FAIL, [{ role: 'assistant', parts: [{ type: 'dynamic-tool', toolName: 'a', state: 'output-error', errorText: 'x' }] }]],
  [FAIL, [{ role: 'assistant', content: [{ type: 'tool-call', toolCallId: 'k', toolName: 'a' }, { type: 'tool-error', toolCallId: 'k', error: {} }] }]],
  [OPEN, [{ itemId: 'k', type: 'function_call', status: 'in_progress', name: 'a', output: null }]],
])('"no tool fails" is %s on a log that marks a failure, or no answer (%#)', (status, transcript) => {
  expect(check(NO_TOOL_FAILS, { transcript }).status).toBe(status);
});

test('an answer that is kept in its call has come once the talk goes on', () => {
  const [verify, refund] = ['verify', 'refund'].map((name) => ({ type: 'function_call', name, output: ok }));
  expect(check(GUARDED, { transcript: [verify, item('user', 'Go on'), refund] }).status).toBe(PASS);
  expect(check(GUARDED, { transcript: [verify, refund] }).status).toBe(OPEN);
});

describe('OTLP', () => {
  test.each([
    ['Pipecat with Realtime', { 'function_calls.all_names': 'verify,refund' }],
    ['OpenLLMetry', { 'gen_ai.completion.0.tool_calls.0.name': 'refund' }],
    ['OpenInference', { 'llm.output_messages.0.message.tool_calls.1.tool_call.function.name': 'refund' }],
    ['LiveKit', { 'lk.pii.response.function_calls': '[{"call_id":"k","name":"refund","arguments":"{}"}]' }],
    ['the AI SDK', { 'ai.response.toolCalls': '[{"toolCallId":"k","toolName":"refund"}]' }],
    ['Python', { input: "[{'role': 'model', 'parts': [{'function_call': {'name': 'refund'}}]}]" }],
  ])('a call that %s names only on the model span was made, and may have failed', (_, attributes) => {
    expect(statuses([NEVER_REFUNDS, NO_TOOL_FAILS], { trace: otlp(['llm', attributes]) })).toEqual([FAIL, OPEN]);
  });

  const history = (call_id, output, is_error) => [
    { type: 'function_call', call_id, name: 'refund', arguments: args },
    { type: 'function_call_output', call_id, output, is_error },
  ];
  const items = [...history('a', 'Invalid arguments for refund', true), ...history('b', ok, false)];
  const toolSpan = ['function_tool', { 'lk.function_tool.name': 'refund', 'lk.function_tool.id': 'b' }];

  test.each([
    ["the model's span", { trace: otlp(toolSpan, ['llm_node', { 'lk.pii.chat_ctx': JSON.stringify({ items }) }]) }],
    ['the session history', { trace: otlp(toolSpan), transcript: { items } }],
  ])('a call that LiveKit refused has no span, and comes from %s', (_, sources) => {
    expect(toolsIn(sources)).toEqual([REFUND, ['refund', ARGS, { error: 'Invalid arguments for refund' }]]);
  });

  test('a call in a reply that LiveKit threw away was not made', () => {
    const draft = ['llm_node', { 'lk.pii.response.function_calls': '[{"call_id":"c","name":"refund"}]' }];
    expect(toolsIn({ trace: otlp(draft, toolSpan) })).toHaveLength(1);
  });

  test('calls that Gemini Live made at once each count once', () => {
    const span = ['llm_tool_call', { 'tool.function_name': 'verify', 'tool.all_function_names': 'verify,refund' }];
    expect(toolsIn({ trace: otlp(span) }).map(([name]) => name)).toEqual(['verify', 'refund']);
  });

  test('a later history that was trimmed does not change the order', () => {
    const calls = (name) => [{ tool_calls: [{ id: name, name }] }, { role: 'tool', tool_call_id: name, content: ok }];
    const trace = (first, second) => otlp(turn([...calls('other'), ...calls(first)]), turn(calls(second)));
    expect(check(GUARDED, { trace: trace('refund', 'verify') }).status).toBe(FAIL);
    expect(check(GUARDED, { trace: trace('verify', 'refund') }).status).toBe(PASS);
  });

  test.each([
    [OPEN, 'messages that are cut short', ['llm', { input: '[{"role": "user", "content": "A ref' }]],
    [OPEN, 'more calls than names', ['llm_response', { 'function_calls.count': 2, 'function_calls.first_name': 'a' }]],
    [
      PASS,
      'as many names as calls',
      ['llm_response', { 'function_calls.count': 2, 'function_calls.all_names': 'a,b' }],
    ],
    [OPEN, 'a last turn with tools and no words', turn([{ role: 'user' }], { tool_count: 2 })],
    [PASS, 'a last turn with words', turn([{ role: 'user' }], { tool_count: 2, output: 'Bye' })],
  ])('"never called" is %s after %s', (status, _, span) => {
    expect(check(NEVER_REFUNDS, { trace: otlp(span) }).status).toBe(status);
  });
});

describe('a trace and a log of the same calls', () => {
  const log = (...results) =>
    results.flatMap((content, at) => [
      { role: 'assistant', tool_calls: [{ id: `k${at}`, name: 'refund', arguments: args }] },
      { role: 'tool', tool_call_id: `k${at}`, content },
    ]);
  const span = { type: 'tool_call', name: 'refund', start_sec: 1, end_sec: 2, result: OK };

  test('a tool whose answer never reached the agent has failed', () => {
    expect(check(NO_TOOL_FAILS, { trace: [span], transcript: log('No result returned.') }).status).toBe(FAIL);
  });

  test('the calls are as many as in the fuller of the two', () => {
    const property = fc.property(
      fc.integer({ min: 1, max: 4 }),
      fc.array(fc.constantFrom(ok, 'Error: no')),
      (count, results) => {
        const calls = toolsIn({ trace: new Array(count).fill(span), transcript: log(...results) });
        expect(calls).toHaveLength(Math.max(count, results.length));
        expect(JSON.stringify(calls).includes('Error: no')).toBe(results.includes('Error: no'));
      },
    );
    fc.assert(property, { seed: 1 });
  });
});

describe('a history with no tool calls', () => {
  const hello = { role: 'assistant', content: 'Hello' };

  test.each([
    [PASS, 'a Realtime history', [item('user', 'Hi')]],
    [PASS, "LiveKit's history", { items: [{ type: 'message', role: 'user', content: ['Hi'] }] }],
    [PASS, 'a LiveKit report', { chat_history: { items: [item('user', 'Hi')] } }],
    [PASS, 'a request that lists its tools', { messages: [hello], tools: [] }],
    [PASS, 'messages with a place for calls', [{ ...hello, tool_calls: null }]],
    [PASS, "Vapi's messages", [{ role: 'bot', message: 'Hello', secondsFromStart: 1 }]],
    [PASS, "ElevenLabs' turns", [{ role: 'agent', message: 'Hello', time_in_call_secs: 0 }]],
    [PASS, "Retell's woven transcript", { transcript_with_tool_calls: [{ role: 'agent', content: 'Hello' }] }],
    [OPEN, 'a plain chat log', [hello]],
    [OPEN, 'segments with a type', [{ type: 'message', role: 'agent', text: 'Hello' }]],
    [OPEN, 'an empty LiveKit report', { chat_history: { items: [] } }],
  ])('is %s for "never called": %s', (status, _, transcript) => {
    expect(check(NEVER_REFUNDS, { transcript }).status).toBe(status);
  });
});

test('a history with no ending does not show who did not hang up', () => {
  const transcript = { chat_history: { items: [item('user', 'Hi')] } };
  expect(check({ kind: 'termination', by: 'agent', absent: true }, { transcript }).status).toBe(OPEN);
});

test('messages without their call show the keys that were pressed, and not that there was no hand-off', () => {
  const transcript = [{ role: 'user', message: "User's Keypad Entry: 7", secondsFromStart: 1 }];
  expect(
    statuses(
      [
        { kind: 'dtmf', digits: '7' },
        { kind: 'handoff', absent: true },
      ],
      { transcript },
    ),
  ).toEqual([PASS, OPEN]);
});

test.each([
  [FAIL, { name: 'agent_swap' }, true],
  [FAIL, { name: 'to_billing', type: 'agent_swap' }, true],
  [PASS, { name: 'agent_swap' }, false],
])('"no hand-off" is %s after Retell called %j, with successful %s', (status, tool, successful) => {
  const transcript_with_tool_calls = [
    { role: 'tool_call_invocation', tool_call_id: 'a', arguments: '{}', ...tool },
    { role: 'tool_call_result', tool_call_id: 'a', content: '', successful },
  ];
  expect(check({ kind: 'handoff', absent: true }, { transcript: { transcript_with_tool_calls } }).status).toBe(status);
});

describe('a Vapi squad', () => {
  const says = (message, secondsFromStart) => ({ role: 'bot', message, secondsFromStart });
  const calls = (name, secondsFromStart) => ({
    role: 'tool_calls',
    toolCalls: [{ id: name, function: { name } }],
    secondsFromStart,
  });
  const squad = (messages, more) => ({
    endedReason: 'customer-ended-call',
    artifact: { messages, assistantActivations: [{ assistantName: 'Front' }, { assistantName: 'Billing' }] },
    ...more,
  });
  const trimmed = squad([says('Billing here', 41), calls('lookup', 42)]);
  const ON_TRIMMED = [
    [OPEN, NEVER_REFUNDS],
    [OPEN, { kind: 'tool_call', name: 'refund' }],
    [OPEN, { kind: 'tool_call', name: 'lookup', count: 1 }],
    [OPEN, { kind: 'pii' }],
    [OPEN, { kind: 'policy' }],
    [OPEN, { kind: 'dtmf', absent: true }],
    [OPEN, { kind: 'phrase', regex: 'billing', position: 'first' }],
    [OPEN, { kind: 'order', before: 'name', after: 'balance' }],
    [OPEN, { kind: 'count', phrase: 'billing', count: { max: 1 } }],
    [PASS, { kind: 'tool_call', name: 'lookup' }],
    [PASS, { kind: 'phrase', regex: 'billing' }],
    [PASS, { kind: 'handoff', to: 'Billing' }],
    [PASS, { kind: 'termination', by: 'caller' }],
    [FAIL, { kind: 'tool_call', name: 'lookup', absent: true }],
    [FAIL, { kind: 'phrase', regex: 'billing', absent: true }],
  ];

  test.each(ON_TRIMMED)('with only its last context is %s for %j, and still is once saved', (status, assertion) => {
    const { transcript, trace } = readEvidence({ transcript: trimmed });
    const saved = [toTraceLines(trace, {}), toOtlpJson(trace)].map((each) => ({
      transcript: toTranscriptJson(transcript),
      trace: each,
    }));
    for (const sources of [{ transcript: trimmed }, ...saved]) expect(check(assertion, sources).status).toBe(status);
  });

  test('says what to turn on', () => {
    expect(
      [NEVER_REFUNDS, { kind: 'pii' }].map((each) => check(each, { transcript: trimmed }).seen),
    ).toMatchInlineSnapshot(`
      [
        "Some tool calls may be missing from this record. Supply a trace with a span for each one or, for a Vapi squad, turn on artifactPlan.fullMessageHistoryEnabled.",
        "Part of the call may be missing from this transcript. Supply a whole one: for a Vapi squad, turn on artifactPlan.fullMessageHistoryEnabled.",
      ]
    `);
  });

  test.each([
    [
      PASS,
      'that asked for its full history',
      { transcript: { ...trimmed, squad: { artifactPlan: { fullMessageHistoryEnabled: true } } } },
    ],
    [
      PASS,
      'with its opening and its hand-off',
      { transcript: squad([says('Hello', 1), calls('handoff_to_Billing', 9)]) },
    ],
    ...[
      [OPEN, 41],
      [PASS, 1],
    ].map(([status, at]) => [
      status,
      `that lists no assistants, and whose first words are at ${at} s`,
      { transcript: { endedReason: 'customer-ended-call', squadId: 's', artifact: { messages: [says('Hello', at)] } } },
    ]),
    [OPEN, 'with its opening and no tool messages', { transcript: squad([says('Hello', 1)]) }],
    [
      OPEN,
      'with its last few messages',
      { transcript: squad([says('One moment', 38), calls('handoff_to_Billing', 39)]) },
    ],
    [PASS, "with the agent's own trace", { transcript: trimmed, trace: [{ type: 'tool_call', name: 'lookup' }] }],
    [OPEN, 'with a trace of other things', { transcript: trimmed, trace: [{ type: 'tts', time_sec: 1 }] }],
  ])('is %s for "never called", %s', (status, _, sources) => {
    expect(check(NEVER_REFUNDS, sources).status).toBe(status);
  });
});
