import { rounded } from '@hotato/base';
import type { Recording } from '../call/recording.js';
import { bridge, lengthOf } from '../speech/spans.js';
import type { Role } from '../speech/speech.js';
import type { Turn } from './floor.js';

export type Turns = Readonly<Record<Role, readonly Turn[]>>;

/** No word is shorter. */
const MIN_WORD_SEC = 0.08;

/** Each party's speech as turns. The silences between the agent's turns are its stops. */
export function turnsOf({ speech, thresholds }: Recording): Turns {
  return {
    caller: bridge(speech.caller.spans, thresholds.turnGapSec).filter((turn) => lengthOf(turn) >= MIN_WORD_SEC),
    agent: bridge(speech.agent.spans, thresholds.minStopSec),
  };
}

/** How long the agent had been speaking when the caller cut in. */
export function secondsIntoTurn(recording: Recording, onsetSec: number): number {
  return rounded(onsetSec - (turnsOf(recording).agent.findLast(({ start }) => start < onsetSec)?.start ?? 0));
}
