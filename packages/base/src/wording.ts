import { hotatoCommand } from '@hotato/base/project';
import { clock } from './clock.js';

/** Users' text on one line, with no control codes: it can neither move the cursor nor start a workflow command. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]+/gu, ' ').replaceAll('##[', '## [');
}

/** Users' text, short enough for a message. */
export const clipped = (text: string, limit = 200): string => (text.length > limit ? `${text.slice(0, limit)}…` : text);

export function paragraphs(...parts: readonly (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

export function indent(text: string, by = '  '): string {
  return text.replace(/^(?=.)/gm, by);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** One argument of a command that the user will paste into a shell. */
export function shellWord(text: string): string {
  return /^[\w./:=@+,-]+$/.test(text) ? text : `'${oneLine(text).replaceAll("'", `'\\''`)}'`;
}

/** A path as an argument that cannot be taken for a flag. */
export const asArgument = (path: string): string => (path.startsWith('-') ? `./${path}` : path);

/** A path as one argument of a command that the user will paste. */
export const shellPath = (path: string): string => shellWord(asArgument(path));

/**
 * A command inside a sentence, as the user must type it, such as `"npx hotato init"`. A value that is not known is a
 * word in capitals. Call it as the message is built, and never at module level.
 */
export const quoteCommand = (args: string): string => `"${hotatoCommand(args)}"`;

/** Nothing, if there are no lines. */
export const section = (title: string, lines: readonly string[]): string | false =>
  lines.length > 0 && `${title}\n${indent(lines.join('\n'))}`;

/** One line for each row, with the columns aligned. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map(oneLine));
  const widths = cells[0]?.map((_, at) => cells.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0)) ?? [];
  return cells.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

/** A length of time, as every message writes it. */
export const seconds = (value: number): string => `${value.toFixed(2)} s`;

/** A place in a call, in a sentence: `37.20 s` in the first minute, and then `01:07.25`, as a player shows it. */
export const callTime = (timeSec: number): string =>
  Number(timeSec.toFixed(2)) < 60 ? seconds(timeSec) : clock(timeSec);

export const percent = (share: number): string => `${Number((share * 100).toFixed(1))} %`;

export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const snakeCase = (camelCase: string): string =>
  camelCase.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

const joinList = (items: readonly (string | number)[], type: Intl.ListFormatType): string =>
  new Intl.ListFormat('en-GB', { type }).format(items.map(String));

/** `a, b and c`. */
export const joinWithAnd = (items: readonly (string | number)[]): string => joinList(items, 'conjunction');

/** `a, b or c`. */
export const joinWithOr = (items: readonly (string | number)[]): string => joinList(items, 'disjunction');

/** Why something cannot be done, and then what to do about it. */
export const withNextStep = ({ reason, nextStep }: { readonly reason: string; readonly nextStep?: string }): string =>
  nextStep ? `${reason} ${nextStep}` : reason;
