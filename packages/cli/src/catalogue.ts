import type { Argument, Command, Option } from 'commander';
import type { CommandDefinition } from './command.js';
import { type ExitCodes, VERDICT_CODES } from './exit-codes.js';
import { sectionOf } from './help.js';

/** These three are as schema/describe.schema.json has them. */
export interface CommandEntry {
  readonly name: string;
  readonly section: string;
  readonly summary: string;
  readonly arguments: readonly ValueEntry[];
  readonly flags: readonly FlagEntry[];
  readonly exit_codes: ExitCodes;
  readonly output_schema: string | null;
}

export interface ValueEntry {
  readonly name: string;
  readonly description: string;
  readonly required: boolean;
  readonly variadic: boolean;
  readonly choices?: readonly string[];
  readonly default?: unknown;
}

export interface FlagEntry extends ValueEntry {
  readonly usage: string;
  readonly value: 'required' | 'optional' | 'none';
}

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
