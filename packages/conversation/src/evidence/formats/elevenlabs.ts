import type { Role } from '@hotato/core';
import { Actions } from '../actions.js';
import { coerceToText } from '../coerce.js';
import type { Entry } from '../entry.js';
import {
  coverageOfHistory,
  type Reader,
  refuseUnconnected,
  refuseUnfinishedRecord,
  type SegmentDraft,
} from '../reading.js';

/** An ElevenLabs conversation, its post-call webhook, or its list of turns. */
export const readElevenLabs: Reader = (root) => {
  const conversation = root.unwrap('data');
  const turns = conversation.unwrap('transcript');
  if (conversation.has('failure_reason') && conversation.has('conversation_id'))
    refuseUnconnected(conversation.get('failure_reason'));
  if (!turns.isList) return undefined;
  const isBare = turns.items().length === 0 && conversation.has('conversation_id');
  if (!isBare && !turns.items().some((turn) => turn.has('time_in_call_secs'))) return undefined;
  refuseUnfinishedRecord(conversation.get('status'), ['initiated', 'in-progress', 'processing']);
  if (isBare && conversation.get('status').value === 'failed') refuseUnconnected(conversation.get('status'));

  const actions = new Actions();
  const speech = turns.items().map((turn) => readTurn(turn, actions));
  const metadata = conversation.get('metadata');
  const reason = metadata.get('termination_reason').optionalText();
  actions.terminate(reason, endedBy(reason ?? ''), metadata.get('call_duration_secs').optionalNumber());
  return {
    speech,
    spans: actions.spans(),
    coverage: coverageOfHistory(speech),
    metadata: { call_id: conversation.get('conversation_id').value },
  };
};

function readTurn(turn: Entry, actions: Actions): SegmentDraft {
  const start = turn.get('time_in_call_secs').optionalNumber();
  const text = turn.get('message').optionalText() ?? '';
  if (turn.get('source_medium').value === 'dtmf') actions.note('dtmf', { digits: text.replace(/\s/g, '') }, start);
  readTools(turn.get('tool_calls'), turn.get('tool_results'), actions, start);
  return { speaker: turn.get('role').text(), text, start };
}

function readTools(requests: Entry, answers: Entry, actions: Actions, at: number | undefined): void {
  for (const call of requests.items()) {
    actions.request({
      id: call.get('request_id').optionalText(),
      name: call.get('tool_name').text(),
      arguments: call.get('params_as_json').value,
      at,
    });
  }
  for (const answer of answers.items()) readAnswer(answer, actions, at);
}

function readAnswer(answer: Entry, actions: Actions, at: number | undefined): void {
  const isOwnTool = /^(system|workflow)$/.test(coerceToText(answer.get('type').value));
  const result = answer.has('result') || !isOwnTool ? answer.get('result') : answer.get('result_value').parsed();
  // A workflow runs tools of its own, which are listed nowhere else.
  const steps = result.get('steps').items();
  for (const step of steps) readTools(step.get('requests'), step.get('results'), actions, at);

  const resultType = coerceToText(result.get('result_type').value);
  const failed =
    answer.get('is_error').value === true ||
    answer.get('is_blocked').value === true ||
    result.get('status').value === 'error' ||
    resultType.endsWith('_error') ||
    steps.some((step) => step.has('max_iterations'));
  if (!failed && answer.get('tool_has_been_called').value === false) return;
  // Turns are timed to the whole second, which is too coarse to give an end.
  actions.answer(answer, {
    id: answer.get('request_id').optionalText(),
    name: answer.get('tool_name').optionalText(),
    output: answer.get('result_value').value || (failed ? result.get('error').value : ''),
    failed,
    latencySec: answer.get('tool_latency_secs').optionalNumber(),
  });
  if (failed) return;
  const to = result.get('to_agent', 'transfer_number').optionalText();
  const isTransfer =
    /^transfer_to_(agent|number)/.test(isOwnTool ? answer.get('tool_name').text() : '') ||
    resultType.startsWith('transfer_to_');
  if (to !== undefined || isTransfer) actions.note('handoff', { from: result.get('from_agent').value, to }, at);
  if (result.has('dtmf_tones'))
    actions.note('dtmf', { digits: result.get('dtmf_tones').text().replace(/w/gi, '') }, at);
}

function endedBy(reason: string): Role | undefined {
  if (/client disconnected|remote party/i.test(reason)) return 'caller';
  return reason.includes('end_call') ? 'agent' : undefined;
}
