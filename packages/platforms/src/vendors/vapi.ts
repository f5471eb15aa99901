import { counted, HotatoError } from '@hotato/base';
import { readStamp } from '@hotato/conversation';
import { bearer, PAGE_SIZE, readCalls, toIsoTime, type Vendor } from '../vendor.js';

export const vapi: Vendor = {
  name: 'vapi',
  title: 'Vapi',
  baseUrl: 'https://api.vapi.ai',
  keyVariable: 'VAPI_API_KEY',
  agentFilter: 'optional',
  headers: bearer,
  agents: {
    noun: 'assistant',
    read: '/assistant',
    idKey: 'id',
    update: '/assistant',
    copy: {
      create: '/assistant',
      nameKey: 'name',
      serverOwned: ['id', 'orgId', 'createdAt', 'updatedAt', 'isServerUrlSecretSet', 'latestVersion'],
      shared: [
        "The copy has the original's tools, transfers and server URL, so a call to it can act on real systems.",
        'It has no phone number, and lacks any secret that Vapi does not give back.',
      ],
    },
  },

  async list(client, { since, agentId, cursor }) {
    const query = { limit: PAGE_SIZE, createdAtGt: toIsoTime(since), createdAtLt: cursor, assistantId: agentId };
    const calls = readCalls(await client.get('/call', query), 'id', 'createdAt');
    const oldest = calls.at(-1)?.startedAt;
    // The next page starts with the oldest millisecond again, since a batch of calls can share one.
    const next = oldest === undefined ? undefined : toIsoTime(oldest + 0.001);
    if (next !== cursor) return { calls, next };
    if (calls.length < PAGE_SIZE) return { calls };
    throw new HotatoError(
      'backend_unavailable',
      `Vapi cannot list past ${PAGE_SIZE} calls that were created in one millisecond. Pull the rest with --call-id.`,
    );
  },

  async get(client, id) {
    const call = await client.get(`/call/${id}`);
    return {
      isOver: call.has('endedReason') || call.get('status').value === 'ended',
      startedAt: readStamp(call.get('startedAt', 'createdAt')),
      // The URLs in the call itself cannot be downloaded. These redirect to signed ones.
      audio: { stereo: `/call/${id}/stereo-recording`, mono: `/call/${id}/mono-recording` },
      callerChannel: 0,
      log: call.record(),
    };
  },

  explainBadRequest(reply, url) {
    const days = Number(/covers the last (\d{1,4}) days?/i.exec(reply)?.[1]);
    if (!days) return undefined;
    const limit = `Your Vapi plan covers only the last ${counted(days, 'day')} of calls (400)`;
    if (!url.searchParams.has('createdAtGt')) return `${limit}, and this call is older. Pull calls before they expire.`;
    // The whole period would start a moment too early by the time that it is asked for.
    return `${limit}, and --since goes back further. Use --since ${days > 1 ? `${days - 1}d` : '12h'} or less.`;
  },

  webhook(body) {
    const message = body.get('message');
    if (!message.has('type')) return undefined;
    return {
      isEndOfCall: message.get('type').value === 'end-of-call-report',
      id: message.get('call').get('id').optionalText(),
    };
  },
};
