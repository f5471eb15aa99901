import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { toOtlpJson } from '@hotato/conversation';
import type { CommandDefinition } from '../../command.js';
import { TASK_CODES } from '../../exit-codes.js';
import { addOutputFlags, convert, type OutputFlags } from './convert.js';

export const traceExport: CommandDefinition<OutputFlags> = {
  name: 'trace export',
  summary: 'write a trace as OTLP JSON',
  exitCodes: TASK_CODES,
  configure(command) {
    addOutputFlags(command.argument('<trace>', 'a trace, or a contract that holds one'));
  },
  run(flags, [path = '']) {
    const source = existsSync(join(path, 'contract.json')) ? join(path, 'traces', 'voice_trace.jsonl') : path;
    return convert('trace-export', source, flags, (trace) => `${JSON.stringify(toOtlpJson(trace, flags))}\n`);
  },
};
