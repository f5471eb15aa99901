import { callTime, seconds } from '@hotato/base';
import type { Cue, Live } from '../call/live.js';
import { findFirstIn, type Span } from '../speech/spans.js';
import type { Thresholds } from '../thresholds.js';
import { refuseHiddenLoss, refuseUnheard } from './loss.js';
import type { Refusal } from './refusal.js';
import { type JudgedMoment, restsOnStop } from './verdict.js';

/** Even a sender that keeps time has about this much audio waiting to be played. */
const USUAL_BACKLOG_SEC = 0.06;
const SEND_ON_TIME = 'Have the agent send each packet when it is due.';

/** A hold or a burst leaves it unknown what one side would have heard of the other. */
export function refuseHoldOrBurst({ holds = [], bursts = [] }: Live, watched: Span): Refusal | undefined {
  const [hold, burst] = [holds, bursts].map((spans) => findFirstIn(spans, watched));
  if (hold) {
    return {
      reason: `The agent had the call on hold from ${callTime(hold.start)}, and could not hear the caller.`,
      atSec: hold.start,
      nextStep: 'Check its log, and play the moment where the agent is on the line.',
      isUnclear: true,
    };
  }
  if (!burst) return undefined;
  return {
    reason: `At ${callTime(burst.start)} the agent sent seconds of audio at once. A phone would drop most of it.`,
    atSec: burst.start,
    nextStep: SEND_ON_TIME,
    isUnclear: true,
  };
}

/** Packets have no connection to close and no way to clear, so only their coming shows what the agent did at a cut-in. */
export function findPacketDoubt(
  live: Live,
  { expect, bufferedSec }: Pick<Cue, 'expect' | 'bufferedSec'>,
  moment: JudgedMoment,
  { minStopSec }: Thresholds,
): Refusal | undefined {
  if (!live.losses) return undefined;
  if (!restsOnStop({ expect }, moment)) return refuseBacklog(bufferedSec, moment);
  if (!moment.passed) return undefined;
  const { unheardFromSec = Infinity } = live;
  return unheardFromSec < moment.talksUntilSec + minStopSec
    ? refuseUnheard(unheardFromSec)
    : refuseHiddenLoss(live, moment);
}

/** First packets that were held up look like audio that was sent ahead, and make a stop seem that much later. */
function refuseBacklog(bufferedSec: number, { marginSec }: JudgedMoment): Refusal | undefined {
  if (bufferedSec <= USUAL_BACKLOG_SEC || Math.abs(marginSec ?? Infinity) > bufferedSec) return undefined;
  return {
    reason: `When the caller cut in, ${seconds(bufferedSec)} of the agent's audio was waiting, which is enough to turn the verdict. It was sent ahead, or the network held up its start.`,
    nextStep: `Run the test again. If it happens each time, ${SEND_ON_TIME.toLowerCase()}`,
    isUnclear: true,
  };
}
