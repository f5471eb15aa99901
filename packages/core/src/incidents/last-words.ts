import { type Call, recordingOf } from '../call/call.js';
import { lengthOf } from '../speech/spans.js';
import type { Turn } from '../turns/floor.js';

/** English only. In another language, the length of the turn decides. */
const FAREWELL =
  /\b(good-?bye|bye|thanks|thank you|cheers|take care|see you|that'?s (all|it|everything)|have an? \w+ (day|night|evening|weekend|one)|you too)\b/i;

/** Whether a turn after which the agent never spoke again called for an answer. Undefined if there is no telling. */
export function needsAnswer(call: Call, turn: Turn): boolean | undefined {
  const words = (call.transcript ?? [])
    .filter(
      ({ role, start, end = start }) =>
        role === 'caller' && start !== undefined && end !== undefined && start < turn.end && end >= turn.start,
    )
    .at(-1)
    ?.text.replaceAll('’', "'");
  if (words?.trimEnd().endsWith('?')) return true;
  if (words !== undefined && FAREWELL.test(words)) return false;
  // With no words to go by, one short word is taken for "bye".
  return words === undefined && lengthOf(turn) < recordingOf(call).thresholds.minTurnSec ? false : undefined;
}
