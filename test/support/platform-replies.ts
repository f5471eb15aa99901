/**
 * Each platform's API, as its SDK or reference describes it. A route gets the account, and the request's `id`, `query`
 * and `body`. It gives JSON, a status, or what `account.audio` gives. Lists have two calls a page, whatever is asked.
 */
export const KEY = 'test-key-4f9a';
export const ACCOUNT_SID = 'AC0123';
const PAGE = 2;

const iso = ({ startedMs }) => new Date(startedMs).toISOString();
const pageOf = (calls, from = 0) => ({
  items: calls.slice(Number(from), Number(from) + PAGE),
  next: Number(from) + PAGE < calls.length ? String(Number(from) + PAGE) : undefined,
});
const bearer = (headers) => headers.authorization === `Bearer ${KEY}`;
const bare = (headers) => headers.authorization === KEY;
const TWILIO = `/2010-04-01/Accounts/${ACCOUNT_SID}`;

export const REPLIES = {
  vapi: {
    accepts: bearer,
    'GET /call': ({ calls }, { query: { createdAtGt, createdAtLt = '9' } }) =>
      calls
        .filter((call) => iso(call) > createdAtGt && iso(call) < createdAtLt)
        .slice(0, PAGE + 1)
        .map((call) => ({ id: call.id, orgId: 'org', createdAt: iso(call) })),
    'GET /call/:id': (_, { call }) => ({
      id: call.id,
      orgId: 'org',
      createdAt: iso(call),
      ...(call.isLive ? { status: 'in-progress' } : { status: 'ended', endedReason: 'customer-ended-call' }),
      assistant: { server: { secret: 'server-secret' } },
      artifact: {
        messages: call.turns && [
          { role: 'system', message: 'A secret prompt', secondsFromStart: 0 },
          ...call.turns.map(({ isAgent, text, start, end }) => ({
            role: isAgent ? 'bot' : 'user',
            message: text,
            secondsFromStart: start,
            time: call.startedMs + 1000 * start,
            endTime: call.startedMs + 1000 * end,
          })),
          {
            role: 'tool_calls',
            secondsFromStart: 5,
            toolCalls: [{ id: 't1', type: 'function', function: { name: 'refund', arguments: '{"order":7}' } }],
          },
          { role: 'tool_call_result', secondsFromStart: 5.5, toolCallId: 't1', name: 'refund', result: '{"ok":true}' },
        ],
      },
    }),
    'GET /call/:id/stereo-recording': (account, { call }) => (call.isMono ? 404 : account.audio(call)),
    'GET /call/:id/mono-recording': (account, { call }) => account.audio(call),
    webhook: (id) => ({ message: { type: 'end-of-call-report', call: { id } } }),
    otherEvent: { message: { type: 'status-update', call: { id: 'c0' } } },
  },

  retell: {
    accepts: bearer,
    'POST /v3/list-calls': ({ calls }, { body: { filter_criteria, pagination_key } }) => {
      const { type, op, value } = filter_criteria.start_timestamp;
      if (type !== 'number' || op !== 'ge') return 400;
      const { items, next } = pageOf(
        calls.filter(({ startedMs }) => startedMs >= value),
        pagination_key,
      );
      return {
        items: items.map(({ id, startedMs }) => ({ call_id: id, start_timestamp: startedMs })),
        has_more: next !== undefined,
        pagination_key: next,
      };
    },
    'GET /v2/get-call/:id': (account, { call }) => {
      const scrubbed = call.isScrubbed ? 'scrubbed_' : '';
      return {
        call_id: call.id,
        call_status: call.isLive ? 'ongoing' : 'ended',
        start_timestamp: call.startedMs,
        [`${scrubbed}recording${call.isMono ? '' : '_multi_channel'}_url`]: account.urlOf(call),
        [`${scrubbed}transcript_with_tool_calls`]: call.turns && [
          ...call.turns.map(({ isAgent, text, start, end }) => ({
            role: isAgent ? 'agent' : 'user',
            content: text,
            words: [{ word: text, start, end }],
          })),
          { role: 'tool_call_invocation', tool_call_id: 't1', name: 'refund', arguments: '{"order":7}' },
          { role: 'tool_call_result', tool_call_id: 't1', content: '{"ok":true}' },
        ],
      };
    },
    webhook: (id) => ({ event: 'call_ended', call: { call_id: id } }),
    otherEvent: { event: 'call_started', call: { call_id: 'c0' } },
  },

  twilio: {
    accepts: (headers) => headers.authorization === `Basic ${btoa(`${ACCOUNT_SID}:${KEY}`)}`,
    [`GET ${TWILIO}/Recordings.json`]: ({ calls }, { query }) => {
      const matching = calls.filter((call) =>
        query.CallSid ? `CA${call.id}` === query.CallSid : iso(call) >= query['DateCreated>'],
      );
      const { items, next } = pageOf(matching, query.PageToken);
      return {
        recordings: items.map(({ id, startedMs }) => ({ sid: id, date_created: new Date(startedMs).toUTCString() })),
        next_page_uri: next ? `${TWILIO}/Recordings.json?${new URLSearchParams({ ...query, PageToken: next })}` : null,
      };
    },
    [`GET ${TWILIO}/Recordings/:id.json`]: (_, { call }) => ({
      sid: call.id,
      call_sid: `CA${call.id}`,
      conference_sid: call.conferenceSid ?? null,
      start_time: new Date(call.startedMs).toUTCString(),
      status: call.isLive ? 'processing' : call.audio ? 'completed' : 'absent',
    }),
    [`GET ${TWILIO}/Calls/CA:id.json`]: (_, { call }) => ({
      direction: call.direction ?? 'inbound',
      from: call.from ?? '+15005550006',
    }),
    [`GET ${TWILIO}/Recordings/:id.wav`]: (account, { call, query }) =>
      (query.RequestedChannels === '2') === Boolean(call.isMono) ? 400 : account.audio(call),
    webhook: (id) => `AccountSid=${ACCOUNT_SID}&CallSid=CA${id}&RecordingSid=${id}&RecordingStatus=completed`,
    otherEvent: 'CallSid=CAc0&CallStatus=ringing',
  },

  bland: {
    accepts: bare,
    'GET /v1/calls': ({ calls }, { query }) => {
      const { items } = pageOf(calls, query.from);
      return {
        total_count: calls.length,
        count: items.length,
        calls: items.map((call) => ({ call_id: call.id, created_at: iso(call).replace('Z', '251+00:00') })),
      };
    },
    'GET /v1/calls/:id': (account, { call }) => ({
      call_id: call.id,
      created_at: iso(call),
      completed: !call.isLive,
      recording_url: account.urlOf(call) ?? null,
      transcripts: [
        ...call.turns.map(({ isAgent, text }) => ({ user: isAgent ? 'assistant' : 'user', text })),
        { user: 'agent-action', text: 'Ended call' },
      ],
    }),
    webhook: (id) => ({ call_id: id, completed: true }),
    otherEvent: { call_id: 'c0', category: 'latency' },
  },

  elevenlabs: {
    accepts: (headers) => headers['xi-api-key'] === KEY,
    'GET /v1/convai/conversations': ({ calls }, { query }) => {
      const { items, next } = pageOf(
        calls.filter(({ startedMs }) => startedMs / 1000 > query.call_start_after_unix),
        query.cursor,
      );
      return {
        conversations: items.map(({ id, startedMs }) => ({
          conversation_id: id,
          start_time_unix_secs: startedMs / 1000,
        })),
        has_more: next !== undefined,
        next_cursor: next ?? null,
      };
    },
    'GET /v1/convai/conversations/:id': (_, { call }) => ({
      conversation_id: call.id,
      status: call.isLive ? 'processing' : 'done',
      has_audio: Boolean(call.audio),
      metadata: { start_time_unix_secs: call.startedMs / 1000 },
      transcript: call.turns.map(({ isAgent, text, start }) => ({
        role: isAgent ? 'agent' : 'user',
        message: text,
        time_in_call_secs: Math.floor(start),
        tool_calls: isAgent ? [{ request_id: 't1', tool_name: 'refund', params_as_json: '{"order":7}' }] : [],
      })),
    }),
    'GET /v1/convai/conversations/:id/audio': (account, { call }) => account.audio(call),
    webhook: (id) => ({ type: 'post_call_transcription', data: { conversation_id: id } }),
    otherEvent: { type: 'call_initiation_failure', data: { conversation_id: 'c0' } },
  },

  synthflow: {
    accepts: bearer,
    'GET /v2/calls': ({ calls }, { query }) => {
      if (!query.model_id) return 400;
      const matching = calls.filter(({ startedMs }) => startedMs >= query.from_date);
      const items = pageOf(matching, query.offset).items.map(({ id, startedMs }) => ({
        call_id: id,
        start_time: String(startedMs),
      }));
      return { status: 'ok', response: { pagination: { total_records: matching.length }, calls: items } };
    },
    'GET /v2/calls/:id': (account, { call }) => ({
      status: 'ok',
      response: {
        calls: [
          {
            call_id: call.id,
            status: call.isLive ? 'in-progress' : 'completed',
            start_time: String(call.startedMs),
            recording_url: call.audio ? `${account.storage}/void` : null,
            transcript: call.turns.map(({ isAgent, text }) => `\n${isAgent ? 'bot' : 'human'}: ${text}`).join(''),
            executed_actions: {},
          },
        ],
      },
    }),
    'GET /v2/calls/:id/recording': (account, { call }) => account.audio(call),
    webhook: (id) => ({ status: 'completed', call: { status: 'completed', call_id: id } }),
    otherEvent: { event: 'call_inbound', call_inbound: { call_id: 'c0' } },
  },

  millis: {
    accepts: bare,
    'GET /call-logs': ({ calls }, { query: { start_after_ts = Infinity } }) => ({
      histories: calls
        .map(({ id, startedMs }) => ({ session_id: id, ts: startedMs / 1000 }))
        .filter(({ ts }) => ts < start_after_ts)
        .slice(0, PAGE),
    }),
    'GET /call-logs/:id': (account, { call }) => ({
      session_id: call.id,
      ts: call.startedMs / 1000,
      call_status: call.isLive ? 'in-progress' : 'user-ended',
      recording: call.audio ? { recording_url: account.urlOf(call) } : null,
      chat: JSON.stringify(
        call.turns.map(({ isAgent, text }) => ({ role: isAgent ? 'assistant' : 'user', content: text })),
      ),
    }),
    webhook: (id) => ({ session_id: id, call_status: 'user-ended' }),
    otherEvent: { session_id: 'c0', agent_id: 'agent' },
  },

  cartesia: {
    accepts: (headers) => bearer(headers) && /^\d{4}-\d\d-\d\d$/.test(headers['cartesia-version']),
    'GET /agents/calls': ({ calls }, { query }) => {
      if (!query.agent_id) return 400;
      const { items, next } = pageOf(calls, calls.findIndex(({ id }) => id === query.starting_after) + 1);
      return { data: items.map((call) => ({ id: call.id, start_time: iso(call) })), has_more: next !== undefined };
    },
    'GET /agents/calls/:id': (_, { call }) => ({
      id: call.id,
      status: call.isLive ? 'active' : 'completed',
      start_time: iso(call),
      transcript: [
        { role: 'system', start_timestamp: 0, end_timestamp: 0, log_event: { event: 'start' } },
        ...call.turns.map(({ isAgent, text, start, end }) => ({
          role: isAgent ? 'assistant' : 'user',
          text,
          start_timestamp: start,
          end_timestamp: end,
          tool_calls: isAgent ? [{ id: 't1', name: 'refund', arguments: { order: 7 }, result: 'done' }] : null,
        })),
      ],
    }),
    'GET /agents/calls/:id/audio': (account, { call }) => account.audio(call),
    webhook: (id) => ({ type: 'call_completed', call_id: id }),
    otherEvent: { type: 'call_started', call_id: 'c0' },
  },
};
