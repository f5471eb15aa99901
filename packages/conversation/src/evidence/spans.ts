import { isNativeError } from 'node:util/types';
import { rounded } from '@hotato/base';
import type { TraceSpan } from '@hotato/core';
import { coerceToText } from './coerce.js';
import { parseEmbedded } from './embedded.js';
import { type SpanDraft, withoutUndefined } from './reading.js';

type Payload = Record<string, unknown>;

export const TERMINATIONS: readonly string[] = ['termination', 'call_ended', 'call_terminated', 'hangup'];

/** The attributes that name a tool: OpenTelemetry's, OpenInference's, LiveKit's, Pipecat's and the AI SDK's. */
export const TOOL_NAMES: readonly string[] = [
  'gen_ai.tool.name',
  'tool.name',
  'lk.function_tool.name',
  'tool.function_name',
  'ai.toolCall.name',
];

/** For each type of span, the fields that checks read, and what stacks call them. */
const FIELDS: Readonly<Record<string, Readonly<Record<string, readonly string[]>>>> = {
  tool_call: {
    name: [...TOOL_NAMES, 'tool_name', 'tool'],
    call_id: ['gen_ai.tool.call.id', 'lk.function_tool.id', 'tool.call_id', 'ai.toolCall.id'],
    arguments: [
      'gen_ai.tool.call.arguments',
      'lk.function_tool.arguments',
      'lk.pii.function_tool.arguments',
      'tool.arguments',
      'ai.toolCall.args',
      'input.value',
      'args',
      'input',
    ],
    result: [
      'gen_ai.tool.call.result',
      'lk.function_tool.output',
      'lk.pii.function_tool.output',
      'tool.result',
      'ai.toolCall.result',
      'output.value',
      'output',
    ],
    is_error: ['lk.function_tool.is_error', 'isError'],
  },
  http_exchange: {
    method: ['http.request.method', 'http.method'],
    url: ['url.full', 'http.url', 'http.target', 'url.path'],
    status_code: ['http.response.status_code', 'http.status_code'],
    response: ['http.response.body', 'http.response.body.content'],
  },
  handoff: { to: ['handoff.to', 'to_agent'] },
  dtmf: { digits: ['dtmf.digits', 'dtmf.digit'] },
};

const squash = (type: string): string => type.toLowerCase().replace(/[\s._-]/g, '');
const KNOWN_TYPES = new Map([...Object.keys(FIELDS), ...TERMINATIONS].map((type) => [squash(type), type]));

export const isKnownType = (type: string): boolean => KNOWN_TYPES.has(squash(type));

/** `toolCall` and `Tool Call` are `tool_call`, or a check that no tool was called would pass. */
const spellType = (type: string): string => KNOWN_TYPES.get(squash(type)) ?? type;

/** Puts a span in the one shape that checks read. Doing it twice changes nothing. */
export function normalise(draft: SpanDraft): SpanDraft {
  const type = spellType(draft.type);
  const { name: named, ...payload } = renamed(draft.payload, Object.hasOwn(FIELDS, type) ? FIELDS[type] : {});
  const name = draft.name ?? (typeof named === 'string' && named !== '' ? named : undefined);
  if (named !== undefined && named !== name) payload.name = named;
  if (type === 'tool_call') delete payload['gen_ai.operation.name'];

  if (isNativeError(payload.result)) payload.result = { error: payload.result.message || payload.result.name };
  for (const key of ['arguments', 'result', 'error', 'response']) {
    if (key in payload) payload[key] = parseEmbedded(payload[key]);
  }
  if (payload.error === null || payload.error === false || payload.error === '') delete payload.error;
  if (coerceToText(payload.is_error) === 'true' || payload['tool.result_status'] === 'error') {
    payload.error ??= payload.result || 'error';
  }
  if (/^\d{3}$/.test(coerceToText(payload.status_code))) payload.status_code = Number(payload.status_code);

  const { start, end } = draft;
  const latencyMs =
    draft.latencyMs ?? (start === undefined || end === undefined ? undefined : rounded((end - start) * 1000));
  return withoutUndefined({ type, name, start, end, latencyMs, payload });
}

function renamed(source: Payload, fields: Readonly<Record<string, readonly string[]>> = {}): Payload {
  const payload = withoutUndefined(source);
  for (const [field, aliases] of Object.entries(fields)) {
    for (const alias of aliases.filter((key) => key in payload)) {
      if (!(field in payload)) payload[field] = payload[alias];
      if (payload[field] === payload[alias]) delete payload[alias];
    }
  }
  return payload;
}

export function numbered(drafts: readonly SpanDraft[]): TraceSpan[] {
  return drafts.map((draft, index) => ({ id: `s_${index}`, ...draft }));
}

/** Unless every span has a time, only the order of the source can be trusted. */
export function sortIfTimed<Span extends SpanDraft>(spans: readonly Span[]): readonly Span[] {
  const isTimed = spans.every(({ start }) => start !== undefined);
  return isTimed ? spans.toSorted((a, b) => (a.start ?? 0) - (b.start ?? 0)) : spans;
}

export const keepNumber = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);
