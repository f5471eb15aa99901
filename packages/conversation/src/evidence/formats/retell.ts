import type { Role } from '@hotato/core';
import { Actions } from '../actions.js';
import { coerceToText } from '../coerce.js';
import type { Entry } from '../entry.js';
import {
  coverageOfHistory,
  type Reader,
  refuseUnconnected,
  refuseUnfinishedRecord,
  requireList,
  type SegmentDraft,
} from '../reading.js';
import { readToolRequest } from './chat-tools.js';

const TRANSFERS = ['call_transfer', 'transfer_bridged'];
const UNCONNECTED =
  /^(dial_|invalid_destination|telephony_provider|sip_routing|marked_as_spam|user_declined|error_user_not_joined|registered_call_timeout|concurrency_limit|no_(concurrency|valid_payment))/;
const ENDED_BY = new Map<unknown, Role>([
  ['user_hangup', 'caller'],
  ['agent_hangup', 'agent'],
  ['call_transfer', 'agent'],
]);

const isRetellEntry = (entry: Entry): boolean =>
  entry.get('role').value === 'tool_call_invocation' || (entry.has('content') && entry.has('words'));

/** A Retell call, a webhook that holds one, or its list of utterances. */
export const readRetell: Reader = (root) => {
  const call = root.unwrap('call');
  const isRetell = call.isList
    ? call.items().some(isRetellEntry)
    : call.has('call_status', 'transcript_object', 'transcript_with_tool_calls');
  if (!isRetell) return undefined;
  refuseUnfinishedRecord(call.get('call_status'), ['registered', 'ongoing']);
  const ending = call.get('disconnection_reason');
  const isSilent = ['transcript_with_tool_calls', 'transcript_object'].every(
    (key) => call.get(key).items().length === 0,
  );
  if (isSilent && (call.get('call_status').value === 'not_connected' || UNCONNECTED.test(coerceToText(ending.value))))
    refuseUnconnected(ending.exists ? ending : call.get('call_status'));

  // The scrubbed transcript is no stand-in: it would pass any check for personal data.
  const woven = call.get('transcript_with_tool_calls');
  const actions = new Actions();
  const entries = call.isList ? call.items() : requireList(woven.exists ? woven : call.get('transcript_object'));
  const speech = entries.flatMap((entry) => readEntry(entry, actions));
  // transcript_object leaves tool calls out, so it cannot show that there were none.
  if (!woven.exists && actions.spans().length === 0) return { speech };

  const reason = ending.optionalText();
  const duration = call.get('duration_ms').optionalNumber(1000);
  if (TRANSFERS.includes(reason ?? ''))
    actions.conclude('handoff', { to: call.get('transfer_destination').value }, duration);
  actions.terminate(reason, ENDED_BY.get(reason), duration);
  return {
    speech,
    spans: actions.spans(),
    hasOnlyTools: call.isList,
    coverage: coverageOfHistory(speech),
    metadata: { call_id: call.get('call_id').value },
  };
};

function readEntry(entry: Entry, actions: Actions): SegmentDraft[] {
  const speaker = entry.get('role').text();
  const at = entry.get('time_sec').optionalNumber();
  switch (speaker) {
    case 'tool_call_invocation': {
      const request = readToolRequest(entry, actions, at);
      actions.noteKeys(request, 'digit_to_press');
      if ([entry.get('type').value, request.name].includes('agent_swap')) actions.noteEffect(request, 'handoff', {});
      return [];
    }
    case 'tool_call_result':
      actions.answer(entry, {
        id: entry.get('tool_call_id').text(),
        output: entry.get('content').value,
        failed: entry.get('successful').value === false,
        at,
      });
      return [];
    case 'dtmf':
      actions.note('dtmf', { digits: entry.get('digit').text() }, at);
      return [];
    case 'node_transition':
    case 'injected':
    case 'sms':
      return [];
    default: {
      const words = entry.get('words').items();
      const [start, end] = [words[0]?.get('start').optionalNumber(), words.at(-1)?.get('end').optionalNumber()];
      const role = speaker === 'transfer_target' ? 'other' : undefined;
      return [{ speaker, role, text: entry.get('content').text(), start, end }];
    }
  }
}
