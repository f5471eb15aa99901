import { VERSION, withProgress } from '@hotato/base';
import { addCommandLists, COMMAND_GROUPS, DEFINITIONS, FIRST_WORDS } from '@hotato/cli/catalogue';
import { Command } from 'commander';
import { expandAliases } from './aliases/expand.js';
import type { CommandDefinition, Outcome } from './command.js';
import { run } from './commands/run.js';
import { declare, throwOnExit } from './declare.js';

export function toParserSpelling(args: readonly string[]): readonly string[] {
  if (args.includes('lab') && args.every((arg) => ['lab', 'help', '--help', '-h'].includes(arg))) return ['lab'];
  const line = expandAliases(args, () => FIRST_WORDS);
  if (line[0] !== 'help') return line;
  // As a flag, it reaches a subcommand too. It would hide a misspelt command, though.
  const topic = expandAliases(line.slice(1), () => FIRST_WORDS);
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

  // Scripts call `run` once for each clip, so it does not wait for the other commands to load.
  const isRun = args[0] === run.name;
  const definitions = isRun ? [run] : findDefinitions(args[0]);
  for (const definition of definitions) {
    const words = definition.name.split(' ');
    const command = (isRun ? program.command(run.name) : words.reduce(subcommand, program)).summary(definition.summary);
    // Declaring a command's flags may load the code behind it, which the others should not pay for.
    if (words.every((word) => args.includes(word)) && !namesSubcommand(args, definition, definitions))
      declare(definition, command);
    throwOnExit(command, () => definition.onBadUsage?.(args));
    command.action(async () => onOutcome(await withProgress(() => definition.run(command.opts(), command.args))));
  }
  if (!isRun) addCommandLists(program, DEFINITIONS);
  return program;
}

/** Only the help and a misspelling need them all. */
function findDefinitions(firstWord: string | undefined): readonly CommandDefinition[] {
  const named = DEFINITIONS.filter(({ name }) => name.split(' ')[0] === firstWord);
  return named.length > 0 ? named : DEFINITIONS;
}

/** A command's own flags would take the values that are meant for its subcommand, as in `benchmark compare --out F`. */
const namesSubcommand = (
  args: readonly string[],
  { name: parent }: CommandDefinition,
  all: readonly CommandDefinition[],
): boolean => all.some(({ name }) => name.startsWith(`${parent} `) && `${args.join(' ')} `.startsWith(`${name} `));

function subcommand(parent: Command, name: string): Command {
  return (
    parent.commands.find((command) => command.name() === name) ??
    throwOnExit(parent.command(name)).description(COMMAND_GROUPS[name] ?? '')
  );
}
