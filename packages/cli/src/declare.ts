import { capitalise, paragraphs, section } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import { type Command, Option } from 'commander';
import { type CommandDefinition, listExitCodes, VERDICT_CODES } from './command.js';
import { jest } from './commands/jest.js';
import { explainRefusedValues, explainUsageError, refuseRepeatedFlags } from './flags/refused.js';

/** What follows a command's flags in its help. */
const renderHelpEnding = ({ examples = [], exitCodes = VERDICT_CODES }: CommandDefinition): string =>
  `\n${paragraphs(section('Examples:', examples.map(hotatoCommand)), listExitCodes(exitCodes))}`;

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
export function throwOnExit(command: Command, onBadUsage?: () => void): Command {
  return command.exitOverride((error) => {
    if (error.exitCode === 0) throw error;
    onBadUsage?.();
    throw explainUsageError(error, command);
  });
}
