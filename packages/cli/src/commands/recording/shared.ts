import { loadCall } from '@hotato/api';
import type { Call } from '@hotato/core';
import type { CallFile } from '@hotato/triage';
import type { Command } from 'commander';
import { type AudioFlags, addAudioFlags, addLabelFlags, type LabelFlags } from '../../flags/call.js';
import { callFileOf, requireInput } from '../triage/shared.js';

export type RecordingFlags = AudioFlags & LabelFlags;

export const addRecordingFlags = (command: Command, byDefault = 'what each moment suggests'): Command =>
  addLabelFlags(addAudioFlags(command.argument('[file]', 'the recording')), { required: false, byDefault });

/** Unlike `openCall`, it refuses a mono file. */
export const callOf = ({ input, ...options }: CallFile): Call => loadCall(input, options);

export const fileFrom = (command: string, flags: AudioFlags, named: string | undefined): CallFile =>
  callFileOf(requireInput(command, flags, named), flags);
