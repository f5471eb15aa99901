import type { TraceSpan } from '../call/evidence.js';
import type { Span } from '../speech/spans.js';

/** A step between the caller's last word and the agent's first. */
export type Stage = 'endOfTurn' | 'recognition' | 'model' | 'tools' | 'synthesis';

/** A stretch in which the agent's software was busy with one stage. */
export interface Work extends Span {
  readonly stage: Stage;
  /** The type of the span that shows it. */
  readonly type: string;
  readonly name?: string;
  /** How long it took to give its first token or audio, where the span says. */
  readonly firstOutputSec?: number;
}

/** The types of span in each stage: LiveKit's, Pipecat's, OpenInference's, the AI SDK's, and plain words. */
const TYPES: readonly (readonly [Stage, RegExp])[] = [
  ['tools', /^tool_call$/],
  ['endOfTurn', /^(user_turn|eou_detection|end_of_turn|endpointing|turn_detection)$/],
  ['recognition', /^((pipecat_)?stt|asr(_partial|_final)?|recognition|transcription|speech_to_text)$/],
  ['synthesis', /^((pipecat_)?tts(_node|_request(_run)?)?|synthesis|text_to_speech)$/],
  ['model', /^((pipecat_)?llm(_node|_request(_run)?|_call)?|model|realtime_inference|ai_\w+_do(stream|generate))$/],
];
/** OpenTelemetry's conventions name a span for its model, so only this attribute tells what it is. */
const MODEL_OPERATION = /^(chat|text_completion|generate_content)$/;

/** Each attribute that gives the time to a first output, with its units in a second. */
const FIRST_OUTPUT = {
  'lk.response.ttft': 1,
  'lk.response.ttfb': 1,
  'metrics.ttfb': 1,
  'gen_ai.response.time_to_first_chunk': 1,
  'ai.response.msToFirstChunk': 1000,
};

/** LiveKit's delays are seconds from Python and milliseconds from Node. No turn takes this many seconds to end. */
const MILLISECONDS_FROM = 30;

export const spellType = ({ type }: TraceSpan): string => type.toLowerCase().replace(/[\s.-]/g, '_');

const readAmount = (value: unknown): number | undefined =>
  typeof value === 'number' && value > 0 && value < Infinity ? value : undefined;

function findStage(type: string, { payload }: TraceSpan): Stage | undefined {
  const isModel =
    MODEL_OPERATION.test(String(payload['gen_ai.operation.name'])) || payload['openinference.span.kind'] === 'LLM';
  return TYPES.find(([, types]) => types.test(type))?.[0] ?? (isModel ? 'model' : undefined);
}

/** Nothing for a span that only holds others, such as a whole turn, or that has no place in time. */
export function readWork(span: TraceSpan): Work[] {
  const { start, name, latencyMs, payload } = span;
  const type = spellType(span);
  const stage = findStage(type, span);
  if (!stage || start === undefined) return [];
  const end = span.end ?? start + (latencyMs ?? 0) / 1000;
  const firstOutputSec = Object.entries(FIRST_OUTPUT)
    .map(([key, perSec]) => (readAmount(payload[key]) ?? Infinity) / perSec)
    // Older Pipecat gives a span the figure of the request before it.
    .find((afterSec) => start + afterSec <= end);
  const work = { stage, type, name, start, end, firstOutputSec };
  return [work, ...readTranscriptionDelay(work, payload)];
}

/** LiveKit has no span for recognition. The caller's turn says how long after the last word its text came, and its end. */
function readTranscriptionDelay({ type, end }: Work, payload: TraceSpan['payload']): Work[] {
  const [text, turn] = [readAmount(payload['lk.transcription_delay']), readAmount(payload['lk.end_of_turn_delay'])];
  if (!text || !turn) return [];
  const perSec = turn >= MILLISECONDS_FROM ? 1000 : 1;
  const start = end - turn / perSec;
  return [{ stage: 'recognition', type, start, end: Math.min(end, start + text / perSec) }];
}
