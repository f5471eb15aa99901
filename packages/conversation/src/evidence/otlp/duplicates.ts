import { isDeepStrictEqual } from 'node:util';
import type { SpanDraft } from '../reading.js';
import { normalise } from '../spans.js';
import type { OtlpSpan } from './span.js';

/** How far above a tool's span to look for another layer's span of the same call. */
const MAX_WRAPPERS = 8;

const isTool = ({ span }: OtlpSpan): boolean => span.type === 'tool_call';

/** Gives spans and their events, with each tool call once however many layers reported it. A retry is another call. */
export function mergeDuplicates(all: readonly OtlpSpan[]): SpanDraft[] {
  // An exporter that retries sends a span again.
  const unique = [
    ...new Map(all.map((each) => [each.id ? `${each.id}/${each.span.start}/${each.span.name}` : each, each])).values(),
  ];
  const byId = new Map(unique.map((each) => [each.id, each]));
  const merged = new Map(unique.map((each) => [each, each.span]));
  const keepers = new Map<OtlpSpan, OtlpSpan>();
  const wrappers = new Set<OtlpSpan>();
  const byCallId = new Map<unknown, OtlpSpan>();

  const tools = unique
    .filter(isTool)
    .sort(({ span: a }, { span: b }) => (a.start ?? 0) - (b.start ?? 0) || (b.end ?? 0) - (a.end ?? 0));
  for (const tool of tools) {
    const callId = tool.span.payload.call_id;
    const earlier = callId === undefined ? undefined : byCallId.get(callId);
    const wrapper = findWrapper(tool, byId);
    const isTwin = earlier && (tool.isToolResult || (tool.span.start ?? 0) < (earlier.span.end ?? 0));
    const twin = wrapper ? (wrappers.has(wrapper) ? undefined : wrapper) : isTwin && earlier;
    if (callId !== undefined) byCallId.set(callId, tool);
    if (!twin || !agree(twin.span, tool.span)) continue;
    const keeper = keepers.get(twin) ?? twin;
    if (keeper === tool) continue;
    if (wrapper) wrappers.add(wrapper);
    keepers.set(tool, keeper);
    merged.set(keeper, combine(merged.get(keeper) ?? keeper.span, merged.get(tool) ?? tool.span));
    merged.delete(tool);
  }
  return unique.flatMap((each) => {
    const span = merged.get(each);
    // An event on a tool's own span tells of the same call.
    const events = each.events.filter(
      ({ type, name }) => !(isTool(each) && type === 'tool_call' && name === each.span.name),
    );
    return span ? [span, ...events] : events;
  });
}

function findWrapper(tool: OtlpSpan, byId: ReadonlyMap<string | undefined, OtlpSpan>): OtlpSpan | undefined {
  let above: OtlpSpan | undefined = tool;
  for (let depth = 0; depth < MAX_WRAPPERS && above?.parentId !== undefined; depth++) {
    above = byId.get(above.parentId);
    if (above && isTool(above)) return above;
  }
  return undefined;
}

function agree(a: SpanDraft, b: SpanDraft): boolean {
  const ids = [a.payload.call_id, b.payload.call_id];
  if (a.name !== b.name) return false;
  if (!ids.includes(undefined)) return ids[0] === ids[1];
  const given = [a.payload.arguments, b.payload.arguments];
  return given.includes(undefined) || isDeepStrictEqual(given[0], given[1]);
}

function combine(first: SpanDraft, second: SpanDraft): SpanDraft {
  const end = (second.end ?? -Infinity) > (first.end ?? -Infinity) ? second.end : first.end;
  const latencyMs = end === first.end ? first.latencyMs : undefined;
  return normalise({ ...first, end, latencyMs, payload: { ...second.payload, ...first.payload } });
}
