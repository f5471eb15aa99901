import type { Entry } from '../entry.js';
import type { Reader, SpanDraft } from '../reading.js';
import { normalise } from '../spans.js';

export const TRACE_SCHEMA = 'hotato.voice_trace.v1';

const isHeader = (line: Entry): boolean => line.has('_meta', 'deployment') || line.get('schema').value === TRACE_SCHEMA;

const isMessage = (line: Entry): boolean =>
  line.has('role', 'speaker') &&
  (line.get('type').value ?? 'message') === 'message' &&
  !line.has('time_sec', 'start_sec');

/** Our own trace: one span a line, a list of spans, or `{ spans }`. */
export const readVoiceTrace: Reader = (root) => {
  if (root.get('spans').isList) {
    const { spans, metadata, ...rest } = root.record();
    const given = root.get('metadata');
    return {
      spans: root.get('spans').items().map(readSpan),
      metadata: metadataOf([rest, given.exists ? given.record() : {}]),
    };
  }
  const lines = root.lines();
  // Any JSON would pass for metadata, and so for a call in which nothing happened.
  const isTrace = lines.length === 0 || lines.some((line) => isHeader(line) || line.has('type'));
  if (!isTrace || lines.some(isMessage)) return undefined;
  const isSpan = (line: Entry): boolean =>
    line.has('type') ||
    (!isHeader(line) && line.has('name', 'start_sec', 'time_sec', 'arguments', 'result', 'attributes', 'Type', 'tool'));
  return {
    spans: lines.filter(isSpan).map(readSpan),
    metadata: metadataOf(lines.filter((line) => !isSpan(line)).map((line) => line.record())),
  };
};

function metadataOf(records: readonly Record<string, unknown>[]): Record<string, unknown> {
  const { _meta, schema, ...metadata } = Object.fromEntries(records.flatMap(Object.entries));
  return metadata;
}

const OWN_KEYS = /^(type|name|attributes|payload|(start|end|time)(_sec|Sec)|latency(_ms|Ms))$/;

function readSpan(line: Entry): SpanDraft {
  const fields = Object.entries(line.record());
  const attributes = line.get('attributes', 'payload');
  // A span that loadCall() returned has `id`, `start` and `end`.
  const isLoaded = line.has('payload');
  const rest = fields.filter(([key]) => !OWN_KEYS.test(key) && !(isLoaded && /^(id|start|end)$/.test(key)));
  const { latency_ms, ...inner } = attributes.exists ? attributes.record() : {};
  const latency = (line.has('latency_ms') ? line : attributes).get('latency_ms');
  const span = normalise({
    type: line.get('type').text().trim(),
    name: line.get('name').optionalText(),
    start: line.get(isLoaded ? 'start' : 'start_sec', 'start_sec', 'time_sec').optionalNumber(),
    end: line.get(isLoaded ? 'end' : 'end_sec', 'end_sec').optionalNumber(),
    latencyMs: latency.optionalNumber(),
    payload: { ...inner, ...Object.fromEntries(rest.filter(([key, value]) => value !== null || !(key in inner))) },
  });
  if (span.type === '') throw line.get('type').fault('is empty. Name the type of the span, such as "tool_call"');
  if (span.type === 'tool_call' && span.name === undefined) throw line.fault('is a tool call with no "name". Add it');
  if ((span.end ?? Infinity) < (span.start ?? -Infinity)) throw line.fault('ends before it starts. Correct its times');
  if ((span.latencyMs ?? 0) < 0) throw latency.fault('must be 0 or more');
  return span;
}
