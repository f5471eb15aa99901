import { rounded } from '@hotato/base';
import { readOutcome, showMasked, type TracedOutcome } from '@hotato/conversation';
import {
  type Attribution,
  type Breakdown,
  breakDown,
  type Call,
  type Diarization,
  findAttribution,
  findTraceOffset,
  findTurns,
  findWaits,
  requireRecording,
  type Span,
} from '@hotato/core';
import { type Loudness, measureLoudness } from './loudness.js';

/** What a page needs of a call beyond its timeline and words. It is made once, so that no page has to open the audio. */
export interface CallSketch {
  readonly loudness: Loudness;
  readonly waits: readonly SketchedWait[];
  /** Null if the call has no trace. */
  readonly tools: readonly ToolCall[] | null;
  /** Of a mono mix: a diariser's turns, by which it is examined again, and what they or its transcript show. */
  readonly diarization?: Diarization;
  readonly attribution?: Attribution;
}

/** From the end of a turn of the caller's until someone speaks. */
export interface SketchedWait extends Span {
  readonly isAnswered: boolean;
  /** Null if the trace does not fit the audio, and absent if there is none that could tell. */
  readonly breakdown?: Breakdown | null;
}

export interface ToolCall {
  readonly name: string;
  /** On the recording's clock. Null if it cannot be put there. */
  readonly atSec: number | null;
  readonly tookSec: number | null;
  readonly outcome: TracedOutcome['kind'];
  /** These two are short, and hold no personal data or secret. */
  readonly arguments: string | null;
  readonly result: string | null;
}

export function sketchCall(call: Call): CallSketch {
  return {
    loudness: measureLoudness(requireRecording(call)),
    waits: listWaits(call),
    tools: listToolCalls(call),
    diarization: call.diarization,
    attribution: findAttribution(call),
  };
}

function listWaits(call: Call): SketchedWait[] {
  const recording = requireRecording(call);
  return findWaits(recording, findTurns(recording, call.live)).map(({ callerTurn, waitedSec, answered }) => {
    const span = { start: callerTurn.end, end: rounded(callerTurn.end + waitedSec) };
    return { ...span, isAnswered: answered, breakdown: waitedSec > 0 ? breakDown(call, span) : undefined };
  });
}

function listToolCalls(call: Call): ToolCall[] | null {
  if (!call.trace) return null;
  const offsetSec = findTraceOffset(call, call.trace);
  const show = (value: unknown): string | null => (value === undefined || value === null ? null : showMasked(value));
  return call.trace.spans
    .filter(({ type }) => type === 'tool_call')
    .toSorted((one, other) => (one.start ?? Number.MAX_VALUE) - (other.start ?? Number.MAX_VALUE))
    .map((span) => {
      const { name = 'an unnamed tool', start, end, latencyMs, payload } = span;
      const outcome = readOutcome(span);
      const reportedSec = latencyMs === undefined ? null : rounded(latencyMs / 1000);
      return {
        name,
        atSec: start === undefined || offsetSec === undefined ? null : rounded(Math.max(0, start + offsetSec)),
        tookSec: start === undefined || end === undefined ? reportedSec : rounded(end - start),
        outcome: outcome.kind,
        arguments: show(payload.arguments),
        result: show('report' in outcome ? outcome.report : payload.result),
      };
    });
}
