import type { Role, Segment, TraceSpan, Transcript } from '@hotato/core';
import { withoutUndefined } from '../reading.js';
import { removeVoiceTags } from '../words.js';

interface Place {
  readonly role: Role;
  readonly keys: readonly string[];
  /** Whether the span lasts as long as the speech does, and not only as long as the work on it. */
  readonly spansSpeech?: boolean;
}

/** The spans of LiveKit and Pipecat that hold what was spoken. A model's output is not here, as it may never have been. */
const PLACES = new Map<string, Place>([
  ['agent_turn', { role: 'agent', keys: ['lk.pii.response.text', 'lk.response.text'], spansSpeech: true }],
  ['user_turn', { role: 'caller', keys: ['lk.pii.user_transcript', 'lk.user_transcript'], spansSpeech: true }],
  ['tts', { role: 'agent', keys: ['text'] }],
  ['stt', { role: 'caller', keys: ['transcript'] }],
]);

/** The transcript that a trace holds. One without the agent's words is none. */
export function findSpokenText(spans: readonly Omit<TraceSpan, 'id'>[]): Transcript | undefined {
  const lines = spans.flatMap(({ type, start, end, payload }): Segment[] => {
    const place = PLACES.get(type);
    const written = place?.keys.map((key) => payload[key]).find((value) => typeof value === 'string');
    const text = removeVoiceTags(written ?? '').trim();
    if (!place || text === '' || payload.is_final === false) return [];
    const { role, spansSpeech } = place;
    return [withoutUndefined({ speaker: role, role, text, start, end: spansSpeech ? end : undefined })];
  });
  if (!lines.some(({ role }) => role === 'agent')) return undefined;
  return lines.sort((a, b) => (a.start ?? 0) - (b.start ?? 0));
}
