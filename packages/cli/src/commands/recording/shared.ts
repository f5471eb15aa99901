import { loadCall } from '@hotato/api';
import { HotatoError, withNextStep } from '@hotato/base';
import { type Call, refuseMix } from '@hotato/core';
import type { CallFile } from '@hotato/triage';
import type { Command } from 'commander';
import { type AudioFlags, addAudioFlags, addLabelFlags, type LabelFlags } from '../../flags/call.js';
import { requireInput, toCallFile } from '../triage/shared.js';

export type RecordingFlags = AudioFlags & LabelFlags;

export const addRecordingFlags = (command: Command, byDefault = 'what each moment suggests'): Command =>
  addLabelFlags(addAudioFlags(command.argument('[file]', 'the recording')), { required: false, byDefault });

/** Unlike `openCall`, it refuses a mono file. */
export function loadTwoChannels({ input, ...options }: CallFile): Call {
  const call = loadCall(input, options);
  // A pulled one loads, since it brings a transcript.
  const mix = call.transcript && refuseMix({ ...call, transcript: undefined });
  if (mix) throw new HotatoError('mono_as_stereo', withNextStep(mix));
  return call;
}

export const fileFrom = (command: string, flags: AudioFlags, named: string | undefined): CallFile =>
  toCallFile(requireInput(command, flags, named), flags);
