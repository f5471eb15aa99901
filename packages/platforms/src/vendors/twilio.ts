import type { Entry } from '@hotato/conversation';
import { isSafeId } from '../addresses.js';
import type { Client } from '../client.js';
import { PAGE_SIZE, readCalls, readList, toIsoTime, type Vendor } from '../vendor.js';

/** Channel 0 is the parent call. Twilio does not say who that is on a call that it placed itself. */
const CALLER_CHANNELS = new Map<unknown, 0 | 1>([
  ['inbound', 0],
  ['trunking-originating', 0],
  ['trunking-terminating', 1],
]);

export const toAccountPath = (client: Client): string => `/2010-04-01/Accounts/${client.access.accountSid}`;

const readTime = (date: Entry): number | undefined => Date.parse(date.optionalText() ?? '') / 1000 || undefined;

export const twilio: Vendor = {
  name: 'twilio',
  title: 'Twilio',
  baseUrl: 'https://api.twilio.com',
  keyVariable: 'TWILIO_AUTH_TOKEN',
  accountVariable: 'TWILIO_ACCOUNT_SID',
  headers: (key, account) => ({ authorization: `Basic ${btoa(`${account}:${key}`)}` }),

  async list(client, { since, cursor }) {
    const first = { PageSize: PAGE_SIZE, 'DateCreated>': toIsoTime(since).replace(/\.\d+/, '') };
    const query = cursor === undefined ? first : Object.fromEntries(new URLSearchParams(cursor));
    const page = await client.get(`${toAccountPath(client)}/Recordings.json`, query);
    return {
      calls: readCalls(page.get('recordings'), 'sid', 'date_created', readTime),
      next: page
        .get('next_page_uri')
        .optionalText()
        ?.replace(/^[^?]*/, ''),
    };
  },

  async findIds(client, id) {
    if (!id.startsWith('CA')) return [id];
    const page = await client.get(`${toAccountPath(client)}/Recordings.json`, { CallSid: id, PageSize: PAGE_SIZE });
    return readList(page.get('recordings')).map((recording) => recording.get('sid').text());
  },

  async get(client, id) {
    const path = `${toAccountPath(client)}/Recordings/${id}`;
    const recording = await client.get(`${path}.json`);
    const status = recording.get('status').text();
    if (status !== 'completed') return { isOver: ['absent', 'deleted'].includes(status), audio: {} };
    return {
      isOver: true,
      startedAt: readTime(recording.get('start_time', 'date_created')),
      audio: { stereo: `${path}.wav?RequestedChannels=2`, mono: `${path}.wav?RequestedChannels=1` },
      callerChannel: await findCallerChannel(client, recording),
    };
  },

  webhook(body) {
    const id = body.get('RecordingSid').optionalText();
    if (id !== undefined)
      return { id, isEndOfCall: (body.get('RecordingStatus').value ?? 'completed') === 'completed' };
    if (!body.has('CallSid')) return undefined;
    return { id: body.get('CallSid').text(), isEndOfCall: body.get('CallStatus').value === 'completed' };
  },
};

async function findCallerChannel(client: Client, recording: Entry): Promise<0 | 1 | undefined> {
  const sid = recording.get('call_sid').optionalText();
  // In a conference, channel 0 is whoever joined first.
  if (sid === undefined || !isSafeId(sid) || recording.get('conference_sid').optionalText()) return undefined;
  const call = await client.get(`${toAccountPath(client)}/Calls/${sid}.json`);
  const direction = call.get('direction').value;
  // An agent that dials out through a SIP domain is "inbound" too.
  if (direction === 'inbound' && call.get('from').optionalText()?.startsWith('sip:')) return undefined;
  return CALLER_CHANNELS.get(direction);
}
