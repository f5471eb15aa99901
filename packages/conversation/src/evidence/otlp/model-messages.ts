import { HotatoError, isRecord } from '@hotato/base';
import { readOutcome } from '../../tool-results/index.js';
import { Actions } from '../actions.js';
import { coerceToNumber } from '../coerce.js';
import { parseEmbedded } from '../embedded.js';
import { Entry } from '../entry.js';
import { readTools } from '../formats/chat-tools.js';
import { type SpanDraft, withoutUndefined } from '../reading.js';

/** Where a model's span keeps the messages that it was sent, and then those that it gave back. Pipecat uses `input`. */
const MESSAGES = [
  'input',
  'context_messages',
  'lk.chat_ctx',
  'lk.pii.chat_ctx',
  'ai.prompt.messages',
  'gen_ai.input.messages',
  'gen_ai.output.messages',
];
/** Where it lists the calls in its response. */
const CALLS = ['lk.response.function_calls', 'lk.pii.response.function_calls', 'ai.response.toolCalls'];
const OPENS_MESSAGES = /^(\[\s*\{|\{\s*"items")/;
const MENTIONS_TOOL = /["'](tool[_-]?(calls?|use)|function_?call)["']/i;

/**
 * The tool calls in the messages of a trace's model spans. Each turn repeats the messages before it, so a call is known
 * by its id, or else by its place among its kind. Where tools have spans, these only add to them, and may be unreadable.
 */
export function readModelMessages(
  spans: readonly SpanDraft[],
  root: Entry,
  isOptional: boolean,
): { calls: SpanDraft[]; isCutShort: boolean } {
  const calls = new Map<string, SpanDraft>();
  let [isCutShort, firstIndex] = [false, 0];
  for (const given of spans.flatMap(listHistories)) {
    const found = isOptional ? readIfPossible(given, root) : readHistory(given, root);
    isCutShort ||= found === undefined;
    const seen = new Map<string, number>();
    let nextIndex = firstIndex;
    for (const call of found ?? []) {
      const { call_id, request_index, answer_index = request_index } = call.payload;
      const kind = JSON.stringify([call.name, call_id ?? call.payload.arguments]);
      seen.set(kind, (seen.get(kind) ?? 0) + 1);
      const key = `${seen.get(kind)}${kind}`;
      calls.set(key, updateCall(calls.get(key), call, firstIndex));
      nextIndex = Math.max(nextIndex, firstIndex + coerceToNumber(answer_index) + 1);
    }
    firstIndex = nextIndex;
  }
  return { calls: [...calls.values()], isCutShort };
}

function listHistories({ payload }: SpanDraft): unknown[] {
  const responses = CALLS.map((key) => parseEmbedded(payload[key])).filter(Array.isArray);
  return [
    ...MESSAGES.flatMap((key) => (key in payload ? [payload[key]] : [])),
    ...responses.map((tool_calls) => [{ tool_calls }]),
  ];
}

/** A request and its answer each keep the place at which they were first seen, as a later history may be trimmed. */
function updateCall(known: SpanDraft | undefined, call: SpanDraft, firstIndex: number): SpanDraft {
  const place = (key: string): unknown =>
    known?.payload[key] ?? (key in call.payload ? firstIndex + coerceToNumber(call.payload[key]) : undefined);
  const answer_index = readOutcome(call).kind === 'unanswered' ? known?.payload.answer_index : place('answer_index');
  const payload = { ...known?.payload, ...call.payload, request_index: place('request_index'), answer_index };
  return { ...call, payload: withoutUndefined(payload) };
}

/** Undefined if the messages are cut short. */
function readHistory(given: unknown, root: Entry): SpanDraft[] | undefined {
  if (typeof given === 'string' && !OPENS_MESSAGES.test(given)) return [];
  const value = parseEmbedded(given);
  if (typeof value === 'string') {
    if (!MENTIONS_TOOL.test(value)) return undefined;
    throw root.fault(
      "has tool calls only in a model's messages, which are cut short. Raise the limit on attribute length",
    );
  }
  const actions = new Actions();
  const list = isRecord(value) ? value.items : value;
  const messages = Entry.of({ value: list, placeOf: () => `${root.place()}, in a model's messages` });
  for (const message of messages.isList ? messages.items() : []) readTools(message, actions);
  return actions.spans();
}

function readIfPossible(given: unknown, root: Entry): SpanDraft[] | undefined {
  try {
    return readHistory(given, root);
  } catch (error) {
    if (error instanceof HotatoError && error.code === 'invalid_file') return undefined;
    throw error;
  }
}
