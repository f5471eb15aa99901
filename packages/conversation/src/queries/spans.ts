import type { Call, Trace, TraceSpan } from '@hotato/core';
import {
  allowForGap,
  type Check,
  decided,
  GAP_IN_TRACE,
  inconclusive,
  missing,
  type Observation,
  type Sighting,
  withoutPass,
} from '../assertions/check.js';
import { listed } from '../assertions/wording.js';
import { wasTaken } from '../tool-results/index.js';

export type Spans = readonly TraceSpan[];

/** One tool's calls, or all spans of one type. */
export interface SpanSelector {
  readonly tool?: string;
  readonly span_type?: string;
}

type Types = readonly (string | undefined)[];

const findTime = ({ start, end }: TraceSpan): number | undefined => start ?? end;

const sorted = new WeakMap<Trace, Spans>();

/** Spans at the same time, and those with none, keep the order of the source. */
export function inOrderOfTime(trace: Trace): Spans {
  const spans =
    sorted.get(trace) ??
    trace.spans.toSorted((a, b) => (findTime(a) ?? Number.MAX_VALUE) - (findTime(b) ?? Number.MAX_VALUE));
  sorted.set(trace, spans);
  return spans;
}

const UNSEEN =
  'A test caller sees only what crosses the line. Give callAgent() or the config an "evidence" option, such as otlp(), so that the agent\'s own trace joins the call.';

/** Why a trace cannot show all that the agent did, if it cannot. */
export function findGapInTrace({ onlyTypes, coverage, gap }: Trace): string | undefined {
  if (coverage === 'partial') return gap ?? GAP_IN_TRACE;
  return onlyTypes && !coverage ? (gap ?? UNSEEN) : undefined;
}

/** A test caller misses nothing that crosses the line, whatever the agent's own record lacks. */
const isOnLine = ({ onlyTypes }: Trace, types?: Types): boolean =>
  types?.every((type) => type !== undefined && onlyTypes?.includes(type)) ?? false;

/** The type that checks see in place of `handoff`, where nobody took the call. */
export const FAILED_HANDOFF = 'failed_handoff';

type Judge = (spans: Spans) => Sighting;

/** Runs `judge` on a call's spans, in order of time. `types` are all that it looks at, where those are known. */
function onSpans(judge: Judge, types?: Types): (call: Call) => Observation {
  return ({ trace }) => {
    if (!trace) return missing('trace');
    const [{ coverage }, gap] = [trace, isOnLine(trace, types) ? undefined : findGapInTrace(trace)];
    if (gap !== undefined && !coverage) return inconclusive(gap);
    const found = allowForGap(weighHandoffs(inOrderOfTime(trace), judge), gap);
    if (trace.spans.length > 0 || coverage === 'whole') return found;
    return withoutPass(found, 'The trace is empty. Check that it was recorded.');
  };
}

/** A hand-off that failed is none. One that was only begun decides nothing. */
function weighHandoffs(spans: Spans, judge: Judge): Sighting {
  const doubted = select(spans, { span_type: 'handoff' }).filter((span) => !wasTaken(span));
  if (doubted.length === 0) return judge(spans);
  const judgeWithout = (handoffs: Spans): Sighting => {
    const failed = new Set(handoffs);
    return judge(spans.map((span) => (failed.has(span) ? { ...span, type: FAILED_HANDOFF } : span)));
  };
  const found = judgeWithout(doubted);
  if (found.status === judgeWithout(doubted.filter((span) => wasTaken(span) === false)).status) return found;
  return inconclusive(
    'A handoff was begun, and the trace does not show that anyone took the call. Record its last "status".',
    citing(doubted),
  );
}

export const spanCheck = (expected: string, judge: Judge, types?: Types): Check => ({
  expected,
  run: onSpans(judge, types),
});

function isSelected({ type, name }: TraceSpan, { tool, span_type }: SpanSelector): boolean {
  // The trace reader turns dots in a type into underscores.
  if (span_type !== undefined) return type === span_type || type === span_type.replaceAll('.', '_');
  return type === 'tool_call' && (tool === undefined || name === tool);
}

export const select = (spans: Spans, selector: SpanSelector): Spans =>
  spans.filter((span) => isSelected(span, selector));

export const nameSelector = ({ tool, span_type }: SpanSelector): string => tool ?? span_type ?? 'a tool';

/** Points an observation at the spans behind it. */
export function citing(spans: Spans): Pick<Observation, 'at' | 'spanIds'> {
  return spans[0] ? { at: findTime(spans[0]), spanIds: spans.map(({ id }) => id) } : {};
}

/** Says that nothing was selected, and what there was in its place. */
export function describeNone(spans: Spans, selector: SpanSelector): string {
  if (selector.span_type !== undefined) {
    const types = spans.length > 0 ? ` The trace has ${listed(spans.map(({ type }) => type))}.` : '';
    return `There is no ${selector.span_type} span.${types}`;
  }
  const tools = select(spans, {}).map(({ name }) => name ?? 'an unnamed tool');
  return tools.length > 0
    ? `${selector.tool} was never called. The agent called ${listed(tools)}.`
    : 'No tool was called.';
}

/** A check of order has no answer when only some of its spans have a time. */
export function unordered(spans: Spans): Observation | undefined {
  const untimed = spans.filter((span) => findTime(span) === undefined);
  if (untimed.length === 0 || untimed.length === spans.length) return undefined;
  return inconclusive(
    'Only some of these spans have a time, so their order is unknown. Give each a start_sec.',
    citing(untimed),
  );
}

/** Whether the steps occur in this order, with anything between. */
export function checkSequence(spans: Spans, steps: readonly SpanSelector[]): Sighting {
  const relevant = spans.filter((span) => steps.some((step) => isSelected(span, step)));
  const absent = steps.find((step) => !relevant.some((span) => isSelected(span, step)));
  if (absent) return decided(false, describeNone(spans, absent));

  const taken: TraceSpan[] = [];
  for (const span of relevant) {
    const step = steps[taken.length];
    if (step && isSelected(span, step)) taken.push(span);
  }
  const [next, previous] = [steps[taken.length], steps[taken.length - 1]];
  return (
    unordered(relevant) ??
    (next && previous
      ? decided(false, `No ${nameSelector(next)} follows ${nameSelector(previous)}.`, citing(taken.slice(-1)))
      : decided(true, 'They came in that order.', { ...citing(taken), isProven: true }))
  );
}

const ONLY_TOOLS_LOGGED = 'A chat log records only tool calls. Supply a trace with --trace, or "trace" in loadCall().';
const ONLY_TOOLS_REPORTED = 'The agent reported only its tool calls. Have "evidence" give a trace of the rest too.';

/** For a check that can pass on the lack of an event other than a tool call. */
export function eventCheck(expected: string, judge: Judge, types?: Types): Check {
  const run = onSpans(judge, types);
  return {
    expected,
    run(call) {
      const { trace } = call;
      if (!trace?.hasOnlyTools || isOnLine(trace, types)) return run(call);
      return withoutPass(run(call), trace.onlyTypes ? ONLY_TOOLS_REPORTED : ONLY_TOOLS_LOGGED);
    },
  };
}
