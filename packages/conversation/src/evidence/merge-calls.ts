import { addToGroup } from '@hotato/base';
import { readOutcome } from '../tool-results/index.js';
import type { SpanDraft } from './reading.js';

type Key = (call: SpanDraft) => unknown;

/** The ways to tell that two records are of one call, surest first. */
const KEYS: readonly Key[] = [
  ({ payload }) => payload.call_id,
  ({ name, payload }) => payload.arguments && JSON.stringify([name, payload.arguments]),
  ({ name }) => name,
];

export const isToolCall = ({ type }: SpanDraft): boolean => type === 'tool_call';

const hasFailed = (call: SpanDraft): boolean => readOutcome(call).kind === 'failed';

/**
 * Joins two records of the same tool calls, so that none counts twice and none is lost. `spans` come back with what
 * only `logged` knows of them, and `unmatched` are the calls that have no span.
 */
export function mergeToolCalls(
  spans: readonly SpanDraft[],
  logged: readonly SpanDraft[],
): { spans: SpanDraft[]; unmatched: SpanDraft[] } {
  const twins = new Map<SpanDraft, SpanDraft>();
  // Where a call has no span, it is most often one that failed before it ran. So those are matched last.
  const waiting = new Set(logged.toSorted((a, b) => Number(hasFailed(a)) - Number(hasFailed(b))));
  let open = spans.filter(isToolCall);
  for (const key of KEYS) {
    const queues = groupInReverse(waiting, key);
    for (const span of open) {
      const twin = queues.get(key(span))?.pop();
      if (twin && waiting.delete(twin)) twins.set(span, twin);
    }
    // Once the ids are seen to agree, a span with another id is another call.
    const idsAgree = key === KEYS[0] && twins.size > 0;
    open = open.filter((span) => !twins.has(span) && !(idsAgree && span.payload.call_id !== undefined));
  }
  return {
    spans: spans.map((span) => completeSpan(span, twins.get(span))),
    unmatched: logged.filter((call) => waiting.has(call)),
  };
}

function groupInReverse(calls: Iterable<SpanDraft>, key: Key): Map<unknown, SpanDraft[]> {
  const groups = new Map<unknown, SpanDraft[]>();
  for (const call of [...calls].reverse()) {
    const value = key(call);
    if (value) addToGroup(groups, value, call);
  }
  return groups;
}

/** A tool that worked, and whose answer never reached the agent, has failed for the caller. */
function completeSpan(span: SpanDraft, twin: SpanDraft | undefined): SpanDraft {
  if (!twin) return span;
  const outcome = readOutcome(twin);
  const failure = outcome.kind === 'failed' && !hasFailed(span) && { error: outcome.report };
  return { ...span, payload: { ...twin.payload, ...span.payload, ...failure } };
}
