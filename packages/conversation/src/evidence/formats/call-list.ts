import { counted } from '@hotato/base';
import type { Entry } from '../entry.js';

const PLATFORMS: Readonly<Record<string, (call: Entry) => boolean>> = {
  Vapi: (call) => call.has('orgId', 'endedReason', 'artifact'),
  Retell: (call) => call.has('call_status', 'transcript_object', 'transcript_with_tool_calls'),
  ElevenLabs: (call) =>
    call.has('conversation_id') && call.has('transcript', 'call_duration_secs', 'start_time_unix_secs'),
  LiveKit: (call) => call.has('chat_history'),
  Cartesia: (call) => call.has('agent_id') && call.has('transcript', 'end_reason', 'telephony_params', 'deployment_id'),
  pulled: (call) => call.get('kind').value === 'hotato.call',
};

/** A platform's list of calls would otherwise be read as the turns of one, or refused for a lesser fault. */
export function refuseCallList(root: Entry): void {
  const list = root.unwrap('results', 'items', 'calls', 'conversations', 'data');
  const [first] = list.isList ? list.items() : [];
  if (!first || first.has('role', 'speaker')) return;
  const call = first.unwrap('message', 'call', 'data');
  const platform = Object.entries(PLATFORMS).find(([, isCall]) => isCall(first) || isCall(call))?.[0];
  if (platform === undefined) return;
  throw list.fault(
    `is a list of ${counted(list.items().length, `${platform} call`)}. Give the whole record of one call, in a file of its own`,
  );
}
