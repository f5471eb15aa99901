import { HotatoError, quoteCommand } from '@hotato/base';
import { findKeyFor, findOwnKey, readTrustedKeys, type SigningKey, withTrustedKeys } from '@hotato/contracts';
import type { Command, OptionValues } from 'commander';
import type { CommandDefinition } from '../command.js';

export interface TrustedKeysFlags {
  readonly trustedKeys?: string;
}

export interface SignFlags {
  /** Only a command that declares `--no-sign` has it, so no other signs. */
  readonly sign?: boolean;
}

export interface ReviewFlags {
  readonly reviewer?: string;
  readonly iAttestHumanReview?: boolean;
}

export const addTrustedKeysFlag = (command: Command): Command =>
  command.option('--trusted-keys <dir>', 'fail any contract that is not signed by a public key in this folder');

/** Holds every contract that the command verifies to `--trusted-keys`. */
export const withTrustedKeysFlag = <Definition extends CommandDefinition<OptionValues>>(
  command: Definition,
): Definition => ({
  ...command,
  configure(parser) {
    command.configure(parser);
    addTrustedKeysFlag(parser);
  },
  run(flags, args) {
    const run = (): ReturnType<CommandDefinition['run']> => command.run(flags, args);
    const { trustedKeys }: TrustedKeysFlags = flags;
    return trustedKeys === undefined ? run() : withTrustedKeys(readTrustedKeys(trustedKeys), run);
  },
});

export const addNoSignFlag = (command: Command): Command =>
  command.option('--no-sign', 'do not sign it with your key from "keys create"');

export function signerFrom(
  { sign, iAttestHumanReview }: SignFlags & ReviewFlags,
  folder: string,
): SigningKey | undefined {
  if (!sign) return undefined;
  return iAttestHumanReview ? findOwnKey() : findKeyFor(folder);
}

export const addReviewFlags = (command: Command): Command =>
  command
    .option('--reviewer <name>', 'the name of whoever chose the label')
    .option('--i-attest-human-review', 'sign a record that the reviewer has listened to this moment');

export function reviewFrom({ reviewer, iAttestHumanReview: isReviewed = false }: ReviewFlags): {
  readonly reviewer?: string;
  readonly isReviewed: boolean;
} {
  if (reviewer === undefined ? !isReviewed : reviewer.trim() !== '') return { reviewer, isReviewed };
  throw new HotatoError('missing_input', 'Say who reviewed the moment, with --reviewer NAME.');
}

export const warnOfNoRecord = (): string =>
  `Nothing signed the review, so it has no label record and is only asserted. Make a key with ${quoteCommand('keys create')}, and run this again with --force.`;
