import { isRecord } from '@hotato/base';
import { coerceToText } from '../coerce.js';
import { parseEmbedded } from '../embedded.js';
import type { Entry } from '../entry.js';
import { readLimits } from '../formats/voice-trace.js';
import type { Reader } from '../reading.js';
import { mergeDuplicates } from './duplicates.js';
import { addImpliedSpans } from './implied.js';
import { readSpan } from './span.js';
import { OWN, readAttributes, readNanos } from './values.js';

/** LiveKit and Pipecat give each call one value of these. */
const CALL_IDS = ['lk.job_id', 'conversation.id'];

/** OTLP: one export request, or one a line as the Collector's file exporter writes them. */
export const readOtlp: Reader = (root) => {
  const requests = root.lines();
  if (!requests.some((request) => request.has('resource_spans', 'batches'))) return undefined;
  const resources = requests.flatMap(listResources);
  const attributes = resources.flatMap((each) =>
    Object.entries(readAttributes(each.get('resource').get('attributes'))),
  );
  const { [OWN.origin]: exportedAt, [OWN.metadata]: exported, ...resource } = Object.fromEntries(attributes);
  const entries = listSpans(resources);
  if (entries.length === 0 && exported === undefined) {
    throw root.fault('has no spans in it. Flush the exporter before the process ends');
  }

  const origin = /^\d+$/.test(coerceToText(exportedAt)) ? BigInt(coerceToText(exportedAt)) : earliestStamp(entries);
  const read = entries.map((entry) => readSpan(entry, origin ?? 0n));
  const spans = mergeDuplicates(read);
  for (const key of CALL_IDS) {
    const calls = new Set(spans.flatMap(({ payload }) => payload[key] ?? [])).size;
    if (calls > 1) throw root.fault(`holds ${calls} calls, going by "${key}". Give one call a file`);
  }
  const metadata = parseEmbedded(exported);
  if (isRecord(metadata)) return { spans, ...readLimits(metadata) };
  return {
    ...addImpliedSpans(spans, root),
    origin: origin === undefined ? undefined : Number(origin) / 1e9,
    metadata: { ...resource, origin_unix_nano: origin?.toString() },
  };
};

export function listSpans(resources: readonly Entry[]): Entry[] {
  return resources
    .flatMap((each) => each.get('scope_spans', 'instrumentation_library_spans').items())
    .flatMap((scope) => scope.get('spans').items());
}

function listResources(request: Entry): Entry[] {
  if (request.has('resource_metrics', 'resource_logs') || request.has('resource_spans', 'batches')) {
    return request.get('resource_spans', 'batches').items();
  }
  throw request.fault('has no "resourceSpans", unlike the other lines. Keep one format in each file');
}

function earliestStamp(spans: readonly Entry[]): bigint | undefined {
  return spans
    .flatMap((span) => [span, ...span.get('events').items()])
    .flatMap((entry) => readNanos(entry.get('start_time_unix_nano', 'time_unix_nano')) ?? [])
    .reduce<bigint | undefined>((first, stamp) => (first === undefined || stamp < first ? stamp : first), undefined);
}
