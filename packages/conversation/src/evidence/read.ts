import { readData, validate } from '@hotato/base';
import type { Call, Segment, State } from '@hotato/core';
import { validateState } from '../generated/validators.js';
import { toPlainData } from '../queries/plain-data.js';
import { type CallClock, putOnClock } from './call-clock.js';
import { readAs, TRACE_FORMATS, TRANSCRIPT_FORMATS } from './formats/index.js';
import { joinTraces } from './join-traces.js';
import type { Reading, SegmentDraft } from './reading.js';
import { assignRoles, type Roles } from './roles.js';
import { findPath, openSource, type PathOrData, toDocument } from './source.js';
import { removeVoiceTags } from './words.js';

/** What is known of a call beside its audio. Each is the path of a file, or the data itself. */
export interface EvidenceSources {
  /** What was said. Tool calls in it count as the trace, where `trace` lacks them. */
  readonly transcript?: string | URL | object;
  /** What the agent's software did. */
  readonly trace?: string | URL | object;
  /** What your systems held, or a function that looks it up. */
  readonly state?: string | URL | State;
  readonly roles?: Roles;
}

export type CallEvidence = Pick<Call, 'transcript' | 'trace' | 'state'>;

/** With a `clock`, the sources are of a live call, and their times are put on its clock. */
export function readEvidence({ transcript, trace, state, roles }: EvidenceSources, clock?: CallClock): CallEvidence {
  const place = (reading: Reading): Reading => (clock ? putOnClock(reading, clock) : reading);
  const log =
    transcript === undefined
      ? undefined
      : place(readAs(openSource(transcript, 'The transcript'), 'transcript', TRANSCRIPT_FORMATS));
  const segments = assignRoles(spoken(log?.speech ?? []), roles);
  return {
    transcript: log && inOrderOfTime(segments),
    trace: joinTraces(trace === undefined ? undefined : place(readTrace(trace)), log, clock !== undefined),
    state: state === undefined ? undefined : readState(state),
  };
}

function readTrace(source: PathOrData): Reading {
  const root = openSource(source, 'The trace');
  const reading = readAs(root, 'trace', TRACE_FORMATS);
  if (reading.spans) return reading;
  throw root.fault('has no tool calls in it, and cannot show that there were none. Give it as the transcript only');
}

function spoken(speech: readonly SegmentDraft[]): SegmentDraft[] {
  return speech
    .map((each) => ({ ...each, text: removeVoiceTags(each.text).trim() }))
    .filter(({ text, isRecognised }) => text !== '' || isRecognised);
}

/** A segment with no time stays behind the one that it followed. */
function inOrderOfTime(segments: readonly Segment[]): Segment[] {
  let time = -Number.MAX_VALUE;
  const timed = segments.map((segment) => {
    time = segment.start ?? time;
    return { segment, time };
  });
  return timed.sort((a, b) => a.time - b.time).map(({ segment }) => segment);
}

function readState(source: string | URL | State): State {
  if (typeof source === 'function') return source;
  const name = 'The state';
  const path = findPath(source, name);
  const document = path === undefined ? toDocument(toPlainData(source, name), name) : readData(path);
  return validate(document, validateState).value;
}
