import { error, info, warning } from '@actions/core';
import { oneLine } from '@hotato/base';

/** The runner takes any line that starts with "::" for a command, so no line starts with a user's text. */
export const log = (message: string): void => info(`hotato: ${oneLine(message)}`);

export const warn = (message: string): void => warning(oneLine(message), { title: 'hotato' });

export interface Annotation {
  readonly level: 'error' | 'warning';
  readonly title: string;
  readonly message: string;
  readonly file?: string;
  readonly line?: number;
}

export function annotate({ level, title, message, file, line }: Annotation): void {
  ({ error, warning })[level](oneLine(message), {
    title: oneLine(title),
    file: file && oneLine(file),
    startLine: line,
  });
}
