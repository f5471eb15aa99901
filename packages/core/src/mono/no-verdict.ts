import { callTime, seconds, withNextStep } from '@hotato/base';
import { type Call, requireRecording } from '../call/call.js';
import { lengthOf } from '../speech/spans.js';
import type { Expectation } from '../turns/label.js';
import { isRefusal, REFUSALS, type Refusal } from '../turns/refusal.js';
import { attributeSpeech } from './attribution.js';

export const GET_TWO_CHANNELS =
  "For a verdict, record each party on its own channel: turn on your platform's stereo or dual-channel recording, or let hotato call the agent.";

export const OVERLAP_IN_A_MIX =
  'In a mono mix, one voice hides the other while both speak, so it cannot show when the agent stopped, held or talked over the caller.';

/** Why a mix gets no verdict on a label or, without one, on the whole call. Undefined for two channels. */
export function refuseMix(call: Call, expect?: Expectation): Refusal | undefined {
  const { speech, sides } = requireRecording(call);
  if (!speech.isOneMix) return undefined;
  const refuse = (reason: string, atSec?: number): Refusal => ({ reason, atSec, nextStep: GET_TWO_CHANNELS });
  const found = attributeSpeech(call);
  if (!found)
    return sides.caller.input === sides.agent.input && sides.caller.channel === sides.agent.channel
      ? refuse('Both parties are in one signal, so the caller cannot be told from the agent.')
      : REFUSALS.oneMix();
  if (expect === 'yield' || expect === 'hold') return refuse(OVERLAP_IN_A_MIX);
  if (isRefusal(found)) return found;

  const [longest] = found.attribution.responseGaps.toSorted((one, other) => lengthOf(other) - lengthOf(one));
  const indicative = "A mono mix gives only indicative figures, since who spoke is another tool's word.";
  if (!longest) return refuse(`${indicative} It has no silence between the caller's speech and the agent's.`);
  const gap = `${seconds(lengthOf(longest))}, at ${callTime(longest.start)}`;
  return refuse(`${indicative} The longest response gap is ${gap}.`, longest.start);
}

/** Why the turns of a mix were not used, or how far they can be trusted. */
export function warnOfTurns(call: Call): readonly string[] {
  const found = attributeSpeech(call);
  if (found) return isRefusal(found) ? [withNextStep(found)] : found.warnings;
  return call.transcript?.some(({ isRecognised }) => !isRecognised)
    ? ['The transcript has no times, so it cannot say whose silence is whose. Export it with them.']
    : [];
}
