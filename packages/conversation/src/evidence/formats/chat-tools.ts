import type { Actions } from '../actions.js';
import type { Entry } from '../entry.js';
import type { SpanDraft } from '../reading.js';

const REQUEST = /^(function_call|custom_tool_call|tool[_-]call|(server_|mcp_)?tool_use)$/;
const ANSWER = /^(function_call_output|custom_tool_call_output|tool_call_response|(\w+_)?tool[_-]result)$/;
const ANSWERING_ROLE = /^(tool|function)$/i;

const typeOf = (entry: Entry): string => String(entry.get('type').value);

/** The parts of a message's content. */
export function partsOf(message: Entry): Entry[] {
  const content = message.get('content', 'parts');
  return content.isList ? content.items() : [];
}

export function isToolPart(part: Entry): boolean {
  return REQUEST.test(typeOf(part)) || ANSWER.test(typeOf(part)) || part.has('function_call', 'function_response');
}

export function isToolMessage(message: Entry): boolean {
  return ANSWERING_ROLE.test(String(message.get('role').value));
}

export function readRequest(call: Entry, actions: Actions, at?: number): SpanDraft {
  const inner = call.unwrap('function', 'function_call', 'custom');
  const owner = call.has('function_call') ? inner : call;
  return actions.request({
    id: owner.get('call_id', 'tool_call_id', 'id').optionalText(),
    name: inner.get('name', 'tool_name').text(),
    arguments: inner.get('arguments', 'args', 'input').value,
    at,
  });
}

function readAnswer(entry: Entry, actions: Actions, at?: number): void {
  const output = entry.get('output', 'result', 'response', 'content');
  // The AI SDK wraps an output as { type, value }.
  const isWrapped = /^(error-)?(json|text)$/.test(typeOf(output)) && output.has('value');
  const blocks = output.isList ? output.items() : [];
  const isTextBlocks = blocks.length > 0 && blocks.every((block) => /^(input_)?text$/.test(typeOf(block)));
  actions.answer(entry, {
    id: entry.get('call_id', 'tool_call_id', 'tool_use_id', 'id').optionalText(),
    name: entry.get('name', 'tool_name').optionalText(),
    output: isTextBlocks
      ? blocks.map((block) => block.get('text').text()).join('')
      : (isWrapped ? output.get('value') : output).value,
    failed:
      entry.get('is_error').value === true ||
      entry.get('status').value === 'error' ||
      (isWrapped && typeOf(output).startsWith('error')),
    at,
  });
}

/** Reads the tool calls and answers in one message, in any model vendor's spelling. */
export function readTools(message: Entry, actions: Actions, at?: number): void {
  for (const call of message.get('tool_calls').items()) readRequest(call, actions, at);
  const parts = ANSWER.test(typeOf(message)) ? [message] : [message, ...partsOf(message)].filter(isToolPart);
  for (const part of parts) {
    if (ANSWER.test(typeOf(part)) || part.has('function_response')) {
      readAnswer(part.unwrap('function_response'), actions, at);
    } else {
      readRequest(part, actions, at);
    }
  }
  if (isToolMessage(message) && parts.length === 0) readAnswer(message, actions, at);
}
