import { isSwappedByTranscript, type Recording, type Transcript } from '@hotato/core';
import type { CallRecord } from '@hotato/schema';

type Channel = 0 | 1;

/** Undefined where the sources are silent or disagree, since a wrong order would turn every verdict round. */
export function orderOf(
  recording: Recording,
  transcript: Transcript | undefined,
  { platform, flag }: { readonly platform?: Channel; readonly flag?: Channel },
): NonNullable<CallRecord['original_order']> | undefined {
  const isSwapped = transcript && isSwappedByTranscript(recording, transcript);
  const heard = isSwapped === undefined ? undefined : isSwapped ? 1 : 0;
  if (platform !== undefined && (heard ?? platform) === platform)
    return { caller_channel: platform, known_from: 'platform' };
  if (platform === undefined && heard !== undefined) return { caller_channel: heard, known_from: 'transcript' };
  return flag === undefined ? undefined : { caller_channel: flag, known_from: 'flag' };
}
