import type { Tracer } from '@opentelemetry/api';
import { InMemorySpanExporter, type ReadableSpan, SimpleSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';

/** The spans that OpenTelemetry's own SDK records while `work` runs. */
export function recordSpans(work: (tracer: Tracer) => void): ReadableSpan[] {
  const exporter = new InMemorySpanExporter();
  work(new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter })] }).getTracer('agent'));
  return exporter.getFinishedSpans();
}
