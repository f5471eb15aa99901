import { type Call, requireRecording } from '../call/call.js';
import { endingAt } from '../speech/readings.js';
import { lengthOf, type Span, spanFrom } from '../speech/spans.js';
import { WAITS } from '../tuning.js';
import { floorAt, type Turn } from '../turns/floor.js';
import { DEFAULT_RESPONSE_SEC } from '../turns/label.js';
import { DEAD_AIR_SEC } from '../turns/responses.js';
import type { Turns } from '../turns/turns.js';
import type { Severity } from './incident.js';

/** The silence after a turn of the caller's. */
export interface SilenceAfterTurn extends Span {
  readonly turn: Turn;
}

/** English only. In another language, a turn is neither a question nor a farewell. */
const FAREWELL =
  /\b(good-?bye|bye|thanks|thank you|cheers|take care|see you|that['’]?s (all|it|everything)|have an? \w+ (day|night|evening|weekend|one)|you too)\b/i;

/** What a turn was, by its words. Without them it is only one `word`, or `other`. */
function nameTurn(call: Call, turn: Turn): 'question' | 'farewell' | 'word' | 'other' {
  const words = call.transcript?.findLast(
    ({ role, start = Infinity, end = start }) => role === 'caller' && start < turn.end && end >= turn.start,
  )?.text;
  if (!words) return lengthOf(turn) < requireRecording(call).thresholds.minTurnSec ? 'word' : 'other';
  if (words.trimEnd().endsWith('?')) return 'question';
  return FAREWELL.test(words) ? 'farewell' : 'other';
}

/** How bad it is that the agent never spoke after these turns. A recording may simply run on after a goodbye. */
export function rateFinalSilence(call: Call, turns: Turns, all: readonly SilenceAfterTurn[]): Severity | undefined {
  const pauses = all.filter(({ turn }) => nameTurn(call, turn) !== 'farewell');
  const [first] = pauses;
  // A test caller stays on only to be answered.
  if (!first || call.live) return call.live && 'critical';

  const isSentence = (turn: Turn | undefined): boolean => turn !== undefined && nameTurn(call, turn) !== 'word';
  const nextTurn = (pause: SilenceAfterTurn): Turn | undefined => spanFrom(turns.caller, pause.end);
  const retries = pauses.filter(nextTurn);
  const lastReply = turns.agent.at(-1);
  const hasAnswered = lastReply !== undefined && (turns.caller[0] as Turn).end <= lastReply.start;
  const wasCutShort =
    floorAt(turns.agent, first.turn.start).state === 'speaking' &&
    endingAt(requireRecording(call).speech.agent, (lastReply as Turn).end) === 'cut';

  const criticalSigns = [
    pauses.some(({ turn }) => nameTurn(call, turn) === 'question'),
    retries.some((pause) => lengthOf(pause) >= DEAD_AIR_SEC),
    retries.some(
      (pause) => lengthOf(pause) > DEFAULT_RESPONSE_SEC && isSentence(pause.turn) && isSentence(nextTurn(pause)),
    ),
    retries.length > 1 && isSentence(first.turn),
    (!hasAnswered || wasCutShort) && isSentence(first.turn),
  ];
  const doubtfulSigns = [
    pauses.some(({ turn }) => isSentence(turn)),
    retries.some((pause) => lengthOf(pause) >= WAITS.longestPauseSec),
    retries.length > 1,
    !hasAnswered,
  ];
  if (criticalSigns.includes(true)) return 'critical';
  return doubtfulSigns.includes(true) ? 'warning' : undefined;
}
