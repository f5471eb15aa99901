import type { CommandDefinition } from '../../command.js';
import { autopsy } from './autopsy.js';
import { pin } from './pin.js';
import { promote } from './promote.js';
import { analyze, scan } from './scan.js';

export const TRIAGE_COMMANDS: readonly CommandDefinition[] = [autopsy, scan, analyze, pin, promote];
