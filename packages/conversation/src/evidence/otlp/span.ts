import { isRecord } from '@hotato/base';
import { coerceToText } from '../coerce.js';
import { parseEmbedded } from '../embedded.js';
import type { Entry } from '../entry.js';
import type { SpanDraft } from '../reading.js';
import { keepNumber, normalise, TOOL_NAMES } from '../spans.js';
import { OWN, readAttributes, readNanos } from './values.js';

export interface OtlpSpan {
  readonly id?: string;
  readonly parentId?: string;
  /** Pipecat gives a tool's result a span of its own. */
  readonly isToolResult: boolean;
  readonly span: SpanDraft;
  readonly events: readonly SpanDraft[];
}

type Attributes = Readonly<Record<string, unknown>>;

const EXECUTE_TOOL = /^execute_tool\s+/;

export function readSpan(entry: Entry, origin: bigint): OtlpSpan {
  const readSeconds = (stamp: Entry): number | undefined => {
    const nanos = readNanos(stamp);
    return nanos === undefined ? undefined : Number(nanos - origin) / 1e9;
  };
  const readId = (key: string): string | undefined =>
    entry
      .get(key)
      .optionalText()
      ?.concat('/', entry.get('trace_id').optionalText() ?? '');

  const title = entry.get('name').text();
  const { [OWN.span]: exported, ...attributes } = readAttributes(entry.get('attributes'));
  const own = parseEmbedded(exported);
  const events = entry
    .get('events')
    .items()
    .map((event) => {
      const payload = readAttributes(event.get('attributes'));
      const start = readSeconds(event.get('time_unix_nano'));
      return checked(event, {
        type: underscored(event.get('name').text()),
        name: findToolName(payload),
        start,
        payload,
      });
    });
  const draft: SpanDraft = {
    type: chooseType(title, attributes),
    name: findToolName(attributes) ?? (EXECUTE_TOOL.test(title) ? title.replace(EXECUTE_TOOL, '') : undefined),
    start: readSeconds(entry.get('start_time_unix_nano')),
    end: readSeconds(entry.get('end_time_unix_nano')),
    latencyMs: keepNumber(attributes.latency_ms),
    payload: { ...attributes, latency_ms: undefined, error: attributes.error || findError(entry, attributes, events) },
  };
  if (isRecord(own)) return { isToolResult: false, span: checked(entry, restored(draft, own, attributes)), events };
  const span = checked(entry, draft);
  return {
    id: readId('span_id'),
    parentId: readId('parent_span_id'),
    isToolResult: title === 'llm_tool_result',
    span,
    events,
  };
}

function checked(entry: Entry, draft: SpanDraft): SpanDraft {
  const span = normalise(draft);
  if (span.type === 'tool_call' && span.name === undefined) {
    throw entry.fault('is a tool call with no name. Set its attribute "gen_ai.tool.name"');
  }
  if ((span.latencyMs ?? 0) < 0) throw entry.fault('ends before it starts. Correct its times');
  return span;
}

/** A span that hotato exported says what it was. */
function restored(draft: SpanDraft, own: Attributes, attributes: Attributes): SpanDraft {
  return {
    type: coerceToText(own.type ?? draft.type),
    name: own.name === undefined ? undefined : coerceToText(own.name),
    start: keepNumber(own.start),
    end: keepNumber(own.end),
    latencyMs: keepNumber(own.latencyMs),
    payload: attributes,
  };
}

const underscored = (title: string): string => title.replaceAll('.', '_');

function findToolName(attributes: Attributes): string | undefined {
  return TOOL_NAMES.map((key) => attributes[key]).find(
    (name): name is string => typeof name === 'string' && name !== '',
  );
}

function chooseType(title: string, attributes: Attributes): string {
  const type = underscored(title);
  const operation = attributes['gen_ai.operation.name'];
  if (operation === 'execute_tool' || EXECUTE_TOOL.test(title) || type === 'function_tool') return 'tool_call';
  const isAboutTool =
    /^tool_(timeout|retry)$/.test(type) || /^(chat|generate_content|invoke_agent)$/.test(coerceToText(operation));
  if (findToolName(attributes) !== undefined && !isAboutTool) return 'tool_call';
  return 'http.request.method' in attributes || 'http.method' in attributes ? 'http_exchange' : type;
}

function findError(entry: Entry, attributes: Attributes, events: readonly SpanDraft[]): unknown {
  const status = entry.get('status');
  const failed =
    /^(2|(STATUS_CODE_)?ERROR)$/i.test(coerceToText(status.get('code').value)) || 'error.type' in attributes;
  if (!failed) return undefined;
  const exception = events.find(({ type }) => type === 'exception')?.payload['exception.message'];
  return status.get('message').optionalText() ?? (exception || attributes['error.type'] || 'error');
}
