import type { Segment, Transcript } from '../call/evidence.js';
import type { Recording } from '../call/recording.js';
import { overlapSec, totalLength, within } from '../speech/spans.js';
import type { Role } from '../speech/speech.js';
import type { Turns } from './turns.js';

/** Which way a call's evidence leans: that its parties are as they were read, or the other way round. */
export interface OrderHint {
  readonly isSwapped: boolean;
  /** Whether this call shows it alone. Otherwise it takes many that agree. */
  readonly isStrong: boolean;
}

/** A transcript settles the order when this much speech fits it, and this many times more than fits the other order. */
const MIN_FIT = { seconds: 1, ratio: 3 };
/** An agent mostly says more than its caller, and often twice as much. */
const TALK_RATIOS = [1.25, 2];

/**
 * Whether the caller's lines in a timed transcript fall on the channel that was taken for the agent's, and the other way
 * round. Time in which both channels have speech counts for neither order. Undefined if neither fits clearly better.
 */
export function isSwappedByTranscript({ speech }: Recording, transcript: Transcript): boolean | undefined {
  const aloneSec = (role: Role, { start = 0, end = start }: Segment): number =>
    totalLength(within(speech[role].spans, { start, end })) -
    overlapSec(speech.caller.spans, speech.agent.spans, { start, end });
  const fitSec = (caller: Role, agent: Role): number =>
    transcript.reduce((sum, segment) => {
      // Recognised speech has its role from its channel, so it agrees with any order.
      if (
        segment.isRecognised ||
        segment.start === undefined ||
        (segment.role !== 'caller' && segment.role !== 'agent')
      )
        return sum;
      return sum + aloneSec(segment.role === 'caller' ? caller : agent, segment);
    }, 0);
  const [straight, crossed] = [fitSec('caller', 'agent'), fitSec('agent', 'caller')];
  if (Math.max(straight, crossed) < Math.max(MIN_FIT.seconds, MIN_FIT.ratio * Math.min(straight, crossed)))
    return undefined;
  return crossed > straight;
}

/** Whether this call alone shows that its channels are swapped. */
export const looksSwapped = ({ order }: { readonly order?: OrderHint }): boolean =>
  order?.isSwapped === true && order.isStrong;

/** By a timed transcript, or else by who speaks first and who speaks more. */
export function hintAtOrder(recording: Recording, turns: Turns, transcript?: Transcript): OrderHint | undefined {
  const [[callerTurn], [agentTurn]] = [turns.caller, turns.agent];
  if (recording.speech.isOneMix || !callerTurn || !agentTurn) return undefined;
  const isSwapped = transcript && isSwappedByTranscript(recording, transcript);
  if (isSwapped !== undefined) return { isSwapped, isStrong: true };
  // Speaking first is one vote for being the agent, and each ratio that a party's speech passes is another.
  const ratio = totalLength(recording.speech.caller.spans) / totalLength(recording.speech.agent.spans);
  const votes = TALK_RATIOS.reduce(
    (sum, least) => sum + Number(ratio > least) - Number(ratio < 1 / least),
    Math.sign(agentTurn.start - callerTurn.start),
  );
  return votes === 0 ? undefined : { isSwapped: votes > 0, isStrong: Math.abs(votes) > TALK_RATIOS.length };
}
