import { HotatoError, withNextStep } from '@hotato/base';
import {
  attributeSpeech,
  type Call,
  GET_TWO_CHANNELS,
  isRefusal,
  OVERLAP_IN_A_MIX,
  requireRecording,
} from '@hotato/core';
import { addSpeakers, type CallFile, openCall } from '@hotato/triage';
import { refuseIdleFlags } from './call.js';
import { readGivenEvidence, type TraceFlags } from './evidence.js';
import { MONO_KEYS, type MonoFlags, speakersFrom } from './speakers.js';

export const refuseMonoFlags = (flags: MonoFlags, needs: string): void => {
  refuseIdleFlags(flags, MONO_KEYS, needs);
  speakersFrom(flags);
};

export const refuseOnsetInMix = (): HotatoError =>
  new HotatoError(
    'mono_as_stereo',
    `--onset asks what the agent did when the caller cut in. ${OVERLAP_IN_A_MIX} ${GET_TWO_CHANNELS}`,
  );

/** One recording of either kind, with all that the flags say of it. Turns that were asked for must be of use. */
export function openWithEvidence(file: CallFile, flags: MonoFlags & TraceFlags): Call {
  const speakers = speakersFrom(flags);
  const opened = openCall(file);
  if (!requireRecording(opened).speech.isOneMix) {
    refuseIdleFlags(flags, MONO_KEYS, `a mono mix, and ${opened.name} has each party on its own channel. Name a mix`);
    if (flags.mono === undefined) return { ...opened, ...readGivenEvidence(flags) };
    throw new HotatoError('mode_conflict', `${opened.name} has two channels that differ. Name it with --stereo.`);
  }
  const given = readGivenEvidence({ ...flags, roles: undefined });
  const isAsked = MONO_KEYS.some((key) => flags[key] !== undefined);
  if (!isAsked && !flags.roles && !given.transcript) return { ...opened, ...given };
  const call = addSpeakers({ ...opened, ...given, diarization: undefined }, file.input, speakers);
  return isAsked ? requireSpeakers(call) : call;
}

export function requireSpeakers(call: Call): Call {
  const found = attributeSpeech(call);
  if (found && isRefusal(found)) throw new HotatoError('not_scorable', withNextStep(found));
  if (found) return call;
  throw new HotatoError(
    'mono_as_stereo',
    `Nothing says who speaks when in ${call.name}. For indicative response gaps, add a --transcript with speakers and times, --rttm FILE or --diarize. ${GET_TWO_CHANNELS}`,
  );
}
