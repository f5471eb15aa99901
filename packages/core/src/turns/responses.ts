import { callTime, rounded, seconds } from '@hotato/base';
import type { Recording } from '../call/recording.js';
import { findStartFrom } from '../speech/spans.js';
import type { Turn } from './floor.js';
import type { Refusal } from './refusal.js';
import type { Turns } from './turns.js';

/** A silence this long is dead air. */
export const DEAD_AIR_SEC = 5;

/** The caller finishes a turn and waits. */
export interface Wait {
  readonly callerTurn: Turn;
  readonly waitedSec: number;
  /** False when the caller spoke again, or the audio ended, before any answer. */
  readonly answered: boolean;
}

/** A turn that ends while the agent talks, or that the agent starts over, is no wait. */
export function waitAfter({ knownUntilSec, thresholds }: Recording, turns: Turns, callerTurn: Turn): Wait | undefined {
  const answerSec = findStartFrom(turns.agent, callerTurn.end);
  const giveUpSec = Math.min(findStartFrom(turns.caller, callerTurn.end), knownUntilSec);
  const waitedSec = rounded(Math.min(answerSec, giveUpSec) - callerTurn.end);
  if (waitedSec < -thresholds.prematureSlackSec) return undefined;
  return { callerTurn, waitedSec: Math.max(0, waitedSec), answered: answerSec <= giveUpSec };
}

export function findWaits(recording: Recording, turns: Turns): Wait[] {
  return turns.caller.flatMap((callerTurn) => waitAfter(recording, turns, callerTurn) ?? []);
}

/** The test caller gives up on dead air. If the bound is longer than it waited, an answer may or may not have come in time. */
export function refuseUnanswered(waits: readonly Wait[], withinSec: number): Refusal | undefined {
  const wait = waits.find(
    ({ answered, waitedSec }) => !answered && waitedSec >= DEAD_AIR_SEC && waitedSec <= withinSec,
  );
  return (
    wait && {
      reason: `The test caller gave up after ${seconds(wait.waitedSec)} with no answer to its turn at ${callTime(wait.callerTurn.start)}.`,
      atSec: wait.callerTurn.start,
      nextStep: 'Lower the bound, or add pause() after that step to wait longer.',
    }
  );
}
