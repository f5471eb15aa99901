import { readStamp } from '@hotato/conversation';
import { bearer, PAGE_SIZE, readCalls, type Vendor } from '../vendor.js';

export const retell: Vendor = {
  name: 'retell',
  title: 'Retell',
  baseUrl: 'https://api.retellai.com',
  keyVariable: 'RETELL_API_KEY',
  agentFilter: 'optional',
  headers: bearer,
  agents: {
    noun: 'agent',
    read: '/get-agent',
    idKey: 'agent_id',
    update: '/update-agent',
    copy: {
      create: '/create-agent',
      nameKey: 'agent_name',
      serverOwned: [
        'agent_id',
        'last_modification_timestamp',
        'version',
        'base_version',
        'is_published',
        'assigned_tags',
        // Retell refuses a new agent whose engine has a version above 0.
        'response_engine.version',
      ],
      shared: [
        "The copy shares the original's response engine. Do not edit its prompt or flow, and do not publish it.",
        "A new agent cannot name the engine's version, so the copy may speak with an earlier prompt or flow.",
        "It has the original's tools and webhook, so a call to it can act on real systems. It has no phone number.",
      ],
    },
  },

  async list(client, { since, agentId, cursor }) {
    const page = await client.post('/v3/list-calls', {
      filter_criteria: {
        start_timestamp: { type: 'number', op: 'ge', value: Math.round(since * 1000) },
        agent: agentId === undefined ? undefined : [{ agent_id: agentId }],
      },
      sort_order: 'descending',
      limit: PAGE_SIZE,
      pagination_key: cursor,
    });
    return {
      calls: readCalls(page.get('items'), 'call_id', 'start_timestamp'),
      next: page.get('has_more').value ? page.get('pagination_key').text() : undefined,
    };
  },

  async get(client, id) {
    const call = await client.get(`/v2/get-call/${id}`);
    const readUrl = (key: string): string | undefined =>
      call.get(`scrubbed_${key}`).optionalText() ?? call.get(key).optionalText();
    const scrubbed = call.get('scrubbed_transcript_with_tool_calls');
    return {
      isOver: !['registered', 'ongoing'].includes(call.get('call_status').text()),
      startedAt: readStamp(call.get('start_timestamp')),
      audio: { stereo: readUrl('recording_multi_channel_url'), mono: readUrl('recording_url') },
      log: call.record(),
      timingLog: scrubbed.isList ? (scrubbed.value as object) : undefined,
    };
  },

  webhook(body) {
    if (!body.has('event')) return undefined;
    return {
      isEndOfCall: ['call_ended', 'call_analyzed'].includes(body.get('event').text()),
      id: body.get('call').get('call_id').optionalText(),
    };
  },
};
