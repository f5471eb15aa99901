import { rounded } from '@hotato/base';
import { type Call, createCall, type Segment, type Trace } from '@hotato/core';
import type { AgentMock } from '@hotato/schema';
import type { SpanDraft } from '../evidence/reading.js';
import { numbered } from '../evidence/spans.js';
import type { Scenario } from './scenario.js';
import { nameRun, type Variation } from './variations.js';

const WORDS_PER_SEC = 2.5;
const GAP_SEC = 0.5;

/** With no agent to call, the script becomes the transcript, and the mock becomes the trace and the state. */
export function simulate(scenario: Scenario, variation: Variation): Call {
  const { agent_mock: mock } = scenario;
  const transcript = speak(variation);
  return createCall({
    name: nameRun(scenario, variation),
    stack: 'generic',
    transcript,
    trace: mock && act(mock, transcript),
    state: mock?.state,
  });
}

function speak({ lines, speakingRate }: Variation): Segment[] {
  let start = GAP_SEC;
  return lines.map(({ say }) => {
    const end = rounded(start + say.trim().split(/\s+/).length / (WORDS_PER_SEC * speakingRate));
    const segment = { speaker: 'caller', role: 'caller', text: say, start, end } as const;
    start = rounded(end + GAP_SEC);
    return segment;
  });
}

/** What has no `at_ms` follows the caller's last line, and all that the mock did before. */
function act({ tools = [], handoff, termination }: AgentMock, transcript: readonly Segment[]): Trace {
  const spans: SpanDraft[] = transcript.map(({ start, end }) => ({
    type: 'caller_audio_active',
    start,
    end,
    payload: {},
  }));
  let clock = transcript.at(-1)?.end ?? 0;
  const add = (span: SpanDraft, atMs: number | undefined): void => {
    const start = atMs === undefined ? clock : atMs / 1000;
    const end = span.latencyMs === undefined ? undefined : rounded(start + span.latencyMs / 1000);
    clock = Math.max(clock, end ?? start);
    spans.push({ ...span, start, end });
  };
  for (const { name, latency_ms, at_ms, ...payload } of tools)
    add({ type: 'tool_call', name, latencyMs: latency_ms, payload }, at_ms);
  for (const [type, event] of Object.entries({ handoff, termination })) {
    if (!event) continue;
    const { at_ms, ...payload } = event;
    add({ type, payload }, at_ms);
  }
  return { metadata: { source: { format: 'simulated' } }, spans: numbered(spans) };
}
