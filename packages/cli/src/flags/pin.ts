import { TIME } from '@hotato/base';
import { type Call, checkId, DEFAULT_CLIPPING, type Label, type PinOptions, TURN } from '@hotato/core';
import type { Command } from 'commander';
import { type AudioFlags, addAudioFlags, addLabelFlags, callFrom, type LabelFlags, labelFrom } from './call.js';
import { toNumberParser } from './option.js';

export interface ClipFlags {
  readonly title?: string;
  readonly pre: number;
  readonly post: number;
  readonly clip: boolean;
  readonly leadIn: boolean;
  readonly turn?: number;
  readonly force?: boolean;
}

/** The flags of the commands that cut a moment out of a call. */
export interface PinFlags extends AudioFlags, LabelFlags, ClipFlags {
  readonly id: string;
  readonly onset: number;
  readonly out: string;
}

/** A moment to keep, and where. */
export interface Wanted extends PinOptions, Pick<PinFlags, 'id' | 'title' | 'out' | 'force'> {
  readonly label: Label & { readonly at: number };
  readonly readCall: () => Call;
  /** The files that the call is read from. */
  readonly inputs: readonly (string | undefined)[];
  /** Says which label was taken, where there were two. */
  readonly note?: string;
}

export function addClipFlags(command: Command, noun: string): Command {
  return command
    .option('--title <text>', 'a title that says what the moment is about')
    .option(
      '--pre <seconds>',
      'how much audio to keep before the moment',
      toNumberParser(TIME),
      DEFAULT_CLIPPING.preSec,
    )
    .option(
      '--post <seconds>',
      'how much audio to keep after the moment',
      toNumberParser(TIME),
      DEFAULT_CLIPPING.postSec,
    )
    .option('--no-clip', 'keep the whole call')
    .option('--no-lead-in', "keep none of the caller's earlier turns, which a replay plays to reach the moment")
    .option(
      '--turn <n>',
      "the agent's turn for a replay to go to; its greeting is 0 (default: the moment's own)",
      toNumberParser(TURN),
    )
    .option('--force', `replace a ${noun} with this id`);
}

export function addPinFlags(command: Command, help: { readonly noun: string; readonly out: string }): Command {
  addLabelFlags(addAudioFlags(command), { required: true })
    .requiredOption('--id <id>', 'a name for it, as lower-case words joined by hyphens')
    .requiredOption('--out <dir>', help.out);
  return addClipFlags(command, help.noun);
}

export const clippingFrom = ({ pre, post, clip, leadIn, turn }: ClipFlags): PinOptions => ({
  preSec: pre,
  postSec: post,
  clip,
  leadIn,
  turn,
});

/** Checks what can be checked before the call is read. */
export function pinFrom(flags: PinFlags): Wanted {
  checkId(flags.id);
  const label = { ...labelFrom(flags), at: flags.onset };
  const inputs = [flags.stereo, flags.caller, flags.agent];
  return { ...flags, ...clippingFrom(flags), label, inputs, readCall: () => callFrom(flags) };
}
