import { callTime, seconds } from '@hotato/base';
import type { Live } from '../call/live.js';
import { indexAfter, lengthOf, type Span, totalLength } from '../speech/spans.js';
import { findTolerance } from './lateness.js';
import type { Refusal } from './refusal.js';
import type { JudgedMoment } from './verdict.js';

/** A longer loss can hide a whole word, so nothing stands in for it. */
export const MAX_CONCEALED_SEC = 0.2;
/** Loss is heavy above both of these. The caller's audio has then been harmed too, most likely. */
const HEAVY = { share: 0.12, sec: 0.1 };
/** A shorter stretch has too few packets to show a share. */
const NEAR_SEC = 0.5;
/** The detector can place an edge this far from the packet that made it. */
const EDGE_SEC = 0.05;
const TRY_AGAIN = 'Run the test again, or from a machine with a better path to the agent.';

/** What a verdict rests on. Its `end` is the time that was measured. */
interface DecisiveSpan extends Span {
  /** How far that time can be off without turning the verdict. */
  readonly marginSec?: number | null;
  /** How long the agent must then have stayed silent. */
  readonly silenceSec?: number;
}

const findLosses = ({ losses = [] }: Live, start: number, end: number): Span[] =>
  losses.slice(indexAfter(losses, start), indexAfter(losses, end) + 1).filter((loss) => loss.start <= end);

export const refuseUnheard = (fromSec: number): Refusal => ({
  reason: `No packet came from the agent after ${callTime(fromSec)}, so it may have died, or the line with it.`,
  atSec: fromSec,
  nextStep:
    'Check its log. If it is well, have it send silence or comfort noise while it is quiet, or cut in with something that it answers.',
  isUnclear: true,
});

function refuseForLosses({ unheardFromSec }: Live, losses: readonly Span[], atSec: number): Refusal {
  if (unheardFromSec !== undefined && losses.at(-1)?.start === unheardFromSec) return refuseUnheard(unheardFromSec);
  return {
    reason: `The network lost or held up ${seconds(totalLength(losses))} of the agent's audio near ${callTime(atSec)}, so the call cannot be judged there.`,
    atSec,
    nextStep: TRY_AGAIN,
    isUnclear: true,
  };
}

/** Refuses where loss is heavy, where one loss could hide a word, or where the very edge that was timed is lost. */
export function refuseLoss(live: Live, { start, end, marginSec, silenceSec = 0 }: DecisiveSpan): Refusal | undefined {
  const near = findLosses(live, start - NEAR_SEC, end + NEAR_SEC);
  if (totalLength(near) > Math.max(HEAVY.sec, HEAVY.share * (end - start + 2 * NEAR_SEC)))
    return refuseForLosses(live, near, start);
  const long = findLosses(live, start, end + silenceSec).filter((loss) => lengthOf(loss) > MAX_CONCEALED_SEC);
  if (long[0]) return refuseForLosses(live, long, long[0].start);
  const atEdge = findLosses(live, end - EDGE_SEC, end + EDGE_SEC);
  return totalLength(atEdge) > findTolerance(marginSec) ? refuseForLosses(live, atEdge, end) : undefined;
}

/** The loss of a reply's last packets leaves no trace. So on a line that loses any, a stop may be later than it seems. */
export function refuseHiddenLoss({ losses = [] }: Live, { marginSec }: JudgedMoment): Refusal | undefined {
  const longestSec = losses.reduce((most, loss) => Math.max(most, lengthOf(loss)), 0);
  const hiddenSec = Math.min(longestSec, MAX_CONCEALED_SEC) + EDGE_SEC;
  if (longestSec === 0 || marginSec === null || marginSec >= hiddenSec) return undefined;
  return {
    reason: `The network lost some of the agent's audio in this call, which could hide ${seconds(hiddenSec)} at its stop. It stopped with only ${seconds(marginSec)} to spare.`,
    nextStep: TRY_AGAIN,
    isUnclear: true,
  };
}

/** A break in the agent's audio that meets a loss may be the network's doing. */
export function refuseBreak(live: Live, { start, end }: Span): Refusal | undefined {
  const losses = findLosses(live, start - EDGE_SEC, end + EDGE_SEC);
  return losses.length > 0 ? refuseForLosses(live, losses, start) : undefined;
}
