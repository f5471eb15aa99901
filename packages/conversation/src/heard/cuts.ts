import { type Live, type Span, spanFrom } from '@hotato/core';

/** Audio that the agent had sent, and that was never played. */
export interface Loss {
  readonly at: number;
  readonly droppedSec: number;
}

/** A clear may fall in a pause between two sentences. */
const LOSS_AFTER_SEC = 0.9;
/** An agent stops this soon after the caller's last sound, if that is why it stops. */
const REACTION_SEC = 0.5;
/** Less is the silence at the end of a reply. */
const MIN_DROPPED_SEC = 0.1;

/** The clears and hang-ups that took some of the agent's audio away, in order of time. */
export function listLosses(live: Live | undefined): Loss[] {
  const clears = (live?.clears ?? []).filter(({ isPause }) => !isPause);
  const cutOffs = (live?.faults ?? []).filter(({ kind }) => kind === 'cut-off');
  // What was waiting is only the least that the agent had left to say.
  const unsaid = live?.hungUpOn
    ? [{ at: live.hungUpOn.at, droppedSec: live.hungUpOn.unplayedSec + MIN_DROPPED_SEC }]
    : [];
  return [...clears, ...unsaid, ...cutOffs.map(({ start, sizeSec }) => ({ at: start, droppedSec: sizeSec }))]
    .filter(({ droppedSec }) => droppedSec >= MIN_DROPPED_SEC)
    .sort((one, other) => one.at - other.at);
}

export const findLoss = (losses: readonly Loss[], speech: Span): Loss | undefined =>
  losses.find(({ at }) => at > speech.start && at <= speech.end + LOSS_AFTER_SEC);

/** Whether the caller was speaking, or just had been, when the agent's speech ended. */
export const isCutInOn = (caller: readonly Span[], endSec: number): boolean =>
  (spanFrom(caller, endSec - REACTION_SEC)?.start ?? Infinity) < endSec;
