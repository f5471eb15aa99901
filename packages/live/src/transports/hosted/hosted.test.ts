import { createServer } from 'node:http';
import { fuzz } from '@hotato/base/testing';
import fc from 'fast-check';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { steppedClock } from '../../clock.js';
import { deepgramCall, elevenLabsCall, openaiRealtimeCall, vapiCall } from '../../index.js';
import { CallLine } from '../../line.js';
import { HOSTED, holdCall } from '../../testing/hosted.js';
import { serveVendor, VENDOR_KEY } from '../../testing/peers/vendor.js';
import { findDialler } from '../endpoint.js';

const VENDORS = Object.entries(HOSTED);
const deaf = () => ({ hear() {} });
const connect = (transport, line = new CallLine(steppedClock(), transport, 'CA0')) =>
  transport.connect(line, new AbortController().signal);
const explain = (transport) =>
  connect(transport).then(
    () => 'It connected.',
    ({ message }) => message.replace(/:\d{4,5}/, ':PORT'),
  );
const explainEach = async (act) =>
  Object.fromEntries(await Promise.all(VENDORS.map(async ([name, vendor]) => [name, await act(vendor, name)])));

beforeEach(() => {
  vi.stubEnv('HOTATO_DRIVE_OPT_IN', '1');
  for (const vendor of ['ELEVENLABS', 'DEEPGRAM', 'OPENAI']) vi.stubEnv(`${vendor}_API_KEY`, undefined);
});

describe.each(VENDORS)('%s', (name, vendor) => {
  test('is sent nothing before the opt-in', async () => {
    await using standIn = await vendor.serve(deaf);
    vi.stubEnv('HOTATO_DRIVE_OPT_IN', '');
    expect(vendor.reach(standIn).isBilled).toBe(true);
    expect(await explain(vendor.reach(standIn))).toMatch(`which ${name} bills`);
    expect(standIn.requests).toEqual([]);
  });

  test('takes its key from the environment, as that is when the call is placed', async () => {
    await using standIn = await vendor.serve(deaf);
    const transport = vendor.reach(standIn, { apiKey: undefined });
    vi.stubEnv(`${name.toUpperCase()}_API_KEY`, `${VENDOR_KEY}\n`);
    await (await connect(transport)).close();
    expect(JSON.stringify(standIn.requests[0].headers)).toContain(VENDOR_KEY);
  });

  test.each([
    'http://agents.example',
    'ws://localhost.example',
    'https://me:hush@agents.example',
    'https://agents.example?hush',
  ])('refuses the base URL %s as it is made, and does not show it', (baseUrl) => {
    expect(() => vendor.reach({}, { baseUrl })).toThrow(/only for this machine\), not the text that was given\.$/);
  });

  test('follows no redirect', async () => {
    await using target = await vendor.serve(deaf);
    await using moved = createServer((request, response) =>
      response.writeHead(307, { location: target.baseUrl + request.url, connection: 'close' }).end(),
    );
    await new Promise((resolve) => moved.listen(0, '127.0.0.1', resolve));
    expect(await explain(vendor.reach({ baseUrl: `http://127.0.0.1:${moved.address().port}` }))).toBe(
      `${name} placed no call: it answered 307. Redirects are not followed, so give the final "baseUrl".`,
    );
    expect(target.requests).toEqual([]);
  });

  test('has its tools answered by the test, and each kind of failure recorded as one', async () => {
    const tools = {
      find: async ({ order }) => ({ order, at: new Date(0) }),
      speak: () => 'Shipped.',
      note() {},
      crash: () => Promise.reject(new Error('The shop is shut.')),
      mute: () => Promise.reject(new Error()),
      map: () => ({ orders: new Map() }),
      sum: () => NaN,
      returnsError: () => new Error('Declined.'),
    };
    await using call = await holdCall(vendor, { tools });
    const answers = [];
    for (const tool of [...Object.keys(tools), 'unknown', 'constructor'])
      answers.push(await call.agent.callTool(tool, { order: '4471' }));
    const notPlain = "The tool's result is not plain data. Have its handler return only what JSON can hold.";
    const noHandler = 'The test has no handler for this tool. Add one to "tools".';
    const errors = ['The shop is shut.', 'The tool failed.', notPlain, notPlain, notPlain, noHandler, noHandler];
    const found = { order: '4471', at: '1970-01-01T00:00:00.000Z' };
    expect(call.line.reportedSpans.map(({ payload: { result, error } }) => error ?? { result })).toEqual([
      ...[found, 'Shipped.', undefined].map((result) => ({ result })),
      ...errors,
    ]);
    expect(answers).toEqual([
      ...[JSON.stringify(found), 'Shipped.', 'The tool ran, and returned nothing.'],
      ...errors.map((error) => (name === 'ElevenLabs' ? error : JSON.stringify({ error }))),
    ]);
  });

  test('keeps words that were dropped away from the time of the next reply', async () => {
    const call = await holdCall(vendor);
    const say = (text) => call.agent.say(text, new Int16Array(96_000).fill(4000));
    say('I will read it back.');
    say('Your code is 9306.');
    await call.exchange();
    call.pass(1);
    call.agent.clear();
    await call.exchange();
    call.pass(2);
    say('Sorry, go on.');
    await call.exchange();
    await call[Symbol.asyncDispose]();
    expect(call.line.reports.carried.speech.map(({ start }) => start)).toEqual([0.2, 0.2, 3.2]);
  });

  test('records the failure of a handler that outlives the call', async () => {
    let fail = (_) => {};
    const slow = () =>
      new Promise((_, reject) => {
        fail = reject;
      });
    await using call = await holdCall(vendor, { tools: { slow } });
    call.agent.callTool('slow', {});
    await call.exchange();
    const closing = call.connection.close();
    await vi.waitFor(() => expect(call.standIn.countOpen()).toBe(0));
    fail(new Error('Too late.'));
    await closing;
    expect(call.line.reportedSpans).toMatchObject([{ payload: { error: 'Too late.' } }]);
  });
});

test('a handler that never answers has failed', async () => {
  const call = await holdCall(HOSTED.Deepgram, { tools: { stuck: () => new Promise(() => {}) } });
  call.agent.callTool('stuck', {});
  await call.exchange();
  await call[Symbol.asyncDispose]();
  expect(call.line.reportedSpans[0].payload.error).toBe('Its handler had not answered 2 s after the call.');
});

test('no key, a wrong key and an unknown agent each give a cause and a next step, and leave no socket open', async () => {
  const messages = await explainEach(async (vendor, name) => {
    await using standIn = await vendor.serve(deaf);
    const unknown = { [{ ElevenLabs: 'agentId', Deepgram: 'agent', OpenAI: 'model' }[name]]: 'other' };
    const faults = [{ apiKey: undefined }, { apiKey: 'sk-wrong-0123456789abcdef' }, unknown];
    const said = await Promise.all(faults.map((options) => explain(vendor.reach(standIn, options))));
    await vi.waitFor(() => expect(standIn.countOpen()).toBe(0));
    return said;
  });
  expect(messages).toMatchInlineSnapshot(`
    {
      "Deepgram": [
        "deepgramCall() needs your API key. Set DEEPGRAM_API_KEY, or give "apiKey". It does not read the key that "connect" stored.",
        "Deepgram placed no call: it answered 401. Check that DEEPGRAM_API_KEY or "apiKey" is a key that may use the Voice Agent API.",
        "Deepgram placed no call: it reported the error INVALID_SETTINGS (There is no such agent configuration.). Check "agent" against Deepgram's Settings message. A stored one must be in the project of your key.",
      ],
      "ElevenLabs": [
        "ElevenLabs placed no call: it closed the connection with code 3000 (Could not authorize the conversation.). Check "agentId". A private agent needs its key in ELEVENLABS_API_KEY or "apiKey".",
        "ElevenLabs placed no call: it answered 401 (Invalid API key: [key]). Check that ELEVENLABS_API_KEY or "apiKey" is a key that may use this agent.",
        "ElevenLabs placed no call: it answered 404 (Agent not found.). Check "agentId", and that the agent is in the workspace of your key.",
      ],
      "OpenAI": [
        "openaiRealtimeCall() needs your API key. Set OPENAI_API_KEY, or give "apiKey". It does not read the key that "connect" stored.",
        "OpenAI placed no call: it reported the error invalid_api_key (Incorrect API key provided: [key].). Check that OPENAI_API_KEY or "apiKey" is a key that may use the Realtime API.",
        "OpenAI placed no call: it reported the error model_not_found (The model does not exist.). Check that "model" is a realtime model that your project may use.",
      ],
    }
  `);
});

test('a spent quota, and a vendor that cannot be reached, say so', async () => {
  const messages = await explainEach(async (vendor) => {
    const standIn = await vendor.serve(deaf);
    standIn.refuse();
    const refused = await explain(vendor.reach(standIn));
    await standIn.close();
    return [refused, await explain(vendor.reach(standIn))];
  });
  expect(messages).toMatchInlineSnapshot(`
    {
      "Deepgram": [
        "Deepgram placed no call: it answered 429. Check your account's quota, and place fewer calls at once.",
        "Deepgram placed no call: ws://127.0.0.1:PORT cannot be reached. Check the network.",
      ],
      "ElevenLabs": [
        "ElevenLabs placed no call: it answered 429. Check your account's quota, and place fewer calls at once.",
        "ElevenLabs placed no call: http://127.0.0.1:PORT cannot be reached. Check the network.",
      ],
      "OpenAI": [
        "OpenAI placed no call: it answered 429. Check your account's quota, and place fewer calls at once.",
        "OpenAI placed no call: ws://127.0.0.1:PORT cannot be reached. Check the network.",
      ],
    }
  `);
});

test('an error in mid-call ends it, and shows no key', async () => {
  const said = `Refused ${VENDOR_KEY}\nand Bearer ${VENDOR_KEY.slice(0, 18)}`;
  const errors = {
    ElevenLabs: { type: 'error', message: `${said} with cvtkn_5e1b77c0a94f` },
    Deepgram: { type: 'Error', code: 'FAILED_TO_THINK', description: `${said} with own-model-key` },
    OpenAI: {
      type: 'response.done',
      response: { status: 'failed', status_details: { error: { code: 'insufficient_quota', message: said } } },
    },
  };
  const agent = { think: { endpoint: { headers: { authorization: 'Bearer own-model-key' } } } };
  const messages = await explainEach(async (vendor, name) => {
    await using call = await holdCall(vendor, name === 'Deepgram' ? { agent } : {});
    await call.exchange(errors[name]);
    return call.line.ending.message;
  });
  expect(messages).toMatchInlineSnapshot(`
    {
      "Deepgram": "The call to Deepgram broke off at 0.20 s: it reported the error FAILED_TO_THINK (Refused [key] and Bearer [key] with [key]). Check the model, the key and the quota of the agent's "think" provider.",
      "ElevenLabs": "The call to ElevenLabs broke off at 0.20 s: it reported an error (Refused [key] and Bearer [key] with [key]). Check your account's quota, and the conversation in the agent's call history.",
      "OpenAI": "The call to OpenAI broke off at 0.20 s: it reported the error insufficient_quota (Refused [key] and Bearer [key]). Check your project's credit and rate limits, and place fewer calls at once.",
    }
  `);
});

test('a close before the handshake is done gives its reason, and no key', async () => {
  await using standIn = await serveVendor({ onCall: (socket) => socket.close(1000, `No room for ${VENDOR_KEY}`) });
  expect(await explain(HOSTED.Deepgram.reach(standIn))).toMatchInlineSnapshot(
    `"Deepgram placed no call: it closed the connection with code 1000 (No room for [key]). Check "agent", and the request in the logs of Deepgram's console."`,
  );
});

test('the handshake holds the clock back, and audio that came before it is played', async () => {
  let begin = () => {};
  await using standIn = await serveVendor({
    onCall(socket) {
      const audio_base_64 = Buffer.alloc(8000, 0x20).toString('base64');
      socket.send(JSON.stringify({ type: 'audio', audio_event: { audio_base_64, event_id: 1 } }));
      socket.send('{"type":"marker"}');
      const conversation_initiation_metadata_event = { agent_output_audio_format: 'ulaw_8000' };
      begin = () =>
        socket.send(
          JSON.stringify({ type: 'conversation_initiation_metadata', conversation_initiation_metadata_event }),
        );
    },
  });
  const transport = HOSTED.ElevenLabs.reach(standIn, { apiKey: undefined });
  const [line, onConnect] = [new CallLine(steppedClock(), transport, 'CA0'), vi.fn((connection) => connection.close())];
  const connecting = connect(transport, line).then(onConnect);
  await vi.waitFor(() => expect(line.ignored.has('marker')).toBe(true));
  expect(onConnect).not.toHaveBeenCalled();
  begin();
  await connecting;
  expect(line.buffered).toBeCloseTo(1, 2);
});

test('a handshake that never ends is given up, and leaves no socket open', async () => {
  await using standIn = await serveVendor({
    onCall: (socket) => socket.on('message', () => vi.runOnlyPendingTimers()),
  });
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  expect(await explain(HOSTED.OpenAI.reach(standIn))).toMatch('it had not begun the conversation after 15 s');
  await vi.waitFor(() => expect(standIn.countOpen()).toBe(0));
});

test('a signed address that is not encrypted is refused before anything is dialled', async () => {
  await using standIn = await serveVendor({
    respond: () => [200, { signed_url: 'ws://agents.example/' }],
    onCall() {},
  });
  const { locate } = findDialler(HOSTED.ElevenLabs.reach(standIn));
  await expect(locate(new AbortController().signal)).rejects.toThrow('its signed_url is not a wss:// address');
});

test('an address that no socket can have is refused, and a base URL may be a URL', async () => {
  await using standIn = await serveVendor({
    respond: (_, url) => [200, { transport: { websocketCallUrl: `${url}/#hush` } }],
    onCall() {},
  });
  expect(await explain(vapiCall({ assistantId: 'a', apiKey: 'key', baseUrl: new URL(standIn.baseUrl) }))).toBe(
    'Vapi placed no call: its reply has no transport.websocketCallUrl. Check "baseUrl".',
  );
  const overridden = { assistantId: 'a', apiKey: 'key', baseUrl: standIn.baseUrl, assistantOverrides: () => ({}) };
  expect(await explain(vapiCall(overridden))).toBe('Vapi placed no call: its reply has no id. Check "baseUrl".');
});

test('wrong options are refused as the transport is made', () => {
  const refusals = [
    () => elevenLabsCall({}),
    () => elevenLabsCall({ agentId: 'a', tools: [() => {}] }),
    () => deepgramCall({ agent: { greeting: () => 'Hello' } }),
    () => deepgramCall({ agent: { agent: 'a', audio: { input: { sample_rate: 11_025 } } } }),
    () => openaiRealtimeCall({ model: 'm', sesion: {} }),
    () => openaiRealtimeCall({ model: 'm', session: { audio: { input: { turn_detection: null } } } }),
  ].map((make) => {
    try {
      return make();
    } catch ({ message }) {
      return message;
    }
  });
  expect(refusals).toMatchInlineSnapshot(`
    [
      ""agentId" in elevenLabsCall() must be some text, not undefined.",
      ""tools" in elevenLabsCall() must be an object with a function under each tool's name, not a list of 1 item.",
      ""agent" in deepgramCall() must be a stored configuration's id, or the agent's settings as plain data, not this Object.",
      "A "sample_rate" in deepgramCall() must be a rate in hertz from 8000 to 48000 that is a multiple of 50, not 11025.",
      "openaiRealtimeCall() has no option "sesion". Did you mean "session"?",
      "With that "turn_detection" the model of openaiRealtimeCall() would never answer, since it leaves that to your own code. Leave it out, or call the server that runs your code.",
    ]
  `);
});

describe('any frames give whole samples and sound reports, or a reason, and never throw', () => {
  const junk = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constantFrom({ toString: 1 }, '__proto__', -1, 1e300, ' '));
  const either = (...usual) => fc.oneof({ arbitrary: fc.constantFrom(...usual), weight: 4 }, junk);
  const fill = (keys, value) => Object.fromEntries(keys.split(' ').map((key) => [key, value]));
  const leaves = {
    ...fill('id call_id tool_call_id toolCallId item_id response_id', either('a', 'b')),
    ...fill('name tool_name', either('find', 'end_call', 'transfer_to_agent')),
    ...fill('arguments parameters full_tool_result result output', either('{}', '{', { a: 1 })),
    ...fill('delta audio_base_64', either('AAAA', 'AAA=', '')),
    ...fill(
      'content transcript agent_response user_transcript original_agent_response corrected_agent_response',
      either('Hello'),
    ),
    ...fill('event_id audio_start_ms audio_end_ms', either(1, 2, 500)),
    ...fill('client_side is_error is_called', either(true, false)),
    ...fill('status state', either('completed', 'cancelled', 'success', 'failure')),
    ...fill('code error_type', either('response_cancel_not_active', 'mcp_tool_error')),
    type: either('function_call', 'mcp_call'),
    tool_type: either('system', 'client'),
    role: either('assistant', 'user'),
    transcriptType: either('final'),
  };
  const body = fc.record(leaves, { requiredKeys: ['id', 'name', 'call_id', 'tool_name', 'tool_call_id', 'delta'] });
  const PARTS =
    'item response error session toolCallResult audio_event interruption_event ping_event error_event agent_response_event user_transcription_event agent_response_correction_event client_tool_call mcp_tool_call agent_tool_request agent_tool_response agent_tool_response_full_payload';
  const TYPES = {
    ElevenLabs:
      'audio interruption ping error agent_response user_transcript agent_response_correction client_tool_call mcp_tool_call agent_tool_request agent_tool_response agent_tool_response_full_payload conversation_initiation_metadata',
    Deepgram:
      'Welcome SettingsApplied UserStartedSpeaking AgentAudioDone ConversationText FunctionCallRequest FunctionCallResponse FunctionCallCancelled History Warning Error',
    OpenAI:
      'session.updated input_audio_buffer.speech_started input_audio_buffer.speech_stopped conversation.item.input_audio_transcription.completed response.created response.output_audio.delta response.output_audio.done response.output_audio_transcript.delta response.output_audio_transcript.done response.output_item.added response.output_item.done response.mcp_call_arguments.done response.done error',
    Vapi: 'transcript tool-calls tool-calls-result',
  };
  const OPENINGS = [
    { type: 'SettingsApplied' },
    { type: 'session.updated' },
    {
      type: 'conversation_initiation_metadata',
      conversation_initiation_metadata_event: { agent_output_audio_format: 'pcm_22050' },
    },
  ].map((message) => JSON.stringify(message));
  const vapi = { reach: ({ baseUrl }) => vapiCall({ assistantId: 'a', apiKey: 'key', baseUrl }) };

  test.each([...VENDORS, ['Vapi', vapi]])('from %s', async (name, { reach }) => {
    const message = fc
      .tuple(
        fc.constantFrom(...TYPES[name].split(' '), 'constructor'),
        body,
        fc.oneof({ arbitrary: body, weight: 8 }, junk),
      )
      .map(([type, top, part]) => {
        const lists = fill('functions function_calls toolCallList', [part, { ...top, function: part }]);
        return JSON.stringify({ ...top, ...fill(PARTS, part), ...lists, type });
      });
    const frame = fc.oneof({ arbitrary: message, weight: 30 }, fc.uint8Array(), fc.json());
    let sent = [];
    await using standIn = await serveVendor({
      respond: (_, url) => [200, { signed_url: url, transport: { websocketCallUrl: url } }],
      onCall(socket) {
        for (const each of [...OPENINGS, ...sent]) socket.send(each);
        socket.close(1000);
      },
    });
    const transport = reach(standIn, { tools: { find: () => 'Found.' } });
    let reports = 0;
    const send = async (frames) => {
      sent = frames;
      const line = new CallLine(steppedClock(), transport, 'CA0');
      const fail = vi.spyOn(line, 'fail');
      const connection = await connect(transport, line);
      await vi.waitFor(() => expect(line.ending).toBeDefined(), { interval: 1, timeout: 20_000 });
      await connection.close();
      reports += line.reportedSpans.length;
      expect(fail.mock.calls.join()).not.toMatch(/wrong form|Int16Array/);
    };
    await fuzz(fc.array(frame, { maxLength: 12, size: 'max' }), send, { runs: 60 });
    expect(reports).toBeGreaterThan(0);
  });
});
