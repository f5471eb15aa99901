import { readStamp } from '@hotato/conversation';
import { bearer, PAGE_SIZE, readCalls, type Vendor } from '../vendor.js';

export const cartesia: Vendor = {
  name: 'cartesia',
  title: 'Cartesia',
  baseUrl: 'https://api.cartesia.ai',
  keyVariable: 'CARTESIA_API_KEY',
  isMono: true,
  agentFilter: 'required',
  headers: (key) => ({ ...bearer(key), 'cartesia-version': '2026-08-14' }),

  async list(client, { agentId, cursor }) {
    const page = await client.get('/agents/calls', { agent_id: agentId, limit: PAGE_SIZE, starting_after: cursor });
    const calls = readCalls(page.get('data'), 'id', 'start_time');
    return { calls, next: page.get('has_more').value === false ? undefined : calls.at(-1)?.id };
  },

  async get(client, id) {
    const call = await client.get(`/agents/calls/${id}`);
    return {
      isOver: ['completed', 'failed', 'cancelled'].includes(call.get('status').text()),
      startedAt: readStamp(call.get('start_time')),
      audio: { mono: `/agents/calls/${id}/audio` },
      log: call.has('transcript') ? call.record() : undefined,
    };
  },

  webhook(body) {
    if (!body.has('call_id') || !body.has('type')) return undefined;
    return { id: body.get('call_id').text(), isEndOfCall: !/started|turn/.test(body.get('type').text()) };
  },
};
