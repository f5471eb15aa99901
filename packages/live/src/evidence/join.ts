import type { Evidence } from '@hotato/conversation';
import type { Trace } from '@hotato/core';
import type { CallRecord } from '../converse.js';
import { LINE_EVENTS } from '../line.js';

export interface LiveEvidence extends Evidence {
  readonly trace: Trace;
}

/** Joins the line's own events, what its transport carried, and what was collected. */
export function joinEvidence({ events, carried }: CallRecord, collected: Evidence = {}): LiveEvidence {
  const spans = [...events, ...carried.spans, ...(collected.trace?.spans ?? [])];
  const isWhole = carried.hasEveryToolCall || collected.trace !== undefined;
  const limits = isWhole ? { coverage: collected.trace?.coverage } : { onlyTypes: LINE_EVENTS };
  return {
    transcript: collected.transcript ?? (carried.speech.length > 0 ? [...carried.speech] : undefined),
    trace: { spans: spans.map((span, index) => ({ ...span, id: `s_${index}` })), ...limits, metadata: {} },
    state: collected.state,
  };
}
