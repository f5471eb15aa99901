import type { ExitCode } from '@hotato/base';
import { HotatoError } from '@hotato/base';
import { HEADER } from '@hotato/report';
import type { CommandEntry } from '@hotato/schema';
import type { Command, OptionValues } from 'commander';

/** What a command has to say, in each format. Only the one that was asked for is built. */
export interface Outcome {
  readonly exitCode: ExitCode;
  readonly text: () => string;
  readonly json: () => object;
  /** Of a command that lists `md` among its formats. */
  readonly markdown?: () => string;
  /** Set by a command that has streamed its output itself. */
  readonly isPrinted?: boolean;
  /** The page that `--html` wrote, or null if it could not. */
  readonly reportPath?: string | null;
}

/** For a command whose JSON is a few plain fields. It gives them the header and the exit code. */
export const toOutcome = (
  fields: { kind: string; [key: string]: unknown },
  text: string,
  exitCode: ExitCode = 0,
): Outcome => ({
  exitCode,
  text: () => text,
  json: () => ({ ...HEADER, ...fields, exit_code: exitCode }),
});

export interface CommandDefinition<Flags extends OptionValues = OptionValues> {
  /** The words that call it, such as `fixture create`. */
  readonly name: string;
  /** One line, for a list of commands. */
  readonly summary: string;
  /** Whole sentences that follow the summary, in the command's help and in the reference. */
  readonly details?: string;
  /** Command lines, without the word `hotato`. */
  readonly examples?: readonly string[];
  /** What `--format` takes beside `text` and `json`. */
  readonly formats?: readonly string[];
  /** The default is `VERDICT_CODES`. */
  readonly exitCodes?: ExitCodes;
  /** The name of the file in schema/ that its JSON fits, if there is one. */
  readonly schema?: `${string}.schema.json`;
  /** Declares its arguments and flags. */
  configure(command: Command): void;
  /** Called in place of `run`, with the whole command line, when the parser refuses it. */
  onBadUsage?(args: readonly string[]): void;
  run(flags: Flags, args: readonly string[]): Outcome | Promise<Outcome>;
}

/** What each exit code that a command can give means. */
type ExitCodes = CommandEntry['exit_codes'];

export const VERDICT_CODES: ExitCodes = {
  0: 'all passed',
  1: 'something failed',
  2: 'bad input or no verdict',
};

/** Of a command that makes or shows something, and judges nothing. */
export const TASK_CODES: ExitCodes = { 0: 'done', 2: 'bad input' };

/** Of a command that keeps or changes a moment, which it scores first. */
export const MOMENT_CODES: ExitCodes = { 0: 'done', 2: 'bad input, or a moment that cannot be scored' };

export const INCIDENT_CODES: ExitCodes = {
  0: 'done, whatever was found',
  1: 'with --fail-on, an incident of at least that severity',
  2: 'bad input or nothing to examine, or with --fail-on a call that got no verdict',
};

export const listExitCodes = (codes: ExitCodes): string =>
  `Exit codes: ${Object.entries(codes)
    .map(([code, meaning]) => `${code} ${meaning}`)
    .join('; ')}.`;

export function toHotatoError(thrown: unknown): HotatoError {
  if (thrown instanceof HotatoError) return thrown;
  return new HotatoError(
    'internal_error',
    `This is a bug in hotato; please report it with the command you ran. ${String(thrown)}`,
  );
}
