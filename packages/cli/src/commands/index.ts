import type { CommandDefinition } from '../command.js';
import { fixtureCreate } from './fixture-create.js';
import { run } from './run.js';

export const COMMANDS: readonly CommandDefinition[] = [run, fixtureCreate];

export const GROUPS: Readonly<Record<string, string>> = {
  fixture: 'make labelled calls from your recordings',
};
