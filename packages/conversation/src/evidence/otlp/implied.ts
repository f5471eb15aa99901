import { Actions } from '../actions.js';
import { parseEmbedded } from '../embedded.js';
import { Entry } from '../entry.js';
import { readTools } from '../formats/chat-tools.js';
import type { SpanDraft } from '../reading.js';

/** Where a model's span keeps the messages that it was sent and gave back. Pipecat uses `input`. */
const MESSAGES = ['input', 'gen_ai.input.messages', 'gen_ai.output.messages'];
const MENTIONS_TOOL = /"(tool_calls?|tool_use|function_call|functionCall)"/;

/** What a trace shows to have happened, without a span for it. */
export function impliedSpans(spans: readonly SpanDraft[], root: Entry): SpanDraft[] {
  const inOrder = spans.toSorted((a, b) => (a.start ?? 0) - (b.start ?? 0));
  const lacks = (type: string): boolean => !spans.some((span) => span.type === type);
  return [
    ...(lacks('tool_call') ? toolCallsInMessages(inOrder, root) : []),
    ...(lacks('handoff') ? agentChanges(inOrder) : []),
  ];
}

/** Each turn repeats the messages before it, so a call is known by its id, or else by its place among its kind. */
function toolCallsInMessages(spans: readonly SpanDraft[], root: Entry): SpanDraft[] {
  const calls = new Map<string, SpanDraft>();
  for (const given of spans.flatMap(({ payload }) => MESSAGES.map((key) => payload[key]))) {
    const seen = new Map<string, number>();
    for (const call of toolCallsIn(given, root)) {
      const kind = JSON.stringify([call.payload.call_id, call.name, call.payload.arguments]);
      seen.set(kind, (seen.get(kind) ?? 0) + 1);
      const key = `${seen.get(kind)}${kind}`;
      calls.set(key, { ...call, payload: { ...calls.get(key)?.payload, ...call.payload } });
    }
  }
  return [...calls.values()];
}

function toolCallsIn(given: unknown, root: Entry): SpanDraft[] {
  const text = typeof given === 'string' ? given : (JSON.stringify(given) ?? '');
  if (!text.startsWith('[') || !MENTIONS_TOOL.test(text)) return [];
  const value = parseEmbedded(given);
  if (!Array.isArray(value)) {
    throw root.fault(
      "has tool calls only in a model's messages, which are cut short. Raise the limit on attribute length",
    );
  }
  const actions = new Actions();
  const messages = Entry.of({ value, placeOf: () => `${root.place()}, in a model's messages` });
  for (const message of messages.items()) readTools(message, actions);
  return actions.spans();
}

/** LiveKit starts an activity for each agent that takes the call. */
function agentChanges(spans: readonly SpanDraft[]): SpanDraft[] {
  const starts = spans.filter(({ type }) => /^(start|resume)_agent_activity$/.test(type));
  return starts.slice(1).flatMap(({ start, payload }, index) => {
    const [from, to] = [starts[index]?.payload['lk.agent_label'], payload['lk.agent_label']];
    return from === to ? [] : [{ type: 'handoff', start, payload: { from, to } }];
  });
}
