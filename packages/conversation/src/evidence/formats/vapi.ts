import { rounded } from '@hotato/base';
import type { Role } from '@hotato/core';
import { Actions } from '../actions.js';
import { elapsed, stampOf } from '../clock.js';
import type { Entry } from '../entry.js';
import { type Reader, refuseUnfinished, requireList, type Speech } from '../reading.js';
import { readRequest } from './chat-tools.js';

const UNFINISHED = ['scheduled', 'queued', 'ringing', 'in-progress', 'forwarding'];
const UNANSWERED = ['no-answer', 'busy', 'voicemail', 'failed', 'cancelled'];
const KEYPAD_ENTRY = /^User's Keypad Entry: *([\d*#]+)/;

/** A Vapi call, its end-of-call report, or its list of messages. */
export const readVapi: Reader = (root) => {
  const call = root.unwrap('message');
  const artifact = call.unwrap('artifact');
  const messages = (artifact.has('messages') ? artifact : call).unwrap('messages');
  const hasMessages = messages.isList && messages.items().some((message) => message.has('secondsFromStart'));
  if (!hasMessages && !call.has('orgId', 'endedReason')) return undefined;
  const reason = call.get('endedReason').optionalText();
  if (reason === undefined) refuseUnfinished(call.get('status'), UNFINISHED);

  const actions = new Actions();
  const speech = requireList(messages.isList ? messages : artifact.get('messages')).flatMap((message) =>
    readMessage(message, actions),
  );
  const duration = elapsed(stampOf(call.get('startedAt')), stampOf(call.get('endedAt')));
  readHandoffs(call, actions, duration);
  actions.terminate(reason, endedBy(reason ?? ''), duration);
  return { speech, spans: actions.spans(), metadata: { call_id: call.unwrap('call').get('id').value } };
};

function readMessage(message: Entry, actions: Actions): Speech[] {
  const speaker = message.get('role').text();
  const start = message.get('secondsFromStart').optionalNumber();
  switch (speaker) {
    case 'system':
      return [];
    case 'tool_calls':
      for (const call of requireList(message.get('toolCalls'))) {
        const request = readRequest(call, actions, start);
        if (request.name === 'dtmf') actions.noteKeys(request, 'keys');
      }
      return [];
    case 'tool_call_result':
      actions.answer(message, {
        id: message.get('toolCallId').optionalText(),
        name: message.get('name').optionalText(),
        output: message.get(message.get('error').value ? 'error' : 'result').value,
        failed: Boolean(message.get('error').value),
        at: start,
      });
      return [];
    default: {
      const length = elapsed(stampOf(message.get('time')), stampOf(message.get('endTime')));
      const end = start === undefined || length === undefined ? undefined : rounded(start + length);
      const text = message.get('message').text();
      const digits = speaker === 'user' ? KEYPAD_ENTRY.exec(text)?.[1] : undefined;
      if (digits !== undefined) actions.note('dtmf', { digits }, start);
      return [{ speaker, text, start, end }];
    }
  }
}

function readHandoffs(call: Entry, actions: Actions, duration: number | undefined): void {
  const artifact = call.get('artifact');
  const assistants = artifact
    .get('assistantActivations')
    .items()
    .map((activation) => activation.get('assistantName', 'assistantId').optionalText());
  for (const [index, to] of assistants.slice(1).entries()) actions.note('handoff', { from: assistants[index], to });

  const transfers = artifact.get('transfers').items();
  const destinationOf = (owner: Entry): unknown => owner.get('destination').get('number', 'sipUri').value;
  for (const transfer of transfers) {
    if (!UNANSWERED.includes(transfer.get('status').value as string))
      actions.note('handoff', { to: destinationOf(transfer) });
  }
  if (transfers.length === 0 && call.get('endedReason').value === 'assistant-forwarded-call') {
    actions.conclude('handoff', { to: destinationOf(call) }, duration);
  }
}

function endedBy(reason: string): Role | undefined {
  if (reason.startsWith('customer-ended')) return 'caller';
  return /^assistant-(ended|forwarded|said)/.test(reason) ? 'agent' : undefined;
}
