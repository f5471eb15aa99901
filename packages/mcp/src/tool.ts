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
  /** A tool's result must be an object, so a command's bare list is put under this key. */
  readonly listName?: string;
  /** Throws on what the command would let a person do, but a model may not. */
  check?(values: Values): void;
}

export const toInputSchema = ({ parameters }: Tool): ZodObject =>
  strictObject(Object.fromEntries(Object.entries(parameters).map(([name, { type }]) => [name, type])));

/** A command's flags, by their long names, and its arguments. */
export interface Invocation {
  readonly command: string;
  readonly flags: ReadonlyMap<string, unknown>;
  readonly args: readonly string[];
}

export function toInvocation({ command, parameters }: Tool, values: Values): Invocation {
  const given = Object.entries(parameters).flatMap(([name, { flag }]) =>
    values[name] === undefined ? [] : { flag, value: values[name] },
  );
  return {
    command,
    flags: new Map(given.flatMap(({ flag, value }) => (flag ? [[flag, value]] : []))),
    args: given.flatMap(({ flag, value }) => (flag ? [] : String(value))),
  };
}
