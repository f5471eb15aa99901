import { type Entry, readStamp } from '@hotato/conversation';
import { offsetAfter, PAGE_SIZE, readCalls, toIsoTime, type Vendor } from '../vendor.js';

const isAction = (line: Entry): boolean => line.get('user').value === 'agent-action';

export const bland: Vendor = {
  name: 'bland',
  title: 'Bland',
  baseUrl: 'https://api.bland.ai',
  keyVariable: 'BLAND_API_KEY',
  isMono: true,
  headers: (key) => ({ authorization: key }),

  async list(client, { since, cursor }) {
    const from = Number(cursor ?? 0);
    const query = { from, to: from + PAGE_SIZE, ascending: false, start_date: toIsoTime(since).slice(0, 10) };
    const page = await client.get('/v1/calls', query);
    const calls = readCalls(page.get('calls'), 'call_id', 'created_at');
    return { calls, next: offsetAfter(cursor, calls.length, page.get('total_count')) };
  },

  async get(client, id) {
    const call = await client.get(`/v1/calls/${id}`);
    const lines = call.get('transcripts').items();
    const speech = lines
      .filter((line) => !isAction(line))
      .map((line) => ({
        role: line.get('user').value === 'robot' ? 'agent' : line.get('user').value,
        text: line.get('text').value ?? '',
      }));
    return {
      isOver: call.get('completed').value !== false,
      startedAt: readStamp(call.get('started_at', 'created_at')),
      audio: { mono: call.get('recording_url').optionalText() },
      log: speech.length > 0 ? speech : undefined,
      unreadActions: lines.filter(isAction).map(({ value }) => value),
    };
  },

  webhook(body) {
    if (!body.has('call_id')) return undefined;
    return { id: body.get('call_id').text(), isEndOfCall: body.get('completed').value === true };
  },
};
