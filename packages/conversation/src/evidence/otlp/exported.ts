import { decodeText, parseExactJson } from '@hotato/base';
import type { Trace } from '@hotato/core';
import type { CallClock } from '../call-clock.js';
import { Entry } from '../entry.js';
import { readEvidence } from '../read.js';
import { toDocument } from '../source.js';
import { addImpliedSpans } from './implied.js';
import { decodeOtlp } from './protobuf.js';
import { listSpans } from './read.js';
import { readSpan } from './span.js';
import { readAttributes } from './values.js';

/** One span of an export, with what it takes to tell which call it belongs to. Ids are in hexadecimal. */
export interface ExportedSpan {
  readonly traceId: string;
  readonly id: string;
  readonly parentId?: string;
  /** Milliseconds since 1970. */
  readonly startMs: number;
  readonly endMs: number;
  /** All the text in its attributes' values. */
  readonly texts: readonly string[];
  /** Whether it tells of a tool call or a hand-off. */
  readonly isAction: boolean;
  /** The span as OTLP JSON. */
  readonly json: object;
}

const NAME = 'The export';

/** The spans in the body of one OTLP request. It throws if any of them cannot be read. */
export function splitExport(body: Uint8Array, encoding: 'json' | 'protobuf'): ExportedSpan[] {
  const document =
    encoding === 'json' ? parseExactJson(decodeText(body, NAME), NAME) : toDocument(decodeOtlp(body, NAME), NAME);
  const root = Entry.of(document);
  for (const request of root.lines()) request.record();
  return listSpans(root.lines().flatMap((request) => request.get('resource_spans').items())).map(toExportedSpan);
}

function toExportedSpan(entry: Entry): ExportedSpan {
  const [traceId, id] = [toHex(entry.get('trace_id').text()), toHex(entry.get('span_id').text())];
  const parentId = toHex(entry.get('parent_span_id').optionalText() ?? '').replace(/^0+$/, '') || undefined;
  const { span, events } = readSpan(entry, 0n);
  const { start = 0, end = start } = span;
  const { spans = [], coverage } = addImpliedSpans([span, ...events], entry);
  return {
    ...{ traceId, id, parentId, startMs: Math.round(start * 1000), endMs: Math.round(end * 1000) },
    texts: listTexts(readAttributes(entry.get('attributes'))),
    isAction: coverage === 'partial' || spans.some(({ type }) => type === 'tool_call' || type === 'handoff'),
    json: { ...entry.record(), trace_id: traceId, span_id: id, parent_span_id: parentId ?? '' },
  };
}

/** JSON gives an id in hexadecimal, and decoded protobuf in base64. */
function toHex(id: string): string {
  return /^([\da-f]{16}){1,2}$/i.test(id) ? id.toLowerCase() : Buffer.from(id, 'base64').toString('hex');
}

function listTexts(value: unknown): string[] {
  if (typeof value === 'object' && value !== null) return Object.values(value).flatMap(listTexts);
  return typeof value === 'string' ? [value] : [];
}

/** Reads one or more spans as the trace of one call. */
export function readExportedSpans(spans: readonly Pick<ExportedSpan, 'json'>[], clock: CallClock): Trace {
  const request = { resourceSpans: [{ scopeSpans: [{ spans: spans.map(({ json }) => json) }] }] };
  return readEvidence({ trace: request }, clock).trace as Trace;
}
