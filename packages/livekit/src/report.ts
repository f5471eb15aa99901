import type { Line, SpanReport, ToolOutcome } from '@hotato/live';
import type { llm, metrics, voice } from '@livekit/agents';
import type { Sdk } from './sdk.js';

/** A slow tool's progress and its result are logged as further calls, with these ends to the id. */
const FOLLOW_UP = /_(update_\d+|final)$/;

/** Seconds on the call's clock, from milliseconds since 1970. */
const toLineTime = (line: Line, wallMs: number): number => line.now - (Date.now() - wallMs) / 1000;

/**
 * Reports a session's words, hand-offs, metrics and tool calls to the line. Call the function that it returns often:
 * no event tells of a tool call that has only begun, or that was cut off, so those are read from the session's history.
 */
export function reportSession(sdk: Sdk, session: voice.AgentSession, line: Line): () => void {
  const { ConversationItemAdded, FunctionToolsExecuted, MetricsCollected } = sdk.voice.AgentSessionEventTypes;
  const reportTools = trackTools(line, session.history.items);
  const catchUp = (): void => reportTools(session.history.items);
  session.on(ConversationItemAdded, ({ item }) => {
    catchUp();
    reportItem(item, line);
  });
  session.on(FunctionToolsExecuted, ({ functionCalls, functionCallOutputs }) => {
    catchUp();
    reportTools([...functionCalls, ...functionCallOutputs]);
  });
  session.on(MetricsCollected, (event) => {
    const span = toSpan(event.metrics, line);
    if (span) line.reportSpan?.(span);
  });
  return catchUp;
}

function trackTools(line: Line, earlier: readonly llm.ChatItem[]): (items: readonly llm.ChatItem[]) => void {
  const seen = new Set(earlier.map(({ id }) => id));
  const finishers = new Map<string, ((outcome: ToolOutcome) => void) | undefined>();
  const findFirstId = (callId: string): string => {
    const first = callId.replace(FOLLOW_UP, '');
    return finishers.has(first) ? first : callId;
  };
  return (items) => {
    for (const item of items) {
      if (seen.has(item.id)) continue;
      seen.add(item.id);
      const at = toLineTime(line, item.createdAt);
      if (item.type === 'function_call' && findFirstId(item.callId) === item.callId) {
        const { callId: id, name, args } = item;
        finishers.set(id, line.reportToolCall?.({ id, name, args, start: at }));
      }
      if (item.type === 'function_call_output') {
        const outcome = item.isError ? { error: item.output || 'error' } : { result: item.output || undefined };
        finishers.get(findFirstId(item.callId))?.({ ...outcome, end: at });
      }
    }
  };
}

function reportItem(item: llm.ChatItem, line: Line): void {
  // The first agent of a session arrives as a hand-off from nobody.
  if (item.type === 'agent_handoff' && item.oldAgentId !== undefined)
    line.reportSpan?.({ type: 'handoff', attributes: { from: item.oldAgentId, to: item.newAgentId } });
  if (item.type !== 'message' || (item.role !== 'assistant' && item.role !== 'user')) return;
  const { startedSpeakingAt, stoppedSpeakingAt } = item.metrics ?? {};
  const isUnplayed = item.role === 'assistant' && item.interrupted && startedSpeakingAt === undefined;
  if (isUnplayed) return;
  line.reportText?.({
    role: item.role === 'assistant' ? 'agent' : 'caller',
    text: item.textContent ?? '',
    start: startedSpeakingAt && toLineTime(line, 1000 * startedSpeakingAt),
    end: stoppedSpeakingAt ? toLineTime(line, 1000 * stoppedSpeakingAt) : line.now,
  });
}

/** With the types, attributes and units that LiveKit's own traces have. */
function toSpan(measured: metrics.AgentMetrics, line: Line): SpanReport | undefined {
  const span = (type: string, startMs: number, lengthMs: number, attributes: SpanReport['attributes']): SpanReport => {
    const start = toLineTime(line, startMs);
    return { type, start, end: start + lengthMs / 1000, attributes };
  };
  const toSeconds = (ms: number): number | undefined => (ms >= 0 ? ms / 1000 : undefined);
  switch (measured.type) {
    case 'eou_metrics': {
      const { lastSpeakingTimeMs, endOfUtteranceDelayMs: turnMs, transcriptionDelayMs: textMs, timestamp } = measured;
      const attributes = { 'lk.end_of_turn_delay': turnMs, 'lk.transcription_delay': textMs };
      return span('user_turn', lastSpeakingTimeMs || timestamp - turnMs, turnMs, attributes);
    }
    case 'llm_metrics': {
      const { timestamp, durationMs, ttftMs } = measured;
      return span('llm_node', timestamp - durationMs, durationMs, { 'lk.response.ttft': toSeconds(ttftMs) });
    }
    case 'tts_metrics': {
      const { timestamp, durationMs, ttfbMs } = measured;
      return span('tts_node', timestamp - durationMs, durationMs, { 'lk.response.ttfb': toSeconds(ttfbMs) });
    }
    case 'realtime_model_metrics': {
      // Unlike the others, it is stamped when it begins.
      const { timestamp, durationMs, ttftMs } = measured;
      return span('realtime_inference', timestamp, durationMs, { 'lk.response.ttft': toSeconds(ttftMs) });
    }
    default:
      return undefined;
  }
}
