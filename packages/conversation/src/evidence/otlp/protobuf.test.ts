import { join } from 'node:path';
import { ROOT_CONTEXT, SpanStatusCode, trace } from '@opentelemetry/api';
import { JsonTraceSerializer, ProtobufTraceSerializer } from '@opentelemetry/otlp-transformer';
import fc from 'fast-check';
import { Writer } from 'protobufjs';
import { expect, test } from 'vitest';
import { folderWith } from '../../../../../test/support/index.js';
import { recordSpans } from '../../../../../test/support/opentelemetry.js';
import { decodeOtlp, readEvidence } from '../index.js';

const read = (bytes) => readEvidence({ trace: join(folderWith({ trace: Buffer.from(bytes) }), 'trace') }).trace;
const at = (seconds) => [1_760_000_000 + seconds, 123_456_789];

const SPANS = recordSpans((tracer) => {
  const attributes = {
    'gen_ai.tool.call.arguments': '{"for":"Zoë"}',
    tries: -2,
    share: 0.5,
    cached: false,
    tags: ['a', ''],
  };
  const outer = tracer.startSpan('execute_tool refund', { startTime: at(0), attributes });
  const inner = tracer.startSpan('execute_tool refund', { startTime: at(1) }, trace.setSpan(ROOT_CONTEXT, outer));
  inner.setStatus({ code: SpanStatusCode.ERROR, message: 'declined' }).end(at(2));
  outer.addEvent('call.ended', { by: 'caller' }, at(3)).end(at(4));
});
const BYTES = ProtobufTraceSerializer.serializeRequest(SPANS);
const EACH = SPANS.map((span) => ProtobufTraceSerializer.serializeRequest([span]));

function frame(bytes) {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(bytes.length);
  return Buffer.concat([length, bytes]);
}

test.each([
  ['one request', BYTES],
  ['requests that were appended', Buffer.concat(EACH)],
  ["the Collector's file", Buffer.concat(EACH.map(frame))],
])("%s from OpenTelemetry's serializer reads as its JSON does", (_, bytes) => {
  expect(read(bytes)).toEqual(read(JsonTraceSerializer.serializeRequest(SPANS)));
  expect(read(bytes).spans).toMatchObject([
    {
      name: 'refund',
      start: 0,
      end: 4,
      payload: { arguments: { for: 'Zoë' }, error: 'declined', tries: -2, cached: false },
    },
    { type: 'call_ended', start: 3 },
  ]);
});

test('bytes from elsewhere are decoded into a trace', () => {
  expect(readEvidence({ trace: EACH.flatMap((bytes) => decodeOtlp(bytes, 'A request')) }).trace).toEqual(read(BYTES));
});

test('bytes that are cut short, or too many, are refused', () => {
  for (const bytes of [BYTES, frame(BYTES)]) {
    expect(() => decodeOtlp(bytes.subarray(0, -9), 'trace.pb')).toThrow(
      'trace.pb is cut short, or is not an OTLP trace. Export it again, with no compression.',
    );
  }
  expect(() => decodeOtlp(new Uint8Array(2 ** 24 + 1), 'trace.pb')).toThrow('over the limit of 16 MB');
});

const nest = (bytes, ...ids) =>
  ids.reduceRight(
    (inner, id) =>
      Writer.create()
        .uint32(id * 8 + 2)
        .bytes(inner)
        .finish(),
    bytes,
  );
const empties = (id) => Buffer.alloc(2 ** 21, nest(Buffer.alloc(0), id));

test.each([
  ['spans', nest(empties(2), 1, 2), 'has a span with no ids'],
  ['attributes', nest(empties(9), 1, 2, 2), 'has too many values'],
  ['events', nest(empties(11), 1, 2, 2), 'has too many values'],
  ['requests', Buffer.concat([frame(BYTES), Buffer.alloc(2 ** 21)]), 'has too many values'],
])('a file of empty %s is refused', (_, bytes, message) => {
  expect(() => decodeOtlp(bytes, 'trace.pb')).toThrow(`trace.pb ${message}`);
});

test('a long trace of small spans, with small attributes, is decoded', () => {
  const attributes = Object.fromEntries(Array.from({ length: 50 }, (_, at) => [`attr.${at}.n`, at]));
  const spans = recordSpans((tracer) => tracer.startSpan('a', { attributes }).end());
  const bytes = Buffer.concat(new Array(3000).fill(ProtobufTraceSerializer.serializeRequest(spans)));
  expect(decodeOtlp(bytes, 'trace.pb')[0].resourceSpans).toHaveLength(3000);
});

test('damaged bytes are read or refused, and never crash the reader', () => {
  const property = fc.property(fc.nat(BYTES.length - 1), fc.nat(255), (position, byte) => {
    try {
      readEvidence({ trace: decodeOtlp(BYTES.with(position, byte), 'trace.pb') });
    } catch (error) {
      expect(error.name).toBe('HotatoError');
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
