import { isRecord, type TraceSpan } from '@hotato/core';

/** What a tool's failure says, or undefined. It is reported on the span, or in the result. */
export function errorOf(payload: TraceSpan['payload']): unknown {
  const reports = [payload, payload.result].filter(isRecord);
  const stated = reports.find(({ error }) => error);
  if (stated) return stated.error === true && stated !== payload ? stated : stated.error;
  const flagged = reports.find(
    ({ status, ok, success, isError }) =>
      ok === false || success === false || isError === true || String(status).toLowerCase() === 'error',
  );
  return flagged && (payload.result ?? payload.message ?? 'error');
}
