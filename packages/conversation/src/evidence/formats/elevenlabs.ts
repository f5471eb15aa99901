import type { Role } from '@hotato/core';
import { Actions } from '../actions.js';
import type { Entry } from '../entry.js';
import { type Reader, refuseUnfinished, type Speech } from '../reading.js';

/** An ElevenLabs conversation, its post-call webhook, or its list of turns. */
export const readElevenLabs: Reader = (root) => {
  const conversation = root.unwrap('data');
  const turns = conversation.unwrap('transcript');
  if (!turns.isList) return undefined;
  const isBare = turns.items().length === 0 && conversation.has('conversation_id');
  if (!isBare && !turns.items().some((turn) => turn.has('time_in_call_secs'))) return undefined;
  refuseUnfinished(conversation.get('status'), ['initiated', 'in-progress', 'processing']);

  const actions = new Actions();
  const speech = turns.items().map((turn) => readTurn(turn, actions));
  const metadata = conversation.get('metadata');
  const reason = metadata.get('termination_reason').optionalText();
  actions.terminate(reason, endedBy(reason ?? ''), metadata.get('call_duration_secs').optionalNumber());
  return { speech, spans: actions.spans(), metadata: { call_id: conversation.get('conversation_id').value } };
};

function readTurn(turn: Entry, actions: Actions): Speech {
  const start = turn.get('time_in_call_secs').optionalNumber();
  for (const call of turn.get('tool_calls').items()) {
    actions.request({
      id: call.get('request_id').optionalText(),
      name: call.get('tool_name').text(),
      arguments: call.get('params_as_json').value,
      at: start,
    });
  }
  for (const answer of turn.get('tool_results').items()) readAnswer(answer, actions, start);
  return { speaker: turn.get('role').text(), text: turn.get('message').optionalText() ?? '', start };
}

function readAnswer(answer: Entry, actions: Actions, at: number | undefined): void {
  const failed = answer.get('is_error').value === true || answer.get('is_blocked').value === true;
  if (!failed && answer.get('tool_has_been_called').value === false) return;
  // Turns are timed to the whole second, which is too coarse to give a latency.
  actions.answer(answer, {
    id: answer.get('request_id').optionalText(),
    name: answer.get('tool_name').optionalText(),
    output: answer.get('result_value').value,
    failed,
    latencySec: answer.get('tool_latency_secs').optionalNumber(),
  });
  if (failed) return;
  const result = answer.get('result');
  const to = result.get('to_agent', 'transfer_number').optionalText();
  if (to !== undefined) actions.note('handoff', { from: result.get('from_agent').value, to }, at);
  if (result.has('dtmf_tones')) actions.note('dtmf', { digits: result.get('dtmf_tones').text() }, at);
}

function endedBy(reason: string): Role | undefined {
  if (/client disconnected|remote party/i.test(reason)) return 'caller';
  return reason.includes('end_call') ? 'agent' : undefined;
}
