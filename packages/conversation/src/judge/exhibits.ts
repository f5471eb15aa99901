import type { Call, Role, TraceSpan, Transcript } from '@hotato/core';
import type { Rubric } from '@hotato/schema';
import { GAP_IN_TRANSCRIPT, missing, refuseCutShort } from '../assertions/check.js';
import { sortIfTimed, TERMINATIONS } from '../evidence/spans.js';
import { readHeard } from '../heard/index.js';
import { findGapInTrace } from '../queries/spans.js';

interface Turn {
  readonly turn: number;
  readonly role: Role | 'other' | null;
  readonly text: string;
  readonly start_sec?: number;
}

interface Action {
  readonly span: string;
  readonly type: string;
  readonly name?: string;
  readonly start_sec?: number;
  readonly details: TraceSpan['payload'];
}

/** The part of a call that a rubric shows the judge, with the labels by which a vote cites it. */
export interface Exhibits {
  readonly transcript?: readonly Turn[];
  readonly tool_trace?: readonly Action[];
}

/** What the agent did. Other spans, such as those of speech and model calls, would bury these and repeat the transcript. */
const ACTION_TYPE = /^(tool_\w+|http_exchange|handoff|dtmf)$/;

/** Why the call cannot answer the rubric, if it cannot. */
export function findMissingEvidence({ evidence }: Rubric, call: Call): string | undefined {
  const { trace } = call;
  const cutShort = refuseCutShort(call);
  if (cutShort) return cutShort.seen;
  if (evidence.includes('transcript')) {
    const heard = readHeard(call);
    if ('missing' in heard) return heard.missing.seen;
    const { transcript } = heard;
    const spoken = transcript.filter(({ text }) => text.trim() !== '');
    if (spoken.length === 0) return 'The transcript is empty. Supply one with words in it.';
    if (transcript.some(({ followsGap }) => followsGap)) return GAP_IN_TRANSCRIPT;
    if (spoken.some(({ role }) => role === null))
      return 'The transcript does not say who each speaker is. Name them with --roles, or "roles" in loadCall().';
  }
  if (evidence.includes('tool_trace')) {
    if (!trace) return missing('trace').seen;
    const gap = findGapInTrace(trace);
    if (gap !== undefined) return gap;
    if (trace.spans.length === 0 && trace.coverage !== 'whole')
      return 'The trace is empty. Supply one with spans in it.';
  }
  return undefined;
}

export function gatherExhibits({ evidence }: Rubric, transcript: Transcript, { trace }: Call): Exhibits {
  return {
    ...(evidence.includes('transcript') && {
      transcript: listTurns(transcript),
    }),
    ...(evidence.includes('tool_trace') && { tool_trace: listActions(trace?.spans ?? []) }),
  };
}

/** A line that was never heard is left out, and the rest keep their numbers. */
function listTurns(transcript: Transcript): Turn[] {
  return transcript.flatMap(({ role, text, start, passages, isRecognised, reportedTurn }, turn) => {
    if (text === '' && passages) return [];
    return { turn: reportedTurn ?? turn, role, start_sec: start, text: isRecognised && text === '' ? '…' : text };
  });
}

function listActions(spans: readonly TraceSpan[]): Action[] {
  const actions = spans.filter(({ type }) => ACTION_TYPE.test(type) || TERMINATIONS.includes(type));
  return sortIfTimed(actions).map(({ id, type, name, start, latencyMs, payload }) => ({
    span: id,
    type,
    name,
    start_sec: start,
    details: { latency_ms: latencyMs, ...payload },
  }));
}
