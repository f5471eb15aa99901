import type { ToolAnnotations } from '@modelcontextprotocol/server';
import { strictObject, type ZodObject, type ZodType } from 'zod';

export interface Parameter {
  readonly type: ZodType;
  /** The command's flag for it. With none, it is the command's argument. */
  readonly flag?: `--${string}`;
}

export type Values = Readonly<Record<string, unknown>>;

/** A command under another name. It can be given only the flags that are listed here. */
export interface Tool {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly annotations: ToolAnnotations;
  readonly command: string;
  readonly parameters: Readonly<Record<string, Parameter>>;
  /** Throws on what the command would let a person do, but a model may not. */
  check?(values: Values): void;
}

export const schemaOf = ({ parameters }: Tool): ZodObject =>
  strictObject(Object.fromEntries(Object.entries(parameters).map(([name, { type }]) => [name, type])));

/** Written so that no value can be taken for a flag. */
export function commandLineOf({ command, parameters }: Tool, values: Values): string[] {
  const given = Object.entries(parameters)
    .map(([name, { flag }]) => ({ flag, value: values[name] }))
    .filter(({ value }) => value !== undefined && value !== false);
  return [
    ...command.split(' '),
    ...given.flatMap(({ flag, value }) => (flag ? (value === true ? flag : `${flag}=${value}`) : [])),
    '--',
    ...given.flatMap(({ flag, value }) => (flag ? [] : String(value))),
  ];
}
