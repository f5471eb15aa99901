import { readdirSync } from 'node:fs';
import {
  HotatoError,
  packageFile,
  paragraphs,
  quoteRefused,
  readJson,
  section,
  suggest,
  table,
  VERSION,
} from '@hotato/base';
import { HEADER } from '@hotato/report';
import type { CommandEntry, DescribeJson, FlagEntry, ValueEntry } from '@hotato/schema';
import type { Argument, Command, Option } from 'commander';
import { ALIASES } from '../aliases/table.js';
import { type CommandDefinition, listExitCodes, TASK_CODES, VERDICT_CODES } from '../command.js';
import { listLoop } from '../help.js';

export const describe = (
  catalogue: () => readonly CommandEntry[],
  respell: (words: readonly string[]) => readonly string[],
): CommandDefinition => ({
  name: 'describe',
  summary: 'list every command with its flags, exit codes and JSON schema',
  details:
    'It reads them from the parser itself, and lists the other spellings of command lines too. Its JSON also lists the schemas that ship.',
  examples: ['describe contract verify --format json'],
  exitCodes: TASK_CODES,
  schema: 'describe.schema.json',
  configure(command) {
    command.argument('[command...]', 'only this command or group, such as contract verify');
  },
  run(_, words) {
    const [wanted = ''] = respell(words).join(' ').split(' --');
    const commands = chosen(catalogue(), wanted);
    const aliases = ALIASES.filter(({ spelling, means }) => [spelling, means].some((line) => beginsWith(line, wanted)));
    return {
      exitCode: 0,
      text: () =>
        paragraphs(
          ...commands.map(renderEntry),
          section(
            'Other spellings',
            table(aliases.map(({ spelling, means }) => [`hotato ${spelling}`, `is  hotato ${means}`.trimEnd()])),
          ),
        ),
      json: (): DescribeJson => ({
        ...HEADER,
        kind: 'describe',
        version: VERSION,
        loop: listLoop(),
        exit_codes: VERDICT_CODES,
        error_schema: 'error.schema.json',
        commands,
        aliases,
        schemas: readdirSync(packageFile('schema')).sort().map(readSchemaEntry),
        exit_code: 0,
      }),
    };
  },
});

const beginsWith = (line: string, words: string): boolean => words === '' || `${line} `.startsWith(`${words} `);

function chosen(all: readonly CommandEntry[], wanted: string): readonly CommandEntry[] {
  const found = all.filter(({ name }) => beginsWith(name, wanted));
  if (found.length > 0) return found;
  const names = all.map(({ name }) => name);
  throw new HotatoError('usage_error', `There is no command ${quoteRefused(wanted, names)}. ${suggest(wanted, names)}`);
}

function readSchemaEntry(name: string): DescribeJson['schemas'][number] {
  const { title, description } = readJson(packageFile('schema', name)).value as { title: string; description?: string };
  return { name, import: `hotato/schema/${name}`, title, description };
}

function renderEntry({ name, summary, flags, exit_codes, output_schema, ...entry }: CommandEntry): string {
  const renderUsage = ({ name, required, variadic }: ValueEntry): string =>
    `${required ? '<' : '['}${name}${variadic ? '...' : ''}${required ? '>' : ']'}`;
  const inputs = [...entry.arguments.map((each) => ({ ...each, usage: renderUsage(each) })), ...flags];
  const width = Math.max(...inputs.map(({ usage }) => usage.length));
  return [
    `hotato ${name}: ${summary}`,
    ...inputs.map((each) => `  ${each.usage.padEnd(width)}  ${each.description}${notesOn(each)}`),
    `  ${listExitCodes(exit_codes)}`,
    ...(output_schema ? [`  JSON: hotato/schema/${output_schema}`] : []),
  ].join('\n');
}

function notesOn({ required, choices, default: byDefault }: ValueEntry): string {
  const notes = [
    required && 'required',
    choices && `one of: ${choices.join(', ')}`,
    byDefault !== undefined && `default: ${JSON.stringify(byDefault)}`,
  ].filter(Boolean);
  return notes.length > 0 ? ` (${notes.join('; ')})` : '';
}

/** Read from the parser, so that it cannot differ from what the command accepts. */
export function toEntry(definition: CommandDefinition & { readonly section: string }, parser: Command): CommandEntry {
  const { name, section, summary, exitCodes, schema } = definition;
  return {
    name,
    section,
    summary,
    arguments: parser.registeredArguments.map(toArgumentEntry),
    flags: parser.options.map(toFlagEntry),
    exit_codes: exitCodes ?? VERDICT_CODES,
    output_schema: schema ?? null,
  };
}

const toArgumentEntry = (argument: Argument): ValueEntry => ({
  name: argument.name(),
  description: argument.description,
  required: argument.required,
  variadic: argument.variadic,
  choices: argument.argChoices,
  default: argument.defaultValue,
});

const toFlagEntry = (option: Option): FlagEntry => ({
  name: option.long ?? option.flags,
  usage: option.flags,
  description: option.description,
  value: option.required ? 'required' : option.optional ? 'optional' : 'none',
  required: option.mandatory,
  variadic: option.variadic,
  choices: option.argChoices,
  default: option.defaultValue,
});
