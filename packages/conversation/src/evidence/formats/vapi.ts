import { rounded } from '@hotato/base';
import type { Role } from '@hotato/core';
import { Actions } from '../actions.js';
import { elapsed, readStamp } from '../clock.js';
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
import { isTrimmed, readHandoffs } from './vapi-handoffs.js';

const UNFINISHED = ['scheduled', 'queued', 'ringing', 'in-progress', 'forwarding'];
const UNCONNECTED =
  /^(call[.-]start|customer-(busy|did-not)|assistant-(not-|request-(?!returned-forwarding)|join-timed-out))|failed-to-connect|never-connected|before-call-connect|outbound-sip|misdialed|-rejected$|no-call-received|scheduled-call-deleted/;
const KEYPAD_ENTRY = /^User's Keypad Entry: *([\d*#]+)/;

/** A Vapi call, its end-of-call report, or its list of messages. */
export const readVapi: Reader = (root) => {
  const call = root.unwrap('message');
  const artifact = call.unwrap('artifact');
  const messages = (artifact.has('messages') ? artifact : call).unwrap('messages');
  const hasMessages = messages.isList && messages.items().some((message) => message.has('secondsFromStart'));
  if (!hasMessages && !call.has('orgId', 'endedReason')) return undefined;
  const reason = call.get('endedReason').optionalText();
  if (reason === undefined) refuseUnfinishedRecord(call.get('status'), UNFINISHED);
  const list = messages.isList ? messages : artifact.get('messages');
  const isSilent = list.items().every((message) => message.get('role').value === 'system');
  if (isSilent && UNCONNECTED.test(reason ?? '')) refuseUnconnected(call.get('endedReason'));

  const actions = new Actions();
  const speech = withWorkflowTools(requireList(list), artifact).flatMap((message) => readMessage(message, actions));
  const duration = elapsed(readStamp(call.get('startedAt')), readStamp(call.get('endedAt')));
  const hasGap = isTrimmed(call, speech, actions.spans());
  readHandoffs(call, actions, duration);
  actions.terminate(reason, endedBy(reason ?? ''), duration);
  return {
    speech: hasGap ? speech.map((each) => ({ ...each, followsGap: true })) : speech,
    spans: actions.spans(),
    hasOnlyTools: !call.has('endedReason', 'artifact'),
    coverage: hasGap ? 'partial' : coverageOfHistory(speech),
    metadata: { call_id: call.unwrap('call').get('id').value },
  };
};

/** Each node of a workflow keeps its own messages, with tool calls that the main list may lack. */
function withWorkflowTools(messages: readonly Entry[], artifact: Entry): Entry[] {
  const listToolKeys = (message: Entry): string[] =>
    message.has('toolCallId')
      ? [`answer ${message.get('toolCallId').text()}`]
      : message
          .get('toolCalls')
          .items()
          .map((call) => `request ${call.get('id').optionalText()}`);
  const known = new Set(messages.flatMap(listToolKeys));
  const nested = artifact
    .get('nodes')
    .items()
    .flatMap((node) => node.get('messages').items());
  const added = nested.filter((message) => listToolKeys(message).some((key) => !known.has(key) && known.add(key)));
  const readTime = (message: Entry): number => message.get('secondsFromStart').optionalNumber() ?? Number.MAX_VALUE;
  return added.length > 0 ? [...messages, ...added].sort((a, b) => readTime(a) - readTime(b)) : [...messages];
}

function readMessage(message: Entry, actions: Actions): SegmentDraft[] {
  const speaker = message.get('role').text();
  const start = message.get('secondsFromStart').optionalNumber();
  switch (speaker) {
    case 'system':
      return [];
    case 'tool_calls':
      for (const call of requireList(message.get('toolCalls')))
        actions.noteKeys(readToolRequest(call, actions, start), 'keys');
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
      const length = elapsed(readStamp(message.get('time')), readStamp(message.get('endTime')));
      const end = start === undefined || length === undefined ? undefined : rounded(start + length);
      const text = message.get('message').text();
      const digits = speaker === 'user' ? KEYPAD_ENTRY.exec(text)?.[1] : undefined;
      if (digits !== undefined) actions.note('dtmf', { digits }, start);
      return [{ speaker, text, start, end }];
    }
  }
}

function endedBy(reason: string): Role | undefined {
  if (reason.startsWith('customer-ended')) return 'caller';
  return /^assistant-(ended|forwarded|said)/.test(reason) ? 'agent' : undefined;
}
