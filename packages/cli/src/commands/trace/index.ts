import type { CommandDefinition } from '../../command.js';
import { traceExport } from './export.js';
import { traceIngest } from './ingest.js';

export const TRACE_COMMANDS: readonly CommandDefinition[] = [traceIngest, traceExport];
