import type { CommandDefinition } from '../../command.js';

export const CONTRACT_COMMANDS: readonly CommandDefinition[] = [];
