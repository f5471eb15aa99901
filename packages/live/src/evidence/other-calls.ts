import { type AgentLog, type CallClock, type CallEvidence, readAgentLog } from '@hotato/conversation';
import type { TraceSpan } from '@hotato/core';
import { isTestCall, readCallDigits, toTraceId } from './call-id.js';
import type { OpenCall } from './open-calls.js';

/** How far behind this machine's clock that of an agent in another process may be. */
const CLOCK_SLACK_MS = 1000;
/** No time on a call's clock is negative, so this stands for any that is before the call. */
const BEFORE_THE_CALL = -1;

/** An agent's log, less what is not of the call. */
export interface OwnEvidence {
  readonly evidence: CallEvidence;
  /** Whether it held another call's record. Only the tool calls and hand-offs that may be this call's are then kept. */
  readonly hasOtherCalls: boolean;
}

/** A function that ignores the call's id gives the last call's log, or that of all calls, and those could pass a check. */
export function readOwnEvidence(log: AgentLog, clock: CallClock, call: OpenCall): OwnEvidence {
  const byOurClock = sortOut(log, clock, call);
  const openedMs = byOurClock.hasOtherCalls ? findLaggingStart(log, clock, call) : Infinity;
  return openedMs < call.openedMs ? sortOut(log, clock, { ...call, openedMs }) : byOurClock;
}

/**
 * When the call began by an agent's clock that is behind ours. A span shows that if it names the call and yet ended before
 * the call was placed. One that only began before may be a worker's, which serves many calls.
 */
function findLaggingStart(log: AgentLog, clock: CallClock, { callId, openedMs }: OpenCall): number {
  const { trace } = readAgentLog(log, { ...clock, fromStamp: (wallMs) => wallMs, fromElapsed: () => Infinity });
  return (trace?.spans ?? [])
    .filter((span) => (span.end ?? Infinity) < openedMs && listMarks(span).includes(toTraceId(callId)))
    .reduce((first, { start = Infinity }) => Math.min(first, start), Infinity);
}

function sortOut(log: AgentLog, clock: CallClock, call: OpenCall): OwnEvidence {
  let hasEarlyStamp = false;
  const fromStamp = (wallMs: number): number => {
    if (!isBefore(wallMs, call)) return clock.fromStamp(wallMs);
    hasEarlyStamp = true;
    return BEFORE_THE_CALL;
  };
  const evidence = readAgentLog(log, { ...clock, fromStamp });
  const { trace, transcript = [] } = evidence;
  const spans = trace?.spans ?? [];
  const own = toTraceId(call.callId);
  const namesOther = (span: TraceSpan): boolean => listMarks(span).length > 0 && !listMarks(span).includes(own);
  const isOthers = (span: TraceSpan): boolean => span.start === BEFORE_THE_CALL || namesOther(span);
  const times = [...spans, ...transcript].flatMap(({ start, end = start }) => end ?? []);
  const isAllOthers =
    (hasEarlyStamp && times.every((time) => time === BEFORE_THE_CALL)) ||
    (spans.some(namesOther) && !spans.some((span) => listMarks(span).includes(own)));
  const actions = spans.filter(({ type }) => type === 'tool_call' || type === 'handoff');
  // A worker's span, or the history that a model is given, may rightly begin before the call.
  if (!isAllOthers && !actions.some(isOthers))
    return { evidence: hasEarlyStamp ? readAgentLog(log, clock) : evidence, hasOtherCalls: false };
  const kept = isAllOthers ? [] : actions.filter((span) => span.start !== undefined && !isOthers(span));
  return { evidence: { trace: trace && { ...trace, spans: kept } }, hasOtherCalls: true };
}

function isBefore(wallMs: number, { openedMs, isStepped }: OpenCall): boolean {
  // A log may stamp whole seconds.
  const latestMs = wallMs % 1000 === 0 ? wallMs + 999 : wallMs;
  return latestMs < openedMs - (isStepped ? 0 : CLOCK_SLACK_MS);
}

/** The test calls whose id is the whole of one of the span's attributes. A tool's result may be about any call. */
function listMarks({ payload: { result, ...attributes } }: TraceSpan): string[] {
  const texts = Object.values(attributes).filter((value) => typeof value === 'string');
  return texts.flatMap((text) => readCallDigits(text) ?? []).filter(isTestCall);
}
