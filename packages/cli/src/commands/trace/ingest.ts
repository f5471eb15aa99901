import { toTraceJsonl } from '@hotato/conversation';
import type { CommandDefinition } from '../../command.js';
import { TASK_CODES } from '../../exit-codes.js';
import { addOutputFlags, convert, type OutputFlags } from './convert.js';

interface Flags extends OutputFlags {
  readonly otel: string;
}

export const traceIngest: CommandDefinition<Flags> = {
  name: 'trace ingest',
  summary: "turn OpenTelemetry spans, or a platform's call record, into a hotato trace",
  exitCodes: TASK_CODES,
  configure(command) {
    addOutputFlags(command.requiredOption('--otel <file>', 'OTLP JSON, or any other trace that hotato reads'));
  },
  run: (flags) => convert('trace-ingest', flags.otel, flags, (trace) => toTraceJsonl(trace, flags)),
};
