import { Actions } from '../actions.js';
import { coerceToText } from '../coerce.js';
import { type Reader, refuseUnconnected, refuseUnfinishedRecord, requireList } from '../reading.js';
import { readTools } from './chat-tools.js';

/** A Cartesia call, or a webhook that holds one. */
export const readCartesia: Reader = (root) => {
  const call = root.unwrap('call');
  const transcript = call.get('transcript');
  const hasTurns = transcript.isList && transcript.items().some((turn) => turn.has('start_timestamp'));
  if (!hasTurns && !(call.has('agent_id') && call.has('end_reason'))) return undefined;
  refuseUnfinishedRecord(call.get('status'), ['created', 'started', 'active']);
  if (!hasTurns && /^dial_/.test(coerceToText(call.get('end_reason').value))) refuseUnconnected(call.get('end_reason'));

  const actions = new Actions();
  const speech = requireList(transcript).flatMap((turn) => {
    const [start, end] = ['start_timestamp', 'end_timestamp'].map((key) => turn.get(key).optionalNumber());
    actions.noteSpeech();
    readTools(turn, actions, start);
    const speaker = turn.get('role').text();
    return speaker === 'system' ? [] : [{ speaker, text: turn.get('text').optionalText() ?? '', start, end }];
  });
  // The agent's own code reports its tool calls, so having none shows nothing.
  const spans = actions.spans();
  return { speech, spans: spans.length > 0 ? spans : undefined, hasOnlyTools: true };
};
