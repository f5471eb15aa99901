import type { CommandDefinition } from '../../command.js';
import { demo } from './demo.js';
import { doctor } from './doctor.js';
import { start } from './start.js';

export const FIRST_RUN_COMMANDS: readonly CommandDefinition[] = [demo, start, doctor];
