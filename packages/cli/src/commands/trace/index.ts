import type { CommandDefinition } from '../../command.js';

export const TRACE_COMMANDS: readonly CommandDefinition[] = [];
