import type { CommandDefinition } from '../../command.js';
import { rubricRun } from './run.js';

export const RUBRIC_COMMANDS: readonly CommandDefinition[] = [rubricRun];
