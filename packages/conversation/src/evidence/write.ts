import type { Trace, TraceSpan, Transcript } from '@hotato/core';
import type { SegmentJson, TraceLine } from '@hotato/schema';
import { TRACE_SCHEMA, writeLimits } from './formats/voice-trace.js';
import { withoutUndefined } from './reading.js';
import { dropText, type TextOptions } from './redact.js';

/** The data of a transcript file, which reads back the same with no `roles` map. */
export function toTranscriptJson(transcript: Transcript): SegmentJson[] {
  return transcript.map(({ speaker, role, text, start, end, followsGap, isRecognised, words }) =>
    withoutUndefined({
      role: role ?? speaker,
      speaker: (role ?? speaker) === speaker ? undefined : speaker,
      text,
      start,
      end,
      follows_gap: followsGap,
      is_recognised: isRecognised,
      words: isRecognised ? words : undefined,
    }),
  );
}

/** The text of a trace file. */
export function toTraceJsonl(trace: Trace, options: TextOptions = {}): string {
  return toTraceLines(trace, options)
    .map((line) => `${JSON.stringify(line)}\n`)
    .join('');
}

export function toTraceLines(trace: Trace, options: TextOptions): TraceLine[] {
  const { spans, metadata } = dropText(trace, options);
  const header: TraceLine = {
    _meta: true,
    schema: TRACE_SCHEMA,
    ...metadata,
    ...writeLimits(trace),
    type: undefined,
  };
  return [header, ...spans.map(toLine)];
}

function toLine({ type, name, start, end, latencyMs, payload }: TraceSpan): TraceLine {
  const { arguments: given, result, error, ...attributes } = payload;
  return {
    type,
    name,
    ...(end === undefined ? { time_sec: start } : { start_sec: start, end_sec: end }),
    latency_ms: latencyMs,
    arguments: given,
    result,
    error,
    attributes: Object.keys(attributes).length > 0 ? attributes : undefined,
  };
}
