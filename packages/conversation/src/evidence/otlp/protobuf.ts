import { HotatoError } from '@hotato/base';
import type { Type } from 'protobufjs';
import { walkMessages } from './walk-messages.js';

const MAX_MB = 16;
/** An empty message takes two bytes, and some hundred once it is decoded. Those of a real trace average over 10. */
const MIN_MEAN_BYTES = 8;
const FREE_MESSAGES = 100_000;
/** OTLP requires a trace's id and the span's own. */
const MIN_SPAN_BYTES = 28;
const FIRST_FIELD = 0x0a;
const LENGTH_BYTES = 4;

/** The fields of an export request that hotato reads, with the numbers that OTLP gives them. */
const SCHEMA = `syntax = "proto3";
  message Request { repeated ResourceSpans resource_spans = 1; }
  message ResourceSpans { Resource resource = 1; repeated ScopeSpans scope_spans = 2; }
  message Resource { repeated KeyValue attributes = 1; }
  message ScopeSpans { repeated Span spans = 2; }
  message Span {
    bytes trace_id = 1; bytes span_id = 2; bytes parent_span_id = 4; string name = 5;
    fixed64 start_time_unix_nano = 7; fixed64 end_time_unix_nano = 8;
    repeated KeyValue attributes = 9; repeated Event events = 11; Status status = 15;
  }
  message Event { fixed64 time_unix_nano = 1; string name = 2; repeated KeyValue attributes = 3; }
  message Status { string message = 2; int32 code = 3; }
  message KeyValue { string key = 1; AnyValue value = 2; }
  message AnyValue {
    oneof value {
      string string_value = 1; bool bool_value = 2; int64 int_value = 3; double double_value = 4;
      ArrayValue array_value = 5; KeyValueList kvlist_value = 6; bytes bytes_value = 7;
    }
  }
  message ArrayValue { repeated AnyValue values = 1; }
  message KeyValueList { repeated KeyValue values = 1; }`;

let request: Type | undefined;

function loadRequestType(): Type {
  const { parse }: typeof import('protobufjs') = require('protobufjs');
  request ??= parse(SCHEMA).root.resolveAll().root.lookupType('Request');
  return request;
}

/** The Collector's file exporter puts each request's length before it. */
const isFramed = (bytes: Uint8Array): boolean => bytes[0] === 0 && bytes[LENGTH_BYTES] === FIRST_FIELD;

/** The first byte of a request is also a line feed, but no text holds the tag of its spans, 0x12. */
export const isProtobuf = (bytes: Uint8Array): boolean =>
  isFramed(bytes) || (bytes[0] === FIRST_FIELD && bytes.includes(0x12));

/**
 * Turns the bytes of one or more OTLP export requests into the same requests as OTLP JSON, which any `trace` option takes.
 * `name` is what messages call them.
 */
export function decodeOtlp(bytes: Uint8Array, name: string): object[] {
  if (bytes.length > MAX_MB * 2 ** 20) {
    throw new HotatoError(
      'input_too_large',
      `${name} is over the limit of ${MAX_MB} MB for protobuf. Give one call a file.`,
    );
  }
  const type = loadRequestType();
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  try {
    refuseHollow(buffer, name);
    return Array.from(splitRequests(buffer), (message) =>
      type.toObject(type.decode(message), { longs: String, bytes: String, arrays: true }),
    );
  } catch (error) {
    if (error instanceof HotatoError) throw error;
    throw new HotatoError(
      'invalid_file',
      `${name} is cut short, or is not an OTLP trace. Export it again, with no compression.`,
    );
  }
}

/** Refuses bytes that would take far more memory, once decoded, than a real trace of their size. */
function refuseHollow(buffer: Buffer, name: string): void {
  const { Reader }: typeof import('protobufjs') = require('protobufjs');
  const root = loadRequestType();
  let allowance = FREE_MESSAGES + buffer.length / MIN_MEAN_BYTES;
  const visit = (type: Type, bytes: number): void => {
    if (type.name === 'Span' && bytes < MIN_SPAN_BYTES)
      throw new HotatoError('invalid_file', `${name} has a span with no ids. Export it again with an OTLP exporter.`);
    if (--allowance < 0)
      throw new HotatoError(
        'input_too_large',
        `${name} has too many values for a protobuf of its size. Export it as OTLP JSON, with one call in a file.`,
      );
  };
  for (const message of splitRequests(buffer)) {
    visit(root, message.length);
    walkMessages(Reader.create(message), root, message.length, visit);
  }
}

function* splitRequests(bytes: Buffer): Generator<Buffer> {
  if (!isFramed(bytes)) return yield bytes;
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    end = start + LENGTH_BYTES + bytes.readUInt32BE(start);
    if (end > bytes.length) throw new RangeError('A frame runs past the end.');
    yield bytes.subarray(start + LENGTH_BYTES, end);
  }
}
