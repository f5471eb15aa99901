import type { Incident, Segment, Span, Trace, Transcript } from '@hotato/core';
import { silenceLoudness } from '../calls/loudness.js';
import type { CallSketch } from '../calls/sketch.js';

export const REDACTED = '[redacted]';
/** A transcript's clock is seldom quite that of the audio. */
const SLACK_SEC = 0.5;
/** A line may be logged just after the hang-up. One that is later still shows a clock that is not the audio's. */
const LATEST_LINE_SEC = 5;

export const overlaps = (one: Span, other: Span): boolean => one.start < other.end && other.start < one.end;

/** Whole lines go. One that has no time in the call could be anywhere, and one that has no end lasts until its speaker's next. */
export function blankTranscript(transcript: Transcript, { start, end }: Span, durationSec: number): Transcript {
  const startsAfter = (line: Segment, limit: number): boolean => (line.start ?? 0) > limit;
  const hasOtherClock = transcript.some((line) => startsAfter(line, durationSec + LATEST_LINE_SEC));
  const wide = { start: start - SLACK_SEC, end: end + SLACK_SEC };
  const mayBeInside = (line: Segment, index: number): boolean => {
    const next = (): Segment | undefined =>
      transcript.find((other, at) => at > index && other.speaker === line.speaker);
    return overlaps(wide, { start: line.start ?? -Infinity, end: line.end ?? next()?.start ?? Infinity });
  };
  return transcript.map((line, index) =>
    hasOtherClock || line.start === undefined || startsAfter(line, durationSec) || mayBeInside(line, index)
      ? { speaker: line.speaker, role: line.role, text: REDACTED, start: line.start, end: line.end }
      : line,
  );
}

/** What a caller says goes into tool calls and prompts long afterwards, so every span keeps only its name and times. */
export const blankTrace = (trace: Trace): Trace => ({
  ...trace,
  spans: trace.spans.map((span) => ({ ...span, payload: {} })),
  metadata: {},
});

export const blankSketch = (sketch: CallSketch, span: Span): CallSketch => ({
  ...sketch,
  loudness: silenceLoudness(sketch.loudness, [span]),
  tools: sketch.tools?.map((tool) => ({ ...tool, arguments: null, result: null })) ?? null,
});

const QUOTING_KINDS: readonly Incident['kind'][] = ['barge-in', 'false-stop'];

/** The account of a cut-in may quote a line of the transcript. That of its verdict never does. */
export const blankIncident = (incident: Incident): Incident =>
  QUOTING_KINDS.includes(incident.kind)
    ? { ...incident, detail: incident.failed?.moment.reasons.join(' ') || REDACTED }
    : incident;
