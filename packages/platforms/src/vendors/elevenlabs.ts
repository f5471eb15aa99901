import { readStamp } from '@hotato/conversation';
import { PAGE_SIZE, readCalls, type Vendor } from '../vendor.js';

const PATH = '/v1/convai/conversations';

export const elevenlabs: Vendor = {
  name: 'elevenlabs',
  title: 'ElevenLabs',
  baseUrl: 'https://api.elevenlabs.io',
  keyVariable: 'ELEVENLABS_API_KEY',
  isMono: true,
  agentFilter: 'optional',
  headers: (key) => ({ 'xi-api-key': key }),
  agents: { noun: 'agent', read: '/v1/convai/agents', idKey: 'agent_id' },

  async list(client, { since, agentId, cursor }) {
    const query = { page_size: PAGE_SIZE, call_start_after_unix: Math.floor(since), agent_id: agentId, cursor };
    const page = await client.get(PATH, query);
    return {
      calls: readCalls(page.get('conversations'), 'conversation_id', 'start_time_unix_secs'),
      next: page.get('has_more').value ? page.get('next_cursor').text() : undefined,
    };
  },

  async get(client, id) {
    const call = await client.get(`${PATH}/${id}`);
    return {
      isOver: ['done', 'failed'].includes(call.get('status').text()),
      startedAt: readStamp(call.get('metadata').get('start_time_unix_secs')),
      audio: call.get('has_audio').value === false ? {} : { mono: `${PATH}/${id}/audio` },
      log: call.record(),
    };
  },

  webhook(body) {
    if (!body.has('type') || !body.has('data')) return undefined;
    return {
      isEndOfCall: body.get('type').text().startsWith('post_call_'),
      id: body.get('data').get('conversation_id').optionalText(),
    };
  },
};
