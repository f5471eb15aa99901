import type { Recording } from '../call/recording.js';
import { lengthOf } from '../speech/spans.js';
import { floorAt, type Turn } from './floor.js';
import { findTurns, type Turns } from './turns.js';

/** A turn that the caller begins while the agent has the floor. */
export interface CutIn {
  readonly turn: Turn;
  /** What its length suggests: an interruption, or a backchannel. */
  readonly expect: 'yield' | 'hold';
}

export function findCutIns(recording: Recording, turns: Turns = findTurns(recording)): CutIn[] {
  return turns.caller
    .filter(({ start }) => floorAt(turns.agent, start).state === 'speaking')
    .map((turn) => ({ turn, expect: lengthOf(turn) >= recording.thresholds.minTurnSec ? 'yield' : 'hold' }));
}
