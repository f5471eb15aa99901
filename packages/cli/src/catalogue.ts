import type { CommandEntry, FlagEntry, ValueEntry } from '@hotato/schema';
import type { Argument, Command, Option } from 'commander';
import type { CommandDefinition } from './command.js';
import { VERDICT_CODES } from './exit-codes.js';
import { sectionOf } from './help.js';

/** Read from the parser, so that it cannot differ from what the command accepts. */
export function entryOf({ name, summary, exitCodes, schema }: CommandDefinition, parser: Command): CommandEntry {
  return {
    name,
    section: sectionOf(name),
    summary,
    arguments: parser.registeredArguments.map(argumentEntryOf),
    flags: parser.options.filter(({ hidden }) => !hidden).map(flagEntryOf),
    exit_codes: exitCodes ?? VERDICT_CODES,
    output_schema: schema ?? null,
  };
}

const argumentEntryOf = (argument: Argument): ValueEntry => ({
  name: argument.name(),
  description: argument.description,
  required: argument.required,
  variadic: argument.variadic,
  choices: argument.argChoices,
  default: argument.defaultValue,
});

const flagEntryOf = (option: Option): FlagEntry => ({
  name: option.long ?? option.flags,
  usage: option.flags,
  description: option.description,
  value: option.required ? 'required' : option.optional ? 'optional' : 'none',
  required: option.mandatory,
  variadic: option.variadic,
  choices: option.argChoices,
  default: option.defaultValue,
});
