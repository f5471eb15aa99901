import type { Trace } from '@hotato/core';
import { isToolCall, mergeToolCalls } from './merge-calls.js';
import { type Reading, type SpanDraft, withoutUndefined } from './reading.js';
import { normalise, numbered, sortIfTimed, TERMINATIONS } from './spans.js';

const classify = ({ type }: SpanDraft): string => (TERMINATIONS.includes(type) ? 'termination' : type);

type Spans = readonly SpanDraft[];

/** A second record adds only the tool calls and the kinds of span that the first lacks, so that nothing counts twice. */
function compareRecords(first: Spans, second: Spans): [own: Spans, added: Spans] {
  const { spans: own, unmatched } = mergeToolCalls(first, second.filter(isToolCall));
  const [kinds, calls] = [new Set(own.map(classify)), new Set(unmatched)];
  return [own, second.filter((span) => (isToolCall(span) ? calls.has(span) : !kinds.has(classify(span))))];
}

/** Joins records of one call whose times are on one clock. */
export function joinSpans(records: readonly Spans[]): Spans {
  return records.reduce((joined, next) => compareRecords(joined, next.map(normalise)).flat(), []);
}

export function joinTraces(
  given: Reading | undefined,
  log: Reading | undefined,
  isOneClock = false,
): Trace | undefined {
  if (!given?.spans && !log?.spans) return undefined;
  const [own, added] = compareRecords(given?.spans ?? [], log?.spans ?? []);
  const coverage = joinCoverage(given, log);
  const hasOnlyTools = [given, log].every(
    (reading) => !reading?.spans || reading.hasOnlyTools || (log?.spans && reading.onlyTypes),
  );
  return withoutUndefined({
    spans: numbered([...own, ...(own.length > 0 && !isOneClock ? offTheClock(added) : added)]),
    metadata: withoutUndefined({ ...log?.metadata, ...given?.metadata }),
    hasOnlyTools: hasOnlyTools || undefined,
    onlyTypes: log?.spans ? undefined : given?.onlyTypes,
    coverage,
    gap: coverage === 'whole' ? undefined : given?.gap,
  });
}

/** A trace makes up for a trimmed log only if it shows that it records tool calls. */
function joinCoverage(given: Reading | undefined, log: Reading | undefined): Trace['coverage'] {
  if (given?.coverage === 'whole' || log?.coverage === 'whole') return 'whole';
  return given?.coverage ?? (given?.spans?.some(isToolCall) ? undefined : log?.coverage);
}

/** Two sources need not count from the same moment, so the order between them is unknown. */
function offTheClock(spans: readonly SpanDraft[]): SpanDraft[] {
  return sortIfTimed(spans).map(({ start, end, ...span }) => span);
}
