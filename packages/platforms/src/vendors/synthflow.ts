import { coerceToNumber, type Entry, readStamp } from '@hotato/conversation';
import { bearer, offsetAfter, PAGE_SIZE, readCalls, readList, type Vendor } from '../vendor.js';

const UNFINISHED = ['pending', 'registered', 'ringing', 'in-progress', 'paused'];

const readTime = (time: Entry): number | undefined => coerceToNumber(time.value) / 1000 || readStamp(time);

export const synthflow: Vendor = {
  name: 'synthflow',
  title: 'Synthflow',
  baseUrl: 'https://api.synthflow.ai',
  keyVariable: 'SYNTHFLOW_API_KEY',
  isMono: true,
  agentFilter: 'required',
  headers: bearer,

  async list(client, { since, agentId, cursor }) {
    const query = { model_id: agentId, limit: PAGE_SIZE, offset: cursor ?? 0, from_date: Math.round(since * 1000) };
    const page = (await client.get('/v2/calls', query)).get('response');
    const calls = readCalls(page.get('calls'), 'call_id', 'start_time', readTime);
    return { calls, next: offsetAfter(cursor, calls.length, page.get('pagination').get('total_records')) };
  },

  async get(client, id) {
    const [call] = readList((await client.get(`/v2/calls/${id}`)).get('response').get('calls'));
    if (!call) return { isOver: true, audio: {} };
    return {
      isOver: !UNFINISHED.includes(call.get('status', 'call_status').optionalText() ?? ''),
      startedAt: readTime(call.get('start_time')),
      // The call's own recording_url cannot be downloaded. This redirects to a signed one.
      audio: { mono: `/v2/calls/${id}/recording` },
      log: readTurns(call.get('transcript').optionalText()),
      unreadActions: call.get('executed_actions').value,
    };
  },

  webhook(body) {
    const id = body.get('call').get('call_id').optionalText();
    if (id !== undefined) return { id, isEndOfCall: true };
    return body.has('call_inbound') ? { isEndOfCall: false } : undefined;
  },
};

/** The transcript is one text, in which a turn starts a line with its speaker. */
function readTurns(transcript: string | undefined): object[] | undefined {
  return transcript?.split(/\n(?= *(?:bot|human|assistant|user):)/i).map((turn) => {
    const [, role, text = turn] = /^ *(bot|human|assistant|user):(.*)$/is.exec(turn) ?? [];
    return { role, text };
  });
}
