// Ordinary OpenTelemetry. Its spans go to the port on which hotato's otlp() listens.
import { ROOT_CONTEXT, trace } from '@opentelemetry/api';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { BatchSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';

const { OTLP_PORT = '4318' } = process.env;
const exporter = new OTLPTraceExporter({ url: `http://127.0.0.1:${OTLP_PORT}/v1/traces` });
const provider = new TracerProvider({
  spanProcessors: [new BatchSpanProcessor({ exporter, scheduledDelayMillis: 200 })],
});
const tracer = provider.getTracer('refund-agent');

/** One trace for each call. Every span names the call, so that hotato can tell it from others at the same time. */
export function traceCall(callSid) {
  const start = (name, attributes, parent) =>
    tracer.startSpan(name, { attributes: { 'call.id': callSid, ...attributes } }, parent);
  const root = start('call');
  const running = new Set();

  function span(name, work, attributes) {
    const child = start(name, attributes, trace.setSpan(ROOT_CONTEXT, root));
    const done = work(child).finally(() => {
      child.end();
      running.delete(done);
    });
    running.add(done);
    return done;
  }

  function tool(name, run, args) {
    const record = async (child) => {
      const result = await run(args);
      child.setAttribute('gen_ai.tool.call.result', JSON.stringify(result));
      return result;
    };
    return span(`execute_tool ${name}`, record, {
      'gen_ai.operation.name': 'execute_tool',
      'gen_ai.tool.name': name,
      'gen_ai.tool.call.arguments': JSON.stringify(args),
    });
  }

  return { span, tool, end: () => Promise.allSettled(running).then(() => root.end()) };
}
