import { type CallEvidence, findSpokenText, joinSpans } from '@hotato/conversation';
import type { Live, Trace, TraceSpan } from '@hotato/core';
import type { CallRecord } from '../converse.js';
import { LINE_EVENTS } from '../line.js';
import type { Carried } from './reports.js';
import type { Collected } from './source.js';

export interface LiveEvidence extends CallEvidence, Pick<Live, 'stateGap'> {
  readonly trace: Trace;
}

type Spans = readonly Omit<TraceSpan, 'id'>[];

const MAY_NOT_CARRY_ALL =
  'The transport may not report every tool call. Give the call "evidence", such as otlp(). If your own agent or transport does report them all, set its "reportsEveryToolCall".';

const LACKS_TOOLS =
  'The evidence function gave no record of tool calls. Have it give "toolCalls" or a "trace", even if that is empty.';

/** Joins the line's own events, what its transport carried, and what was collected. */
export function joinEvidence({ events, carried }: CallRecord, collected: readonly Collected[] = []): LiveEvidence {
  const sources = [readCarried(carried, collected.length > 0), ...collected];
  const traces = sources.flatMap(({ trace }) => trace ?? []);
  const whole = traces.filter(({ coverage }) => coverage === 'whole');
  const spans = traces.length > 0 ? joinSpans(traces.map((trace) => trace.spans)) : [];
  const spoken = [...collected, ...sources].find(({ transcript }) => transcript?.length)?.transcript;
  return {
    transcript: spoken ?? (whole.length > 0 ? findSpokenText(joinSpans(whole.map((trace) => trace.spans))) : undefined),
    trace: {
      spans: number([...events, ...withoutEchoedKeys(spans, events)]),
      ...(whole.length > 0 ? describeWhole(whole) : describePartial(sources, collected.length > 0)),
      metadata: {},
    },
    state: collected.find(({ state }) => state)?.state,
    stateGap: collected.find(({ stateGap }) => stateGap)?.stateGap,
  };
}

export function joinPolled(polled: readonly (readonly TraceSpan[])[]): readonly TraceSpan[] {
  return polled.length > 1 ? number(joinSpans(polled)) : (polled[0] ?? []);
}

function readCarried({ spans, speech, hasEveryToolCall }: Carried, hasOtherSources: boolean): Collected {
  const transcript = [...speech];
  if (spans.length === 0 && !hasEveryToolCall) return { transcript };
  const hasOnlyTools = spans.every(({ type }) => type === 'tool_call');
  return {
    transcript,
    trace: { spans, hasOnlyTools, coverage: hasEveryToolCall ? 'whole' : 'partial', metadata: {} },
    gap: hasOtherSources ? undefined : MAY_NOT_CARRY_ALL,
  };
}

function describeWhole(traces: readonly Trace[]): Partial<Trace> {
  const hasOnlyTools = traces.every((trace) => trace.hasOnlyTools);
  return { coverage: 'whole', ...(hasOnlyTools && { hasOnlyTools, onlyTypes: LINE_EVENTS }) };
}

function describePartial(sources: readonly Collected[], hasEvidence: boolean): Partial<Trace> {
  const gap = [...new Set(sources.flatMap((source) => source.gap ?? []))].join(' ') || (hasEvidence && LACKS_TOOLS);
  const hasSome = sources.some(({ trace }) => trace);
  return { onlyTypes: LINE_EVENTS, ...(hasSome && { coverage: 'partial' }), ...(gap && { gap }) };
}

/** An agent may log the keys that the caller pressed, which the line has already. */
function withoutEchoedKeys(spans: Spans, events: Spans): Spans {
  const listKeys = (all: Spans): string =>
    all.flatMap(({ type, payload }) => (type === 'dtmf' ? (payload.digits ?? payload.digit) : [])).join('');
  const pressed = listKeys(events);
  return pressed !== '' && listKeys(spans) === pressed ? spans.filter(({ type }) => type !== 'dtmf') : spans;
}

const number = (spans: Spans): TraceSpan[] => spans.map((span, index) => ({ ...span, id: `s_${index}` }));
