import { checkId, type Label, type PinOptions, TIME } from '@hotato/core';
import type { Command } from 'commander';
import { type AudioFlags, addAudioFlags, addLabelFlags, type LabelFlags, labelFrom, numberOf } from './flags.js';

/** The flags of the commands that cut a moment out of a call. */
export interface PinFlags extends AudioFlags, LabelFlags {
  readonly id: string;
  readonly onset: number;
  readonly out: string;
  readonly title?: string;
  readonly pre: number;
  readonly post: number;
  readonly clip: boolean;
  readonly force?: boolean;
}

export function addPinFlags(command: Command, help: { readonly noun: string; readonly out: string }): Command {
  return addLabelFlags(addAudioFlags(command), { required: true })
    .requiredOption('--id <id>', 'lower-case words joined by hyphens')
    .requiredOption('--out <dir>', help.out)
    .option('--title <text>', 'what the moment is about')
    .option('--pre <seconds>', 'audio to keep before the onset', numberOf(TIME), 2)
    .option('--post <seconds>', 'audio to keep after the onset', numberOf(TIME), 6)
    .option('--no-clip', 'keep the whole call')
    .option('--force', `replace a ${help.noun} with this id`);
}

/** Checks what can be checked before the call is read. */
export function pinFrom(flags: PinFlags): PinOptions & { readonly label: Label & { readonly at: number } } {
  checkId(flags.id);
  return { label: { ...labelFrom(flags), at: flags.onset }, preSec: flags.pre, postSec: flags.post, clip: flags.clip };
}
