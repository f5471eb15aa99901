import { isRecord } from '@hotato/base';
import type { Line, ToolOutcome } from '../transport.js';

type Message = Record<string, unknown>;

const ROLES: Readonly<Record<string, 'agent' | 'caller' | undefined>> = { assistant: 'agent', user: 'caller' };

/** Reports the words and tool calls in Vapi's client messages. An assistant chooses which it sends, so some may be missing. */
export function reportVapiMessages(line: Line): (message: Message) => boolean {
  const finishers = new Map<unknown, ((outcome: ToolOutcome) => void) | undefined>();

  function takeTranscript({ role, transcriptType, transcript }: Message): void {
    const speaker = ROLES[String(role)];
    // It comes once the words have been spoken, and does not say when they began.
    if (transcriptType === 'final' && typeof speaker === 'string' && typeof transcript === 'string')
      line.reportText?.({ role: speaker, text: transcript, end: line.now });
  }

  function takeToolCall({ id, function: called }: Message): void {
    if (typeof id !== 'string' || finishers.has(id) || !isRecord(called) || !called.name) return;
    finishers.set(id, line.reportToolCall?.({ id, name: String(called.name), args: called.arguments }));
  }

  return (message) => {
    const { type, toolCallList, toolCallResult: answer } = message;
    if (/^transcript(\[|$)/.test(String(type))) takeTranscript(message);
    else if (type === 'tool-calls' && Array.isArray(toolCallList)) toolCallList.filter(isRecord).forEach(takeToolCall);
    else if (type === 'tool-calls-result' && isRecord(answer))
      finishers.get(answer.toolCallId)?.({ result: answer.result, error: answer.error });
    else return false;
    return true;
  };
}
