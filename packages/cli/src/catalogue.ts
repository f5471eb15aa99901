// Every command. This is a bundle of its own, which `run` does without.
import type { RunCommand } from '@hotato/mcp';
import type { CommandEntry } from '@hotato/schema';
import { Command } from 'commander';
import { expandAliases } from './aliases/expand.js';
import { type CommandDefinition, toHotatoError } from './command.js';
import { describe, toEntry } from './commands/describe.js';
import { type ListedCommand, SECTIONS, type Sections } from './commands/index.js';
import { mcp } from './commands/mcp.js';
import { declare, throwOnExit } from './declare.js';

export { COMMAND_GROUPS } from './commands/index.js';
export { addCommandLists } from './help.js';

const runForJson: RunCommand = async ({ command, flags, args }) => {
  try {
    const definition = DEFINITIONS.find(({ name }) => name === command) as CommandDefinition;
    // The declared flags hold the defaults, and the rules that each value must meet.
    const declared = declare(
      definition,
      throwOnExit(new Command(command).configureOutput({ outputError: () => undefined })),
    );
    for (const option of declared.options.filter(({ long = '' }) => flags.has(long))) {
      const value = flags.get(option.long as string);
      declared.setOptionValue(option.attributeName(), option.parseArg?.(String(value), undefined) ?? value);
    }
    // A model must not approve anything with the key of the person who started it.
    const { exitCode, json } = await definition.run({ ...declared.opts(), sign: false }, args);
    return { exitCode, document: json() };
  } catch (thrown) {
    throw toHotatoError(thrown);
  }
};

const catalogue = (): CommandEntry[] =>
  DEFINITIONS.map((definition) => toEntry(definition, declare(definition, new Command())));

/** The last two work on the others. */
const ALL: Sections = {
  ...SECTIONS,
  'For coding agents': [mcp(runForJson), describe(catalogue, (words) => expandAliases(words, () => FIRST_WORDS))],
};
export const DEFINITIONS: readonly ListedCommand[] = Object.entries(ALL).flatMap(([section, commands]) =>
  commands.map((each) => ({ ...each, section })),
);

export const FIRST_WORDS: readonly string[] = ['help', ...DEFINITIONS.map(({ name }) => name.split(' ')[0] as string)];
