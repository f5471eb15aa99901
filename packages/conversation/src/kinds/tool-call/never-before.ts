import type { TraceSpan } from '@hotato/core';
import { type AssertionSource, type Check, decided, inconclusive, type Observation } from '../../assertions/check.js';
import { answeredBefore } from '../../queries/answer-order.js';
import { citing, type Spans, select, spanCheck, unordered } from '../../queries/spans.js';
import { doubtAbsence } from '../../queries/unread-spans.js';
import { readOutcome } from '../../tool-results/index.js';

export function neverBefore(tool: string, until: string, source: AssertionSource): Check {
  if (tool === until) throw source.fault(['never_before'], '"tool" and "until" name the same tool. Change one.');
  return spanCheck(`${tool} is not called until ${until} has answered`, (spans) => {
    const [calls, guards] = [select(spans, { tool }), select(spans, { tool: until })];
    const [first] = calls;
    if (!first) return doubtAbsence(spans, tool) ?? decided(true, `${tool} was never called.`);
    if (guards.length === 0) return decided(false, `${tool} was called, and ${until} never was.`, citing([first]));
    const found = judgeFirstCall(first, guards, until);
    return found.status === 'PASS' ? (unordered(calls) ?? found) : found;
  });
}

function judgeFirstCall(call: TraceSpan, guards: Spans, until: string): Observation {
  const inTime = guards.filter((guard) => answeredBefore(guard, call) !== false);
  const standing = inTime.filter((guard) => readOutcome(guard).kind !== 'failed');
  const answered = standing.filter((guard) => ['succeeded', 'unrecorded'].includes(readOutcome(guard).kind));
  const cited = citing([call]);
  if (answered.some((guard) => answeredBefore(guard, call))) return decided(true, `${until} had answered.`, cited);
  if (inTime.length === 0) return decided(false, `${call.name} was called before ${until} had answered.`, cited);
  if (standing.length === 0) return decided(false, `${call.name} was called, though ${until} had failed.`, cited);
  if (answered.length > 0)
    return inconclusive(
      `Nothing shows whether ${until} had answered yet. Give both calls a start_sec and an end_sec.`,
      cited,
    );
  return standing.some((guard) => readOutcome(guard).kind === 'unclear')
    ? inconclusive(`The answer of ${until} may be a failure. Have it return "ok": true, or an "error".`, cited)
    : inconclusive(
        `No answer of ${until} is recorded. Give the whole log, or record its result or its end_sec.`,
        cited,
      );
}
