import type { CommandDefinition } from '../../command.js';

export const RUBRIC_COMMANDS: readonly CommandDefinition[] = [];
