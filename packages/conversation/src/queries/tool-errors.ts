import { isRecord } from '@hotato/base';
import type { TraceSpan } from '@hotato/core';

/** What a tool's failure says, or undefined. It is reported on the span, or in the result. */
export function errorOf(payload: TraceSpan['payload']): unknown {
  const reports = [payload, payload.result].filter(isRecord);
  const stated = reports.find(({ error }) => error);
  if (stated) return stated.error === true && stated !== payload ? stated : stated.error;
  const flagged = reports.find(
    ({ status, ok, success, isError, is_error }) =>
      [ok, success].includes(false) || [isError, is_error].includes(true) || String(status).toLowerCase() === 'error',
  );
  // In a result, "failed" may be what a lookup found, such as the state of a payment.
  const hasFailed = flagged !== undefined || /^fail(ed|ure)$/i.test(String(payload.status));
  return hasFailed ? (payload.result ?? payload.message ?? 'error') : undefined;
}

/** Nothing shows that the call ended, let alone how. */
export const isUnanswered = ({ payload, end, latencyMs }: TraceSpan): boolean =>
  (end ?? latencyMs) === undefined && ['result', 'error', 'status', 'ok', 'success'].every((key) => !(key in payload));
