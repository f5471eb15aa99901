import { VERSION } from '@hotato/core';
import type { RunCommand } from '@hotato/mcp';
import { Command, Option } from 'commander';
import type { CommandDefinition, Outcome } from './command.js';
import { COMMANDS, GROUPS } from './commands/index.js';
import { mcp } from './commands/mcp.js';
import { toHotatoError } from './errors.js';

const EXIT_CODES = '\nExit codes: 0 all passed, 1 something failed, 2 bad input or no verdict possible.';

const runForJson: RunCommand = (args) =>
  new Promise((resolve, reject) => {
    createProgram(args, ({ exitCode, json }) => resolve({ exitCode, document: json() }))
      .parseAsync(args, { from: 'user' })
      .catch((thrown: unknown) => reject(toHotatoError(thrown)));
  });

const DEFINITIONS: readonly CommandDefinition[] = [...COMMANDS, mcp(runForJson)];

export function createProgram(args: readonly string[], onOutcome: (outcome: Outcome) => void): Command {
  const program = new Command('hotato')
    .description('Tests voice agents: did it stop, hold and answer in time?')
    .version(VERSION)
    .addHelpText('afterAll', EXIT_CODES)
    .configureOutput({ outputError: () => undefined })
    .exitOverride();

  for (const definition of DEFINITIONS) {
    const command = definition.name.split(' ').reduce(subcommand, program).description(definition.summary);
    // Declaring a command's flags may load the code behind it, which the others should not pay for.
    if (definition.name.split(' ').every((word) => args.includes(word))) definition.configure(command);
    command
      .addOption(
        new Option('--format <format>', 'json prints exactly one document')
          .choices(['text', 'json', ...(definition.formats ?? [])])
          .default('text'),
      )
      .action(async () => onOutcome(await definition.run(command.opts(), command.args)));
  }
  program
    .command('jest')
    .description("run the project's Jest, accepting --hotato-suite; all other arguments go to Jest");
  return program;
}

function subcommand(parent: Command, name: string): Command {
  return (
    parent.commands.find((command) => command.name() === name) ?? parent.command(name).description(GROUPS[name] ?? '')
  );
}
