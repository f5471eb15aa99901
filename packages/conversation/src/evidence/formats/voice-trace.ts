import type { Trace } from '@hotato/core';
import { coerceToText } from '../coerce.js';
import type { Entry } from '../entry.js';
import { type Reader, type Reading, type SpanDraft, withoutUndefined } from '../reading.js';
import { isKnownType, normalise } from '../spans.js';

export const TRACE_SCHEMA = 'hotato.voice_trace.v1';

const OWN_KEYS = /^(type|name|attributes|payload|(start|end|time)(_sec|Sec)|latency(_ms|Ms))$/;

const isHeader = (line: Entry): boolean => line.has('_meta', 'deployment') || line.get('schema').value === TRACE_SCHEMA;

const isTimed = (line: Entry): boolean => line.has('start_sec', 'time_sec', 'latency_ms');

/** Most JSON would pass for metadata, and so for a call in which nothing happened. */
const marksTrace = (line: Entry): boolean =>
  isHeader(line) ||
  (line.has('type') && (isTimed(line) || line.has('payload') || isKnownType(coerceToText(line.get('type').value))));

const isMessage = (line: Entry): boolean =>
  line.has('role', 'speaker') && (line.get('type').value ?? 'message') === 'message' && !isTimed(line);

/** A line with a span's fields and no type is a mistake, not metadata. */
const isSpan = (line: Entry): boolean =>
  line.has('type') ||
  (!isHeader(line) && (isTimed(line) || line.has('name', 'tool', 'tool_name', 'arguments', 'args', 'result')));

/** Our own trace: one span a line, a list of spans, or `{ spans }`. */
export const readVoiceTrace: Reader = (root) => {
  if (root.get('spans').isList) {
    const { spans, metadata, ...rest } = root.record();
    const records = root.has('metadata') ? [rest, root.get('metadata').record()] : [rest];
    return { spans: root.get('spans').items().map(readSpan), ...readHeader(records) };
  }
  const lines = root.lines();
  if ((lines.length > 0 && !lines.some(marksTrace)) || lines.some(isMessage)) return undefined;
  refuseSecondCall(lines.filter((line) => !isSpan(line)));
  return {
    spans: lines.filter(isSpan).map(readSpan),
    ...readHeader(lines.filter((line) => !isSpan(line)).map((line) => line.record())),
  };
};

/** A log that is opened for appending keeps the last run's spans, and those could pass this run's checks. */
function refuseSecondCall(headers: readonly Entry[]): void {
  const [first, ...others] = headers.map((header) => header.get('call_id')).filter(({ exists }) => exists);
  const second = others.find((id) => id.text() !== first?.text());
  if (second) throw second.fault('is that of a second call. Give one call a file, and empty the log before each run');
}

function readHeader(records: readonly Record<string, unknown>[]): Reading {
  const { _meta, schema, ...header } = Object.fromEntries(records.flatMap(Object.entries));
  return readLimits(header);
}

/** What a trace cannot show, as its metadata says it. A file that lost this could pass a check of absence. */
export function writeLimits({ hasOnlyTools, onlyTypes, coverage, gap }: Trace): Record<string, unknown> {
  return withoutUndefined({ only_tools: hasOnlyTools, only_types: onlyTypes, coverage, coverage_gap: gap });
}

export function readLimits({ only_tools, only_types, coverage_gap, ...rest }: Record<string, unknown>): Reading {
  const { coverage, ...metadata } = rest;
  return {
    hasOnlyTools: only_tools === true,
    onlyTypes: Array.isArray(only_types) ? only_types : undefined,
    gap: typeof coverage_gap === 'string' ? coverage_gap : undefined,
    ...(coverage === 'whole' || coverage === 'partial' ? { coverage, metadata } : { metadata: rest }),
  };
}

function readSpan(line: Entry): SpanDraft {
  const attributes = line.get('attributes', 'payload');
  const { latency_ms, ...inner } = attributes.exists ? attributes.record() : {};
  const outer = Object.fromEntries(
    Object.entries(line.record()).filter(([key, value]) => !OWN_KEYS.test(key) && (value !== null || !(key in inner))),
  );
  // A span that loadCall() returned, or one written like a segment, has `start` and `end`.
  const takeTime = (edge: 'start' | 'end', given: Entry): number | undefined => {
    const plain = outer[edge];
    if (given.exists || typeof plain !== 'number') return given.optionalNumber();
    delete outer[edge];
    return plain;
  };
  if (/^s_\d+$/.test(coerceToText(outer.id))) delete outer.id;
  const latency = (line.has('latency_ms') ? line : attributes).get('latency_ms');
  const span = normalise({
    type: line.get('type').text().trim(),
    name: line.get('name').optionalText(),
    start: takeTime('start', line.get('start_sec', 'time_sec')),
    end: takeTime('end', line.get('end_sec')),
    latencyMs: latency.optionalNumber(),
    payload: { ...inner, ...outer },
  });
  if (span.type === '') throw line.get('type').fault('is empty. Name the type of the span, such as "tool_call"');
  if (span.type === 'tool_call' && span.name === undefined) throw line.fault('is a tool call with no "name". Add it');
  if ((span.end ?? Infinity) < (span.start ?? -Infinity)) throw line.fault('ends before it starts. Correct its times');
  if ((span.latencyMs ?? 0) < 0) throw latency.fault('must be 0 or more');
  return span;
}
