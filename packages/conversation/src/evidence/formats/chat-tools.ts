import { isRecord } from '@hotato/base';
import type { Actions } from '../actions.js';
import { coerceToText } from '../coerce.js';
import { parseEmbedded } from '../embedded.js';
import type { Entry } from '../entry.js';
import type { SpanDraft } from '../reading.js';

/** A model vendor's own tools have no name but their type. */
const BUILT_IN = /^(web_search|file_search|code_interpreter|computer|image_generation|shell)_call$/;
const REQUEST = /^((function|tool|custom_tool|hosted_tool|mcp|mcp_tool)_call|tool-call|(server_|mcp_)?tool_use)$/;
const ANSWER = /^(\w+_call_(output|result|response)|(\w+_)?tool[_-](result|error))$/;
/** A part of the AI SDK's UI messages, which holds both. Most have the tool's name in their type. */
const UI_PART = /^(dynamic-tool$|tool-(?!(call|result|error|approval-\w+)$))/;
const ANSWERING_ROLE = /^(tool|function)$/i;
/** LiveKit logs a slow tool's progress and its result as further calls, with these ends to the id. */
const FOLLOW_UP = /_(update_\d+|final)$/;

const readType = (entry: Entry): string => coerceToText(entry.get('type').value);

/** The parts of a message's content. */
export function listParts(message: Entry): Entry[] {
  const content = message.get('content', 'parts');
  return content.isList ? content.items() : [];
}

const isAnswer = (part: Entry): boolean => ANSWER.test(readType(part)) || part.has('function_response', 'tool_result');

export function isToolPart(part: Entry): boolean {
  const type = readType(part);
  return (
    isAnswer(part) ||
    [REQUEST, BUILT_IN, UI_PART].some((pattern) => pattern.test(type)) ||
    part.has('function_call', 'tool_use')
  );
}

export function isToolMessage(message: Entry): boolean {
  return ANSWERING_ROLE.test(coerceToText(message.get('role').value)) || findLateAnswer(message) !== undefined;
}

/** The lists in which a message has its calls: OpenAI's, Deepgram's and the AI SDK's. */
export const listToolCalls = (message: Entry): Entry[] =>
  message.get('tool_calls', 'function_calls', ...(message.has('parts') ? [] : ['tool_invocations'])).items();

const findId = (entry: Entry): string | undefined =>
  entry.get('call_id', 'tool_call_id', 'tool_use_id', 'id', 'item_id').optionalText();

function findFirstId(id: string | undefined, actions: Actions): string | undefined {
  const first = id?.replace(FOLLOW_UP, '');
  return first !== undefined && actions.hasRequest(first) ? first : id;
}

function findName(call: Entry): string {
  const [name, type] = [call.get('name', 'tool_name'), readType(call)];
  if (name.exists) return name.text();
  if (UI_PART.test(type)) return type.replace('tool-', '');
  return BUILT_IN.test(type) ? type.replace(/_call$/, '') : name.text();
}

export function readToolRequest(call: Entry, actions: Actions, at?: number): SpanDraft {
  const inner = call.unwrap('function', 'custom');
  return actions.request({
    id: findId(call),
    name: findName(inner),
    arguments: inner.get('arguments', 'args', 'input').value,
    at,
  });
}

/** Content blocks become the value that they spell. */
function readOutput(output: Entry): unknown {
  // The AI SDK wraps an output as { type, value }.
  if (/^((error-)?(json|text)|content)$/.test(readType(output)) && output.has('value'))
    return readOutput(output.get('value'));
  if (readType(output) === 'text' && output.has('text')) return output.get('text').value;
  const blocks = output.isList ? output.items() : [];
  const holdsOnly = (key: string) => (block: Entry) =>
    block.has(key) && (/^(input_)?text$/.test(readType(block)) || Object.keys(block.record()).length === 1);
  if (blocks.length === 1 && blocks.every(holdsOnly('json'))) return blocks[0]?.get('json').value;
  if (blocks.length === 0 || !blocks.every(holdsOnly('text'))) return output.value;
  return blocks.map((block) => block.get('text').text()).join('');
}

function readAnswer(entry: Entry, actions: Actions, at: number | undefined, request?: SpanDraft): void {
  const error = entry.get('error', 'error_text');
  const output = error.value ? error : entry.get('output', 'result', 'response', ...(request ? [] : ['content']));
  const failed =
    output === error ||
    entry.get('is_error').value === true ||
    /^(error|failed|output-(error|denied))$/.test(coerceToText(entry.get('status', 'state').value)) ||
    /^(error-(json|text)|execution-denied)$/.test(readType(output)) ||
    (output.exists && entry.get('status').value === 'incomplete');
  if (request && !failed && !output.exists) return;
  actions.answer(entry, {
    id: findFirstId(findId(entry), actions),
    name: request?.name ?? entry.get('name', 'tool_name').optionalText(),
    output: readOutput(output),
    failed,
    at: request ? undefined : at,
    isInline: request !== undefined,
  });
}

/** A Realtime history, Cartesia and others keep the answer in the call. */
function readCall(call: Entry, actions: Actions, at?: number): void {
  const id = findId(call);
  if (findFirstId(id, actions) === id) readAnswer(call, actions, at, readToolRequest(call, actions, at));
}

/** Pipecat gives the model a slow tool's result in a later message, of another role. */
function findLateAnswer(message: Entry): Record<string, unknown> | undefined {
  const text = (listParts(message)[0]?.get('text') ?? message.get('content')).value;
  const note = typeof text === 'string' && text.includes('"async_tool"') ? parseEmbedded(text) : undefined;
  return isRecord(note) && note.type === 'async_tool' ? note : undefined;
}

/** Reads the tool calls and answers in one message, in any model vendor's spelling. */
export function readTools(message: Entry, actions: Actions, at?: number): void {
  const late = findLateAnswer(message);
  if (late?.status === 'finished') {
    actions.answer(message, { id: coerceToText(late.tool_call_id), output: late.result, at });
    return;
  }
  for (const call of listToolCalls(message)) readCall(call, actions, at);
  const parts = isAnswer(message) ? [message] : [message, ...listParts(message)].filter(isToolPart);
  for (const part of parts) {
    if (isAnswer(part)) readAnswer(part.unwrap('function_response', 'tool_result'), actions, at);
    else readCall(part.unwrap('function_call', 'tool_use', 'tool_invocation'), actions, at);
  }
  if (ANSWERING_ROLE.test(coerceToText(message.get('role').value)) && parts.length === 0)
    readAnswer(message, actions, at);
}
