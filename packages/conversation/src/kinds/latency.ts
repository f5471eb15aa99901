import { rounded, seconds } from '@hotato/base';
import type { TraceSpan } from '@hotato/core';
import { type Call, type JudgedMoment, scoreResponses, withBreakdown } from '@hotato/core';
import type { LatencyFields } from '@hotato/schema';
import {
  type AssertionSource,
  type Check,
  decided,
  inconclusive,
  type Kind,
  NO_AUDIO,
  type Observation,
  withoutPass,
} from '../assertions/check.js';
import { citing, describeNone, nameSelector, type SpanSelector, select, spanCheck } from '../queries/spans.js';
import { findField, notScorable, onMoments, TIME_FIELDS } from '../queries/timing.js';

export const latency: Kind<LatencyFields> = (fields, source) =>
  'field' in fields ? checkField(fields.field, fields.max, source) : checkSpans(fields, fields.max_ms);

function checkSpans(selector: SpanSelector, maxMs: number): Check {
  return spanCheck(`${nameSelector(selector)} takes at most ${maxMs} ms`, (spans) => {
    const selected = select(spans, selector);
    if (selected.length === 0) return inconclusive(`${describeNone(spans, selector)} So there is nothing to time.`);
    const slowest = selected.reduce((worst, next) => ((next.latencyMs ?? -1) > (worst.latencyMs ?? -1) ? next : worst));
    const worstMs = rounded(slowest.latencyMs ?? 0);
    const excess = worstMs > maxMs ? `, ${rounded(worstMs - maxMs)} ms too long` : '';
    const found = decided(worstMs <= maxMs, `The slowest took ${worstMs} ms${excess}.`, {
      ...citing([slowest]),
      isProven: worstMs > maxMs,
    });
    const contradicted = selected.find((span) => outlasts(span, maxMs));
    if (contradicted)
      return withoutPass(
        found,
        `The start and end of span ${contradicted.id} are much further apart than its latency_ms. Correct one of them.`,
      );
    const untimed = selected.find(({ latencyMs }) => latencyMs === undefined);
    return untimed
      ? withoutPass(found, `Span ${untimed.id} has no duration. Give it latency_ms, or a start and an end.`)
      : found;
  });
}

/** Some logs keep times to the whole second. */
const CLOCK_SLACK_MS = 1000;

/** The latency of another span, such as one of speech, may be only the wait for its first byte. */
const outlasts = ({ type, start = Infinity, end = start }: TraceSpan, maxMs: number): boolean =>
  type === 'tool_call' && (end - start) * 1000 > maxMs + CLOCK_SLACK_MS;

function checkField(field: string, max: number, source: AssertionSource): Check {
  const read = findField(TIME_FIELDS, field, source, ['field']);
  // An agent that never stops has no time to yield, and that is the worst case of all.
  const readTime = (moment: JudgedMoment): number | null | undefined =>
    field.includes('to_yield') ? (read(moment) ?? Infinity) : read(moment);
  const judge = (moments: readonly JudgedMoment[]): Observation => {
    const worst = moments.reduce((a, b) => ((readTime(b) ?? -1) > (readTime(a) ?? -1) ? b : a));
    const value = readTime(worst);
    if (typeof value !== 'number') return inconclusive(`No moment of this call has ${field}.`);
    const seen = value === Infinity ? 'The agent did not yield.' : `The worst is ${seconds(value)}.`;
    return decided(value <= max, seen, { at: worst.onsetSec });
  };
  return {
    expected: `${field} is at most ${seconds(max)}`,
    run: (call) => (field === 'signals.latency.response_gap_sec' ? longestWait(call, max) : onMoments(call, judge)),
  };
}

/** Every wait counts, also in a call with no interruption. */
function longestWait(call: Call, withinSec: number): Observation {
  if (!call.recording) return NO_AUDIO;
  const score = scoreResponses(call, { withinSec, percentile: 100 });
  if (score.status === 'not-scorable') return notScorable(score, call);
  const { breakdown, callerTurnEndSec: at } = score.longest;
  const seen = withBreakdown(`The longest wait is ${seconds(score.gapSec)}.`, breakdown);
  return decided(score.status === 'pass', seen, { at });
}
