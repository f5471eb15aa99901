import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readEvidence } from './index.js';

const spansOf = (sources) =>
  readEvidence(sources).trace?.spans.map(({ id, payload: { request_index, answer_index, ...payload }, ...span }) => ({
    ...span,
    ...payload,
  }));
const said = (transcript) =>
  readEvidence({ transcript }).transcript.map(({ role, text, start, end }) => [role, text, start, end]);
const inCamelCase = (value) =>
  JSON.parse(
    JSON.stringify(value).replace(/"\w+":/g, (key) => key.replace(/_(.)/g, (_, letter) => letter.toUpperCase())),
  );

const T0 = 1_760_000_000;
const REFUND = { type: 'tool_call', name: 'refund', call_id: 'c1', arguments: { amount: 5 } };
const OPENAI_CALL = { id: 'c1', type: 'function', function: { name: 'refund', arguments: '{"amount": 5}' } };

const VAPI = {
  id: 'call-1',
  orgId: 'org',
  type: 'inboundPhoneCall',
  status: 'ended',
  startedAt: '2026-01-05T10:00:00.000Z',
  endedAt: '2026-01-05T10:00:09.000Z',
  endedReason: 'assistant-forwarded-call',
  destination: { type: 'number', number: '+15550100' },
  artifact: {
    messages: [
      { role: 'system', message: 'Never guarantee.', secondsFromStart: 0 },
      { role: 'bot', message: 'Hello', time: T0 * 1000, endTime: T0 * 1000 + 800, secondsFromStart: 0.5 },
      { role: 'tool_calls', message: '', toolCalls: [OPENAI_CALL], secondsFromStart: 2 },
      { role: 'tool_call_result', toolCallId: 'c1', name: 'refund', result: '{"ok":true}', secondsFromStart: 2.4 },
    ],
  },
};

describe('Vapi', () => {
  test.each([
    ['a call', VAPI],
    ['an end-of-call report', { message: { ...VAPI, type: 'end-of-call-report', status: undefined } }],
  ])('%s gives speech, tool calls, the hand-off and the end', (_, call) => {
    expect(said(call)).toEqual([['agent', 'Hello', 0.5, 1.3]]);
    expect(spansOf({ transcript: call })).toEqual([
      { ...REFUND, result: { ok: true }, start: 2, end: 2.4, latencyMs: 400 },
      { type: 'handoff', to: '+15550100', start: 9 },
      { type: 'termination', reason: 'assistant-forwarded-call', by: 'agent', start: 9 },
    ]);
  });

  test('a change of assistant is a hand-off, and a transfer that nobody answered is not', () => {
    const artifact = {
      messages: [],
      assistantActivations: [{ assistantName: 'Front' }, { assistantName: 'Billing' }],
      transfers: [{ status: 'no-answer', destination: VAPI.destination }],
    };
    expect(spansOf({ trace: { ...VAPI, artifact } })).toEqual([
      { type: 'handoff', from: 'Front', to: 'Billing' },
      { type: 'termination', reason: 'assistant-forwarded-call', by: 'agent' },
    ]);
  });

  test('keys are DTMF, whichever side presses them', () => {
    const press = { id: 'c1', function: { name: 'dtmf', arguments: '{"keys": "w2w1#"}' } };
    const trace = [
      { role: 'tool_calls', toolCalls: [press], secondsFromStart: 1 },
      { role: 'user', message: "User's Keypad Entry: 007", secondsFromStart: 2 },
    ];
    expect(spansOf({ trace }).map(({ digits }) => digits)).toEqual([undefined, '21#', '007']);
  });

  test.each([
    ['assistant-forwarded-call', [{ type: 'handoff', to: '+15550100' }]],
    ['call.in-progress.error-transfer-failed', []],
    ['customer-ended-call', [{ type: 'handoff', to: '+15550100', status: 'initiated' }]],
  ])('a transfer with no status goes by the ending, %s', (endedReason, handoffs) => {
    const artifact = { messages: [], transfers: [{ destination: VAPI.destination }] };
    expect(spansOf({ trace: { ...VAPI, endedReason, artifact } }).slice(0, -1)).toEqual(handoffs);
  });

  test("a workflow's nodes add the tool calls that the messages lack", () => {
    const { messages } = VAPI.artifact;
    for (const kept of [messages, messages.slice(0, 2)]) {
      const artifact = { messages: kept, nodes: [{ messages }] };
      expect(spansOf({ transcript: { ...VAPI, artifact } })).toEqual(spansOf({ transcript: VAPI }));
    }
  });

  test('a call that is still going, or that kept no messages, is refused', () => {
    expect(() => said({ ...VAPI, status: 'in-progress', endedReason: undefined })).toThrow('not complete');
    expect(() => said({ ...VAPI, artifact: {} })).toThrow('artifact.messages is missing');
  });
});

describe('Retell', () => {
  const hello = {
    role: 'agent',
    content: 'Hello there',
    words: [
      { start: 1, end: 1.2 },
      { start: 1.2, end: 2 },
    ],
  };
  const call = {
    call_status: 'ended',
    disconnection_reason: 'user_hangup',
    duration_ms: 9000,
    transcript_object: [hello],
  };

  test('a webhook gives speech, failed tools and keys, with no made-up times', () => {
    const transcript_with_tool_calls = [
      hello,
      { role: 'tool_call_invocation', tool_call_id: 'c1', name: 'refund', arguments: '{"amount":5}' },
      { role: 'tool_call_result', tool_call_id: 'c1', content: 'declined', successful: false },
      { role: 'dtmf', digit: '1' },
      { role: 'injected', content: 'A good customer', time_sec: 4 },
      { role: 'transfer_target', content: 'Billing', words: [] },
    ];
    const transcript = { event: 'call_ended', call: { ...call, transcript_with_tool_calls } };
    expect(said(transcript)).toEqual([
      ['agent', 'Hello there', 1, 2],
      ['other', 'Billing', undefined, undefined],
    ]);
    expect(spansOf({ transcript })).toEqual([
      { ...REFUND, error: 'declined' },
      { type: 'dtmf', digits: '1' },
      { type: 'termination', reason: 'user_hangup', by: 'caller' },
    ]);
  });

  test.each([
    [true, ['2']],
    [false, []],
  ])('a keypad tool of any name presses its keys, if it worked (%s)', (successful, keys) => {
    const transcript = [
      { role: 'tool_call_invocation', tool_call_id: 'c1', name: 'choose', arguments: '{"digit_to_press":"2"}' },
      { role: 'tool_call_result', tool_call_id: 'c1', content: 'x', successful },
    ];
    expect(spansOf({ transcript }).flatMap(({ digits }) => digits ?? [])).toEqual(keys);
  });

  test('a record with only a scrubbed transcript is refused', () => {
    const scrubbed = { call_status: 'ended', scrubbed_transcript_with_tool_calls: [hello] };
    expect(() => said(scrubbed)).toThrow('transcript_object is missing');
  });

  test('a record that leaves tool calls out gives no trace', () => {
    expect(spansOf({ transcript: call })).toBeUndefined();
  });
});

describe('ElevenLabs', () => {
  const conversation = {
    conversation_id: 'conv',
    status: 'done',
    metadata: { call_duration_secs: 9, termination_reason: 'end_call tool was called.' },
    transcript: [
      { role: 'user', message: 'A refund', time_in_call_secs: 1 },
      {
        role: 'agent',
        message: null,
        time_in_call_secs: 2,
        tool_calls: [
          { request_id: 'c1', tool_name: 'refund', params_as_json: '{"amount": 5}' },
          { request_id: 'c2', tool_name: 'transfer_to_agent', params_as_json: '{}' },
        ],
      },
      {
        role: 'agent',
        time_in_call_secs: 2,
        tool_results: [
          { request_id: 'c1', tool_name: 'refund', result_value: 'done', is_error: false, tool_latency_secs: 0.7 },
          { request_id: 'c2', tool_name: 'transfer_to_agent', result_value: '', result: { to_agent: 'billing' } },
        ],
      },
    ],
  };

  test.each([
    ['the API', conversation],
    ['the SDK', inCamelCase(conversation)],
    ['a webhook', { type: 'post_call_transcription', data: conversation }],
  ])('a conversation from %s gives speech and actions', (_, transcript) => {
    expect(said(transcript)).toEqual([['caller', 'A refund', 1, undefined]]);
    expect(spansOf({ transcript })).toMatchObject([
      { ...REFUND, result: 'done', start: 2, latencyMs: 700 },
      { type: 'tool_call', name: 'transfer_to_agent' },
      { type: 'handoff', to: 'billing', start: 2 },
      { type: 'termination', by: 'agent', start: 9 },
    ]);
  });

  const ran = (tool_name, answer) => [
    [{ request_id: tool_name, tool_name }],
    [{ request_id: tool_name, tool_name, ...answer }],
  ];
  const turnOf = ([tool_calls, tool_results]) => [{ role: 'agent', time_in_call_secs: 2, tool_calls, tool_results }];
  const stepsOf = ([requests, results]) => ({ steps: [{ type: 'edge' }, { type: 'nested_tools', requests, results }] });

  test('tools are found at any depth of a workflow, in its result or in the text of it', () => {
    const inner = ran('inner', {
      type: 'workflow',
      result: stepsOf(ran('refund', { is_error: true, result_value: 'no' })),
    });
    const transcript = turnOf(ran('outer', { type: 'workflow', result_value: JSON.stringify(stepsOf(inner)) }));
    expect(spansOf({ transcript })).toMatchObject([
      { name: 'outer' },
      { name: 'inner' },
      { name: 'refund', error: 'no' },
    ]);
  });

  test.each([
    [{ result_type: 'transfer_to_number_amazon_connect_success' }, [{}, { type: 'handoff' }]],
    [{ result_type: 'transfer_to_number_error', error: 'busy' }, [{ error: 'busy' }]],
  ])('a transfer with no number goes by its result (%#)', (result, spans) => {
    expect(spansOf({ transcript: turnOf(ran('transfer_to_number', { type: 'system', result })) })).toMatchObject(spans);
  });

  test("the caller's keys are DTMF", () => {
    const transcript = [{ role: 'user', message: '48 21', source_medium: 'dtmf', time_in_call_secs: 4 }];
    expect(spansOf({ transcript })).toEqual([{ type: 'dtmf', digits: '4821', start: 4 }]);
  });
});

test('a Cartesia webhook gives speech, and tool calls with their results', () => {
  const tool_calls = [{ id: 'c1', name: 'refund', arguments: { amount: 5 }, result: '{"ok":true}' }];
  const turns = [
    { role: 'system', start_timestamp: 0, log_event: { event: 'start' } },
    { role: 'user', text: 'A refund', start_timestamp: 1, end_timestamp: 2 },
    { role: 'assistant', text: null, start_timestamp: 3, tool_calls },
  ];
  const transcript = { type: 'call_completed', call: { status: 'completed', transcript: turns } };
  expect(said(transcript)).toEqual([['caller', 'A refund', 1, 2]]);
  expect(spansOf({ transcript })).toEqual([{ ...REFUND, result: { ok: true }, start: 3 }]);
});

test('a list of calls, and a call that never connected, are refused as such', () => {
  const messages = [
    [VAPI, VAPI],
    { items: [{ call_status: 'ended' }] },
    { conversations: [{ conversation_id: 'a', call_duration_secs: 9 }] },
    { data: [{ agent_id: 'a', transcript: [] }] },
    { orgId: 'org', status: 'ended', endedReason: 'customer-did-not-answer' },
    { orgId: 'org', endedReason: 'call.start.error-get-transport', artifact: { messages: [] } },
    { call_status: 'not_connected', disconnection_reason: 'dial_busy', transcript_object: [] },
    { conversation_id: 'a', status: 'failed', transcript: [] },
    { type: 'call_initiation_failure', data: { conversation_id: 'a', failure_reason: 'no-answer' } },
    { agent_id: 'a', status: 'failed', end_reason: 'dial_failed' },
  ].map((transcript) => {
    try {
      return said(transcript);
    } catch (error) {
      return error.message;
    }
  });
  expect(messages.join('\n')).toMatchInlineSnapshot(`
    "The transcript: this is a list of 2 Vapi calls. Give the whole record of one call, in a file of its own.
    The transcript: items is a list of 1 Retell call. Give the whole record of one call, in a file of its own.
    The transcript: conversations is a list of 1 ElevenLabs call. Give the whole record of one call, in a file of its own.
    The transcript: data is a list of 1 Cartesia call. Give the whole record of one call, in a file of its own.
    The transcript: endedReason is "customer-did-not-answer", so the call never connected, and nothing was said. Give a call that was answered.
    The transcript: endedReason is "call.start.error-get-transport", so the call never connected, and nothing was said. Give a call that was answered.
    The transcript: disconnection_reason is "dial_busy", so the call never connected, and nothing was said. Give a call that was answered.
    The transcript: status is "failed", so the call never connected, and nothing was said. Give a call that was answered.
    The transcript: data.failure_reason is "no-answer", so the call never connected, and nothing was said. Give a call that was answered.
    The transcript: end_reason is "dial_failed", so the call never connected, and nothing was said. Give a call that was answered."
  `);
});

test("a LiveKit report counts from its recording, reads Python's output, and its first agent is no hand-off", () => {
  const metrics = { started_speaking_at: T0 + 1, stopped_speaking_at: T0 + 2 };
  const transcript = {
    audio_recording_started_at: T0 * 1000,
    events: [{ type: 'close', reason: 'participant_disconnected', created_at: (T0 + 9) * 1000 }],
    chat_history: {
      items: [
        { type: 'agent_handoff', new_agent_id: 'front', created_at: T0 },
        { type: 'agent_config_update', instructions: 'Never guarantee.', created_at: T0 },
        { type: 'message', role: 'user', content: ['A refund'], created_at: T0 + 2.5, metrics },
        {
          id: 'i1',
          type: 'function_call',
          call_id: 'c1',
          name: 'refund',
          arguments: '{"amount":5}',
          created_at: T0 + 3,
        },
        {
          type: 'function_call_output',
          call_id: 'c1',
          output: `{'ok': True, 'for': "Ann's", 'note': 'None'}`,
          created_at: T0 + 3.25,
        },
        { type: 'agent_handoff', old_agent_id: 'front', new_agent_id: 'billing', created_at: T0 + 4 },
      ],
    },
  };
  expect(said(transcript)).toEqual([['caller', 'A refund', 1, 2]]);
  expect(spansOf({ transcript })).toEqual([
    { ...REFUND, result: { ok: true, for: "Ann's", note: 'None' }, start: 3, end: 3.25, latencyMs: 250 },
    { type: 'handoff', from: 'front', to: 'billing', start: 4 },
    { type: 'termination', reason: 'participant_disconnected', start: 9 },
  ]);
});

describe('tool calls in chat messages', () => {
  const asks = (...tool_calls) => ({ role: 'assistant', content: null, tool_calls });
  const ok = '{"ok":true}';

  test.each([
    ['Chat Completions', [asks(OPENAI_CALL), { role: 'tool', tool_call_id: 'c1', content: ok }]],
    ['Ollama', [asks(OPENAI_CALL), { role: 'tool', tool_name: 'refund', content: ok }]],
    [
      'Responses',
      [
        { type: 'function_call', call_id: 'c1', ...OPENAI_CALL.function },
        { type: 'function_call_output', call_id: 'c1', output: ok },
      ],
    ],
    [
      'Anthropic',
      [
        { role: 'assistant', content: [{ type: 'tool_use', id: 'c1', name: 'refund', input: { amount: 5 } }] },
        { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'c1', content: [{ type: 'text', text: ok }] }] },
      ],
    ],
    [
      'Gemini',
      [
        { role: 'model', parts: [{ functionCall: { id: 'c1', name: 'refund', args: { amount: 5 } } }] },
        { role: 'user', parts: [{ functionResponse: { name: 'refund', response: { ok: true } } }] },
      ],
    ],
    [
      'the AI SDK',
      [
        {
          role: 'assistant',
          content: [{ type: 'tool-call', toolCallId: 'c1', toolName: 'refund', input: { amount: 5 } }],
        },
        {
          role: 'tool',
          content: [{ type: 'tool-result', toolCallId: 'c1', output: { type: 'json', value: { ok: true } } }],
        },
      ],
    ],
  ])('%s: the log is a trace, given as either, and counts once given as both', (_, log) => {
    for (const sources of [{ transcript: log }, { trace: log }, { transcript: log, trace: log }]) {
      expect(spansOf(sources)).toEqual([{ ...REFUND, result: { ok: true } }]);
    }
    expect(said(log)).toEqual([]);
  });

  test('a request with no answer has no result, and an id used again is another call', () => {
    const transcript = [asks(OPENAI_CALL), { role: 'tool', tool_call_id: 'c1', content: 'done' }, asks(OPENAI_CALL)];
    expect(spansOf({ transcript })).toEqual([{ ...REFUND, result: 'done' }, REFUND]);
  });

  test('an answer to no request is refused', () => {
    expect(() => said([{ role: 'tool', tool_call_id: 'c9', content: ok }])).toThrow('not in the log');
  });

  test('a log with no tool calls does not show that there were none', () => {
    const log = [{ role: 'assistant', content: 'I issued the refund.' }];
    expect(spansOf({ transcript: log })).toBeUndefined();
    expect(() => spansOf({ trace: log })).toThrow('has no tool calls in it');
  });
});

test('a call record adds only the kinds of span that the given trace lacks', () => {
  const typesWith = (trace) =>
    readEvidence({ transcript: VAPI, trace }).trace.spans.map(({ id, type }) => `${id} ${type}`);
  expect(typesWith([{ type: 'hangup' }])).toEqual(['s_0 hangup', 's_1 tool_call', 's_2 handoff']);
  expect(typesWith([{ type: 'tool_call', name: 'refund' }])).toEqual([
    's_0 tool_call',
    's_1 handoff',
    's_2 termination',
  ]);
});

test('a record with any one value replaced is read or refused, and never crashes the reader', () => {
  const damage = fc.tuple(fc.nat(45), fc.jsonValue({ maxDepth: 1 }));
  const property = fc.property(damage, ([position, value]) => {
    let seen = 0;
    const transcript = JSON.parse(JSON.stringify(VAPI), (_, each) => (seen++ === position ? value : each));
    try {
      readEvidence({ transcript: typeof transcript === 'object' && transcript ? transcript : [transcript] });
    } catch (error) {
      expect(error.name).toBe('HotatoError');
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
