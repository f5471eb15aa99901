import { VERSION } from '@hotato/base';
import { sha256, type Trace, type TraceSpan } from '@hotato/core';
import { coerceToText } from '../coerce.js';
import { writeLimits } from '../formats/voice-trace.js';
import { dropText, type TextOptions } from '../redact.js';
import { OWN, writeAttributes } from './values.js';

const INTERNAL = 1;
const ERROR = 2;

/** The fields that OpenTelemetry's conventions have a name for. */
const CONVENTIONS: Readonly<Record<string, string>> = {
  'tool_call call_id': 'gen_ai.tool.call.id',
  'tool_call arguments': 'gen_ai.tool.call.arguments',
  'tool_call result': 'gen_ai.tool.call.result',
  'http_exchange method': 'http.request.method',
  'http_exchange url': 'url.full',
  'http_exchange status_code': 'http.response.status_code',
};
const AS_JSON = ['arguments', 'result', 'error', 'response'];

/** An OTLP export request. The same trace always gives the same request, and reads back from it unchanged. */
export function toOtlpJson(trace: Trace, options: TextOptions = {}): object {
  const { spans, metadata } = dropText(trace, options);
  const origin = findOrigin(metadata);
  const traceId = sha256(JSON.stringify([metadata, spans])).slice(0, 32);
  const resource = {
    'service.name': metadata['service.name'] ?? 'hotato',
    [OWN.origin]: coerceToText(origin),
    [OWN.metadata]: JSON.stringify({ ...metadata, ...writeLimits(trace) }),
  };
  const written = spans.map((span, index) => ({
    traceId,
    spanId: (index + 1).toString(16).padStart(16, '0'),
    ...toSpan(span, origin),
  }));
  return {
    resourceSpans: [
      {
        resource: { attributes: writeAttributes(resource) },
        scopeSpans: [{ scope: { name: 'hotato', version: VERSION }, spans: written }],
      },
    ],
  };
}

function findOrigin({ origin_unix_nano: stamp, created_at: created }: Trace['metadata']): bigint {
  if (/^\d{1,20}$/.test(coerceToText(stamp))) return BigInt(coerceToText(stamp));
  return BigInt(Math.max(0, Date.parse(coerceToText(created)) || 0)) * 1_000_000n;
}

function toSpan({ type, name, start, end, latencyMs, payload }: TraceSpan, origin: bigint): object {
  const writeStamp = (seconds = 0): string => {
    const nanos = origin + BigInt(Math.round(Math.min(Math.max(seconds, -1e10), 1e10) * 1e9));
    return String(nanos < 0n ? 0n : nanos);
  };
  const isTool = type === 'tool_call';
  const fields = Object.entries(payload).map(([key, value]) => {
    const conventional = CONVENTIONS[`${type} ${key}`] ?? key;
    const isJson = AS_JSON.includes(key) && typeof value === 'object' && value !== null;
    return [conventional in payload ? key : conventional, isJson ? JSON.stringify(value) : value];
  });
  const attributes = {
    ...Object.fromEntries(fields),
    ...(isTool && { 'gen_ai.operation.name': 'execute_tool', 'gen_ai.tool.name': name }),
    [OWN.span]: JSON.stringify({ type, name, start, end, latencyMs }),
  };
  const { error } = payload;
  return {
    name: isTool ? `execute_tool ${name}` : type,
    kind: INTERNAL,
    startTimeUnixNano: writeStamp(start ?? end),
    endTimeUnixNano: writeStamp(end ?? (start ?? 0) + (latencyMs ?? 0) / 1000),
    attributes: writeAttributes(attributes),
    ...(error !== undefined && {
      status: { code: ERROR, message: typeof error === 'string' ? error : JSON.stringify(error) },
    }),
  };
}
