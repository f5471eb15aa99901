import { overlapSec, type Recording, type Segment, type Transcript, totalLength, within } from '@hotato/core';
import type { CallRecord } from '@hotato/schema';

type Channel = 0 | 1;

/** A transcript settles the order when this much speech fits it, and this many times more than fits the other order. */
const MIN_FIT = { seconds: 1, ratio: 3 };

/** Undefined where the sources are silent or disagree, since a wrong order would turn every verdict round. */
export function orderOf(
  recording: Recording,
  transcript: Transcript | undefined,
  { platform, flag }: { readonly platform?: Channel; readonly flag?: Channel },
): NonNullable<CallRecord['original_order']> | undefined {
  const heard = transcript && callerChannelIn(recording, transcript);
  if (platform !== undefined && (heard ?? platform) === platform)
    return { caller_channel: platform, known_from: 'platform' };
  if (platform === undefined && heard !== undefined) return { caller_channel: heard, known_from: 'transcript' };
  return flag === undefined ? undefined : { caller_channel: flag, known_from: 'flag' };
}

/** Which channel has speech when the transcript says that the caller speaks. Time when both have says nothing. */
function callerChannelIn({ speech }: Recording, transcript: Transcript): Channel | undefined {
  const channels = [speech.caller.spans, speech.agent.spans] as const;
  const aloneSec = (channel: Channel, { start = 0, end = start }: Segment): number =>
    totalLength(within(channels[channel], { start, end })) - overlapSec(...channels, { start, end });
  const fitSec = (caller: Channel, agent: Channel): number =>
    transcript.reduce((sum, segment) => {
      if (segment.start === undefined || (segment.role !== 'caller' && segment.role !== 'agent')) return sum;
      return sum + aloneSec(segment.role === 'caller' ? caller : agent, segment);
    }, 0);
  const [straight, crossed] = [fitSec(0, 1), fitSec(1, 0)];
  if (Math.max(straight, crossed) < Math.max(MIN_FIT.seconds, MIN_FIT.ratio * Math.min(straight, crossed)))
    return undefined;
  return straight > crossed ? 0 : 1;
}
