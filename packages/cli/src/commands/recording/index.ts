import type { CommandDefinition } from '../../command.js';
import { exportCommand } from './export.js';
import { synth } from './synth.js';
import { trust } from './trust.js';

export const RECORDING_COMMANDS: readonly CommandDefinition[] = [trust, exportCommand, synth];
