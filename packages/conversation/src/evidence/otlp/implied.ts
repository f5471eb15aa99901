import { coerceToNumber, coerceToText } from '../coerce.js';
import type { Entry } from '../entry.js';
import { isToolCall, mergeToolCalls } from '../merge-calls.js';
import type { Reading, SpanDraft } from '../reading.js';
import { normalise } from '../spans.js';
import { readModelMessages } from './model-messages.js';

/** Where a model's span names the tools that it called, one attribute each: OpenLLMetry's and OpenInference's. */
const NUMBERED_CALL =
  /^(?:(?:gen_ai|llm)\.completions?\.\d+\.(?:tool_calls\.\d+|function_call)|llm\.output_messages\.\d+\.message\.tool_calls\.\d+\.tool_call\.function)\.name$/;

/** Adds what a trace shows to have happened, without a span for it. */
export function addImpliedSpans(own: readonly SpanDraft[], root: Entry): Pick<Reading, 'spans' | 'coverage'> {
  const inOrder = own.toSorted((a, b) => (a.start ?? 0) - (b.start ?? 0));
  const hasToolSpans = own.some(isToolCall);
  const messages = readModelMessages(inOrder, root, hasToolSpans);
  const named = mergeToolCalls(inOrder.flatMap(listNamedCalls), messages.calls);
  // LiveKit makes no span for an unknown tool, or for arguments that it refuses.
  const { spans, unmatched } = mergeToolCalls(own, [...named.spans, ...named.unmatched]);
  // It also drafts replies ahead of the caller, and never runs the calls in one that it throws away.
  const spansEachRun = hasToolSpans && own.some(({ type }) => type === 'llm_node');
  const made = spansEachRun ? unmatched.filter(({ payload }) => 'result' in payload || 'error' in payload) : unmatched;
  const handoffs = own.some(({ type }) => type === 'handoff') ? [] : agentChanges(inOrder);
  const mayLackCalls = !hasToolSpans && (messages.isCutShort || endsInUnseenCall(inOrder) || own.some(hasUnnamedCalls));
  return { spans: [...spans, ...made, ...handoffs], coverage: mayLackCalls ? 'partial' : undefined };
}

const splitNames = (names: unknown): string[] => coerceToText(names ?? '').match(/[^,\s]+/g) ?? [];

const listRealtimeNames = (payload: SpanDraft['payload']): string[] =>
  splitNames(payload['function_calls.all_names'] ?? payload['function_calls.first_name']);

const hasUnnamedCalls = ({ payload }: SpanDraft): boolean =>
  coerceToNumber(payload['function_calls.count']) > listRealtimeNames(payload).length;

function listNamedCalls({ start, end, payload }: SpanDraft): SpanDraft[] {
  // Pipecat gives only the names of the calls in a Realtime response.
  // Its span for Gemini Live is that of the first call, and names the others.
  const names = [...listRealtimeNames(payload), ...splitNames(payload['tool.all_function_names'])];
  const numbered = Object.keys(payload).filter((key) => NUMBERED_CALL.test(key));
  return [
    ...names.map((name) => ({ name, given: undefined })),
    ...numbered.map((key) => ({ name: coerceToText(payload[key]), given: payload[key.replace(/name$/, 'arguments')] })),
  ]
    .filter(({ name }) => name !== '')
    .map(({ name, given }) =>
      normalise({ type: 'tool_call', name, start: end ?? start, payload: { arguments: given } }),
    );
}

/** Pipecat shows a text model's call only in the next turn's messages. A last turn with no words may have been one. */
function endsInUnseenCall(spans: readonly SpanDraft[]): boolean {
  const last = spans.findLast(({ type }) => type === 'llm')?.payload;
  return last !== undefined && coerceToNumber(last.tool_count ?? last['tools.count']) > 0 && !last.output;
}

/** LiveKit starts an activity for each agent that takes the call. */
function agentChanges(spans: readonly SpanDraft[]): SpanDraft[] {
  const starts = spans.filter(({ type }) => /^(start|resume)_agent_activity$/.test(type));
  return starts.slice(1).flatMap(({ start, payload }, index) => {
    const [from, to] = [starts[index]?.payload['lk.agent_label'], payload['lk.agent_label']];
    return from === to ? [] : [{ type: 'handoff', start, payload: { from, to } }];
  });
}
