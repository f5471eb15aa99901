import { Actions } from '../actions.js';
import { elapsed, readStamp } from '../clock.js';
import { coverageOfHistory, type Reader } from '../reading.js';
import { findFirstStamp, readChatLog } from './messages.js';

/** A LiveKit Agents session report, from Python or Node. */
export const readLiveKit: Reader = (report) => {
  if (!report.get('chat_history').has('items')) return undefined;
  const items = report.get('chat_history').get('items').items();
  const origin = readStamp(report.get('audio_recording_started_at')) ?? findFirstStamp(items);
  const actions = new Actions();
  const speech = readChatLog(items, actions, origin);
  const close = report
    .get('events')
    .items()
    .find((event) => event.get('type').value === 'close');
  if (close) {
    // No reason says who hung up: an agent that deletes the room also gets "participant_disconnected".
    actions.terminate(
      close.get('reason').optionalText(),
      undefined,
      elapsed(origin, readStamp(close.get('created_at'))),
    );
  }
  return {
    speech,
    origin,
    spans: actions.spans(),
    coverage: coverageOfHistory(speech),
    metadata: { call_id: report.get('job_id').value },
  };
};
