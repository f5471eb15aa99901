import type { ExitCode } from '@hotato/base';
import type { Command, OptionValues } from 'commander';
import type { ExitCodes } from './exit-codes.js';

/** What a command has to say, in each format. Only the one that was asked for is built. */
export interface Outcome {
  readonly exitCode: ExitCode;
  readonly text: () => string;
  readonly json: () => object;
  /** Of a command that lists `md` among its formats. */
  readonly markdown?: () => string;
  /** The page that `--html` wrote, or null if it could not. */
  readonly reportPath?: string | null;
}

export interface CommandDefinition<Flags extends OptionValues = OptionValues> {
  /** The words that call it, such as `fixture create`. */
  readonly name: string;
  readonly summary: string;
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
