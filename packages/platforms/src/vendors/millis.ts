import { readStamp } from '@hotato/conversation';
import { PAGE_SIZE, readCalls, type Vendor } from '../vendor.js';

const UNFINISHED = ['queued', 'ringing', 'in-progress'];

export const millis: Vendor = {
  name: 'millis',
  title: 'Millis',
  baseUrl: 'https://api-west.millis.ai',
  keyVariable: 'MILLIS_API_KEY',
  isMono: true,
  agentFilter: 'optional',
  headers: (key) => ({ authorization: key }),

  async list(client, { agentId, cursor }) {
    const page = await client.get('/call-logs', { limit: PAGE_SIZE, start_after_ts: cursor, agent_id: agentId });
    const logs = page.get('histories');
    return { calls: readCalls(logs, 'session_id', 'ts'), next: logs.items().at(-1)?.get('ts').text() };
  },

  async get(client, id) {
    const call = await client.get(`/call-logs/${id}`);
    return {
      isOver: !UNFINISHED.includes(call.get('call_status').optionalText() ?? ''),
      startedAt: readStamp(call.get('ts')),
      audio: { mono: call.get('recording').get('recording_url').optionalText() },
      log: readMessages(call.get('chat').value),
      unreadActions: call.get('function_calls').value,
    };
  },

  webhook(body) {
    if (!body.has('session_id')) return undefined;
    const status = body.get('call_status').optionalText();
    return { id: body.get('session_id').text(), isEndOfCall: status !== undefined && !UNFINISHED.includes(status) };
  },
};

/** The chat is a list of messages, which comes as a JSON string. */
function readMessages(chat: unknown): object | undefined {
  try {
    const messages: unknown = typeof chat === 'string' ? JSON.parse(chat) : chat;
    return Array.isArray(messages) ? messages : undefined;
  } catch {
    return undefined;
  }
}
