import { isNativeError } from 'node:util/types';
import { BOOLEAN, checkOptions, checkValue, isRecord, OBJECT, type OptionRule } from '@hotato/base';
import { toPlainData } from '../queries/plain-data.js';
import type { CallClock } from './call-clock.js';
import { readStamp } from './clock.js';
import { Entry } from './entry.js';
import { joinSpans } from './join-traces.js';
import { type CallEvidence, type EvidenceSources, readEvidence } from './read.js';
import { numbered } from './spans.js';

/** A tool call as an agent logged it. A time is a date, a stamp such as `Date.now()`, or seconds since the call connected. */
export interface LoggedToolCall {
  readonly name: string;
  readonly args?: unknown;
  readonly result?: unknown;
  readonly error?: unknown;
  /** The stack's own id for it. It tells this call from another when a second source reports it too. */
  readonly id?: string | number;
  readonly start?: number | string | Date;
  readonly end?: number | string | Date;
}

/** What an agent has recorded of a live call, in any form that `loadCall` takes. */
export interface AgentLog extends EvidenceSources {
  /** Every tool call so far, for an agent that keeps no trace. */
  readonly toolCalls?: readonly LoggedToolCall[];
  /** True if nothing will be added, which ends the wait at once. False keeps hotato waiting. */
  readonly isComplete?: boolean;
}

const ANSWER = 'an object with any of "toolCalls", "transcript", "trace" and "state"';
const SOURCE: OptionRule = {
  accepts: (value) => typeof value === 'string' || (Object(value) === value && !('then' in (value as object))),
  wanted: 'the path of a file, or the data itself, which has been awaited',
};
const TOOL_CALLS: OptionRule = {
  accepts: (value) => Array.isArray(value) && value.every((call) => isRecord(call) && typeof call.name === 'string'),
  wanted: 'a list of { name, args, result }',
};

/** Refuses an answer of an evidence function that is in the wrong form. A part that is null is left out. */
export function checkAgentLog(answer: object): AgentLog {
  checkValue("The evidence function's answer", answer, { ...OBJECT, wanted: ANSWER });
  const log: AgentLog = Object.fromEntries(Object.entries(answer).filter(([, part]) => part !== null));
  const rules = { transcript: SOURCE, trace: SOURCE, state: SOURCE, roles: OBJECT };
  checkOptions("the evidence function's answer", log, { ...rules, toolCalls: TOOL_CALLS, isComplete: BOOLEAN });
  return log;
}

/** Reads a log, with its times on the call's clock. */
export function readAgentLog(log: AgentLog, clock: CallClock): CallEvidence {
  const { transcript, trace, toolCalls, state, roles } = log;
  const isToolList = Array.isArray(trace) && trace.every(isPlainToolCall);
  const listed = isToolList ? [...trace, ...(toolCalls ?? [])] : toolCalls;
  const rest = { transcript: withStamps(transcript), trace: isToolList ? undefined : withStamps(trace), state, roles };
  const evidence = readEvidence(rest, clock);
  if (!listed || (listed.length === 0 && evidence.trace)) return evidence;
  const tools = readEvidence({ trace: withStamps(listed.map(toSpan)) }, clock).trace?.spans ?? [];
  const spans = numbered(joinSpans([tools, evidence.trace?.spans ?? []]));
  return { ...evidence, trace: { spans, hasOnlyTools: !evidence.trace || evidence.trace.hasOnlyTools, metadata: {} } };
}

const isPlainToolCall = (entry: unknown): boolean =>
  isRecord(entry) &&
  'name' in entry &&
  !('type' in entry || 'role' in entry) &&
  ('args' in entry || 'arguments' in entry);

function toSpan({ id, error, response, ...call }: LoggedToolCall & { readonly response?: unknown }): object {
  const failure = isNativeError(error) ? error.message || error.name : error;
  return toPlainData(
    { call_id: id, result: response, ...call, error: failure, type: 'tool_call' },
    'A tool call',
  ) as object;
}

/** The readers take only numbers for `start` and `end`. A log that is kept in memory has dates, and often calls the start `at`. */
function withStamps<Source>(source: Source): Source {
  if (!Array.isArray(source)) return source;
  return source.map((entry) => {
    if (!isRecord(entry)) return entry;
    const { at, start = at ?? ('role' in entry ? undefined : entry.timestamp), end, ...rest } = entry;
    return { ...rest, start: toSeconds(start), end: toSeconds(end) };
  }) as Source;
}

/** Seconds. What is no time is left for the reader to refuse. */
const toSeconds = (time: unknown): unknown =>
  readStamp(Entry.of({ value: time, placeOf: () => 'A time' })) ?? time ?? undefined;
