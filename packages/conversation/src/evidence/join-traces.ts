import type { Trace } from '@hotato/core';
import { isToolCall, mergeToolCalls } from './merge-calls.js';
import { type Reading, type SpanDraft, withoutUndefined } from './reading.js';
import { numbered, sortIfTimed, TERMINATIONS } from './spans.js';

const kindOf = ({ type }: SpanDraft): string => (TERMINATIONS.includes(type) ? 'termination' : type);

/** The log adds only the tool calls and the kinds of span that the given trace lacks, so that nothing counts twice. */
export function joinTraces(given: Reading | undefined, log: Reading | undefined): Trace | undefined {
  if (!given?.spans && !log?.spans) return undefined;
  const logged = log?.spans ?? [];
  const { spans: own, unmatched } = mergeToolCalls(given?.spans ?? [], logged.filter(isToolCall));
  const [kinds, calls] = [new Set(own.map(kindOf)), new Set(unmatched)];
  const added = logged.filter((span) => (isToolCall(span) ? calls.has(span) : !kinds.has(kindOf(span))));
  const hasOnlyTools = [given, log].every(
    (reading) => !reading?.spans || reading.hasOnlyTools || (log?.spans && reading.onlyTypes),
  );
  return withoutUndefined({
    spans: numbered([...own, ...(own.length > 0 ? offTheClock(added) : added)]),
    metadata: withoutUndefined({ ...log?.metadata, ...given?.metadata }),
    hasOnlyTools: hasOnlyTools || undefined,
    onlyTypes: log?.spans ? undefined : given?.onlyTypes,
    coverage: joinCoverage(given, log),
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
