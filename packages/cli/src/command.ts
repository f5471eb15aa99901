import type { ExitCode } from '@hotato/core';
import type { Command, OptionValues } from 'commander';

/** What a command has to say, in each format. Only the one that was asked for is built. */
export interface Outcome {
  readonly exitCode: ExitCode;
  readonly text: () => string;
  readonly json: () => object;
}

export interface CommandDefinition<Flags extends OptionValues = OptionValues> {
  /** The words that call it, such as `fixture create`. */
  readonly name: string;
  readonly summary: string;
  /** Declares its arguments and flags. */
  configure(command: Command): void;
  run(flags: Flags, args: readonly string[]): Outcome | Promise<Outcome>;
}
