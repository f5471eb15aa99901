import { isRecord } from '@hotato/base';
import type { TraceSpan } from '@hotato/core';
import { listFields, readField, statesError } from './fields.js';
import { readResult } from './result.js';
import { pickGravest, type Sign } from './sign.js';
import { describeTool } from './tool.js';

/** How a tool call went. `unrecorded` is a call that ended with no sign of failure, and whose result was not kept. */
export type TracedOutcome =
  | { readonly kind: 'succeeded' | 'unrecorded' | 'unanswered' }
  | { readonly kind: 'failed' | 'unclear'; readonly report: unknown };

type Span = Omit<TraceSpan, 'id'>;

/** A span's own fields are about the call, whatever the tool is for. */
const ANY_TOOL = describeTool();
const SPAN_FIELD =
  /^(status|state|outcome|ok|success|successful|succeeded|(is )?error.*|exception.*|failed|timed out|status code|http status|tool result status)$/;

const OTLP_ERROR = 2;

const outcomes = new WeakMap<Span, TracedOutcome>();

export function readOutcome(call: Span): TracedOutcome {
  const outcome = outcomes.get(call) ?? judgeCall(call);
  outcomes.set(call, outcome);
  return outcome;
}

function judgeCall({ name, payload, end, latencyMs }: Span): TracedOutcome {
  const { result = null } = payload;
  const own = readSpanFields(payload);
  const sign = pickGravest([own, readResult(result, describeTool(name, payload.arguments))]);
  if (sign === 'unfinished') return { kind: 'unanswered' };
  if (sign) return { kind: sign, report: findReport(payload) };
  if (result !== null) return { kind: 'succeeded' };
  const hasEnded =
    (end ?? latencyMs) !== undefined || ['result', 'status', 'ok', 'success'].some((key) => key in payload);
  return { kind: hasEnded ? 'unrecorded' : 'unanswered' };
}

/** What a span says of itself, apart from any result. */
export function readSpanFields(payload: Span['payload']): Sign | undefined {
  const { error } = payload;
  if (Array.isArray(error) ? error.length > 0 : error) return 'failed';
  const fields = listFields(payload).filter(({ key }) => SPAN_FIELD.test(key));
  return pickGravest(
    fields.map(({ key, value }) => {
      if (key === 'status' && isRecord(value))
        return value.code === OTLP_ERROR ? 'failed' : readResult(value, ANY_TOOL);
      if (typeof value === 'string' && /^cancell?ed$/i.test(value)) return 'failed';
      return readField({ key, value }, ANY_TOOL, false);
    }),
  );
}

/** The words of a failure: a stated error, or else all that the tool returned. */
function findReport(payload: Span['payload']): unknown {
  const { result, message, status } = payload;
  const [own, inResult] = [payload, result].map((record) =>
    isRecord(record) ? listFields(record).find((field) => statesError(field) && field.value !== true) : undefined,
  );
  if (own) return own.value;
  return inResult?.key === 'error' ? inResult.value : (result ?? message ?? status ?? 'error');
}
