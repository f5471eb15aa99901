import { rounded } from '@hotato/base';
import { MILLISECONDS_FROM } from './clock.js';
import { type Reading, type SpanDraft, withoutUndefined } from './reading.js';

/** Gives seconds into a live call's recording. */
export interface CallClock {
  /** From milliseconds since 1970. */
  fromStamp(wallMs: number): number;
  /** From seconds since the call connected. */
  fromElapsed(sec: number): number;
  /** Set if the date stood still, as it does under fake timers, so that a stamp tells no time. */
  readonly isFrozen?: boolean;
}

/** No call lasts 30 years, so a larger time counts from 1970. */
const STAMPS_FROM = 1e9;
/** A frame of audio, which is as fine as a stepped clock tells time. */
const FRAME_MS = 20;

export function putOnClock({ origin, speech, spans, ...rest }: Reading, clock: CallClock): Reading {
  const place = (time: number | undefined): number | undefined => {
    if (time === undefined) return undefined;
    const stamp = (origin ?? 0) + time;
    if (stamp < STAMPS_FROM) return rounded(clock.fromElapsed(time));
    if (clock.isFrozen) return undefined;
    // Rounded, or a whole millisecond could come out just short of itself.
    return rounded(clock.fromStamp(stamp > MILLISECONDS_FROM ? stamp : Math.round(stamp * 1e5) / 100));
  };
  return {
    ...rest,
    speech: speech?.map((line) => ({ ...line, start: place(line.start), end: place(line.end) })),
    spans: spans?.map((span) => moveSpan(span, place(span.start), place(span.end))),
  };
}

/** A stepped clock stands still while the agent awaits a tool, and a slow tool must not pass for an instant one. */
function moveSpan(span: SpanDraft, start: number | undefined, end: number | undefined): SpanDraft {
  if (start === undefined || end === undefined) return withoutUndefined({ ...span, start, end });
  const [from, to] = [span.start, span.end] as [number, number];
  const recordedMs = from > MILLISECONDS_FROM ? to - from : (span.latencyMs ?? 0);
  const onClockMs = (end - start) * 1000;
  return { ...span, start, end, latencyMs: rounded(recordedMs > onClockMs + FRAME_MS ? recordedMs : onClockMs) };
}
