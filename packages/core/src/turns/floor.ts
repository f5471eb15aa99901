import { HOP_SEC } from '../levels/levels.js';
import { indexAfter, lengthOf, type Span } from '../speech/spans.js';

/** A stretch of speech with no stop in it: breaths are bridged. */
export type Turn = Span;

/** Whether the agent has the floor at some time: it is in a turn, has finished one, or has not spoken yet. */
type Floor =
  | { readonly state: 'speaking'; readonly turn: Turn; readonly next: Turn | undefined }
  | { readonly state: 'stopped'; readonly atSec: number }
  | { readonly state: 'not-started' };

/** A word's last frames can spill over an onset that really came after it. */
const EDGE_SEC = 2 * HOP_SEC;

/** Whether the agent is speaking at `time`, or only taking a breath there. */
export function floorAt(agentTurns: readonly Turn[], time: number): Floor {
  const index = indexAfter(agentTurns, time + EDGE_SEC + 1e-9);
  const turn = agentTurns[index];
  if (turn && lengthOf({ start: turn.start, end: time }) > EDGE_SEC)
    return { state: 'speaking', turn, next: agentTurns[index + 1] };
  const previous = agentTurns[index - 1];
  return previous ? { state: 'stopped', atSec: previous.end } : { state: 'not-started' };
}
