import { capitalise, paragraphs, VERSION, withProgress } from '@hotato/base';
import type { RunCommand } from '@hotato/mcp';
import type { CommandEntry } from '@hotato/schema';
import { Command, Option } from 'commander';
import { expandAliases } from './aliases/expand.js';
import type { CommandDefinition, Outcome } from './command.js';
import { toHotatoError } from './command.js';
import { describe, toEntry } from './commands/describe.js';
import { GROUPS, type ListedCommand, SECTIONS, type Sections } from './commands/index.js';
import { jest } from './commands/jest.js';
import { mcp } from './commands/mcp.js';
import { explainRefusal, explainRefusedValues, refuseRepeatedFlags } from './flags/refused.js';
import { addCommandLists, renderHelpEnding } from './help.js';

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
  'For coding agents': [mcp(runForJson), describe(catalogue, (words) => expandAliases(words, FIRST_WORDS))],
};
export const DEFINITIONS: readonly ListedCommand[] = Object.entries(ALL).flatMap(([section, commands]) =>
  commands.map((each) => ({ ...each, section })),
);

const FIRST_WORDS = ['help', ...DEFINITIONS.map(({ name }) => name.split(' ')[0] as string)];

export function toParserSpelling(args: readonly string[]): readonly string[] {
  if (args.includes('lab') && args.every((arg) => ['lab', 'help', '--help', '-h'].includes(arg))) return ['lab'];
  const line = expandAliases(args, FIRST_WORDS);
  if (line[0] !== 'help') return line;
  // As a flag, it reaches a subcommand too. It would hide a misspelt command, though.
  const topic = expandAliases(line.slice(1), FIRST_WORDS);
  return FIRST_WORDS.includes(topic[0] ?? 'help') ? [...topic, '--help'] : topic;
}

export function createProgram(args: readonly string[], onOutcome: (outcome: Outcome) => void): Command {
  const program = new Command('hotato')
    .version(VERSION)
    // Otherwise `contract verify contracts --version 2` would print hotato's version, check nothing and exit 0.
    .enablePositionalOptions()
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .configureOutput({ outputError: () => undefined });
  throwOnExit(program);

  // Only the help and a misspelling need them all.
  const named = DEFINITIONS.filter(({ name }) => name.split(' ')[0] === args[0]);
  for (const definition of named.length > 0 ? named : DEFINITIONS) {
    const words = definition.name.split(' ');
    const command = words.reduce(subcommand, program).summary(definition.summary);
    // Declaring a command's flags may load the code behind it, which the others should not pay for.
    if (words.every((word) => args.includes(word)) && !namesSubcommand(args, definition)) declare(definition, command);
    throwOnExit(command, () => definition.onBadUsage?.(args));
    command.action(async () => onOutcome(await withProgress(() => definition.run(command.opts(), command.args))));
  }
  addCommandLists(program, DEFINITIONS);
  return program;
}

/** A command's own flags would take the values that are meant for its subcommand, as in `benchmark compare --out F`. */
const namesSubcommand = (args: readonly string[], { name: parent }: CommandDefinition): boolean =>
  DEFINITIONS.some(({ name }) => name.startsWith(`${parent} `) && `${args.join(' ')} `.startsWith(`${name} `));

export function declare(definition: CommandDefinition, command: Command): Command {
  command.description(paragraphs(`${capitalise(definition.summary)}.`, definition.details));
  definition.configure(command);
  refuseRepeatedFlags(command);
  command.hook('preSubcommand', (_, child) =>
    command.error(`Put the flags after "${definition.name} ${child.name()}".`),
  );
  command.addHelpText('after', () => renderHelpEnding(definition));
  if (definition.name === jest.name) return command;
  command.addOption(
    new Option('--format <format>', 'what to print; json is exactly one document')
      .choices(['text', 'json', ...(definition.formats ?? [])])
      .default('text'),
  );
  explainRefusedValues(command);
  return command;
}

/** The parser would end the process, after help as after a fault. */
function throwOnExit(command: Command, onBadUsage?: () => void): Command {
  return command.exitOverride((error) => {
    if (error.exitCode === 0) throw error;
    onBadUsage?.();
    throw explainRefusal(error, command);
  });
}

function subcommand(parent: Command, name: string): Command {
  return (
    parent.commands.find((command) => command.name() === name) ??
    throwOnExit(parent.command(name)).description(GROUPS[name] ?? '')
  );
}
