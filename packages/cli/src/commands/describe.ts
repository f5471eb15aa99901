import { readdirSync } from 'node:fs';
import { HotatoError, packageFile, paragraphs, quoteRefused, readJson, suggest, VERSION } from '@hotato/base';
import { HEADER } from '@hotato/report';
import type { CommandEntry, DescribeJson, ValueEntry } from '@hotato/schema';
import type { CommandDefinition } from '../command.js';
import { listExitCodes, TASK_CODES, VERDICT_CODES } from '../exit-codes.js';
import { LOOP } from '../help.js';

export const describe = (catalogue: () => readonly CommandEntry[]): CommandDefinition => ({
  name: 'describe',
  summary: 'list each command with its flags, exit codes and schema',
  exitCodes: TASK_CODES,
  schema: 'describe.schema.json',
  configure(command) {
    command.argument('[command...]', 'only this command or group, such as contract verify');
  },
  run(_, words) {
    const commands = chosen(catalogue(), words.join(' '));
    return {
      exitCode: 0,
      text: () => paragraphs(...commands.map(renderEntry)),
      json: (): DescribeJson => ({
        ...HEADER,
        kind: 'describe',
        version: VERSION,
        loop: LOOP,
        exit_codes: VERDICT_CODES,
        error_schema: 'error.schema.json',
        commands,
        schemas: readdirSync(packageFile('schema')).sort().map(schemaEntryOf),
        exit_code: 0,
      }),
    };
  },
});

function chosen(all: readonly CommandEntry[], wanted: string): readonly CommandEntry[] {
  const found = wanted === '' ? all : all.filter(({ name }) => `${name} `.startsWith(`${wanted} `));
  if (found.length > 0) return found;
  const names = all.map(({ name }) => name);
  throw new HotatoError('usage_error', `There is no command ${quoteRefused(wanted, names)}. ${suggest(wanted, names)}`);
}

function schemaEntryOf(name: string): DescribeJson['schemas'][number] {
  const { title, description } = readJson(packageFile('schema', name)).value as { title: string; description?: string };
  return { name, import: `hotato/schema/${name}`, title, description };
}

function renderEntry({ name, summary, flags, exit_codes, output_schema, ...entry }: CommandEntry): string {
  const usageOf = ({ name, required, variadic }: ValueEntry): string =>
    `${required ? '<' : '['}${name}${variadic ? '...' : ''}${required ? '>' : ']'}`;
  const inputs = [...entry.arguments.map((each) => ({ ...each, usage: usageOf(each) })), ...flags];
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
