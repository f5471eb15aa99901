import type { Live } from '../call/live.js';
import type { Recording } from '../call/recording.js';
import { judgeAnswer } from './answer.js';
import { findAudioDoubt } from './audio-doubts.js';
import type { Turn } from './floor.js';
import { type ResolvedLabel, resolveLabel } from './label.js';
import { findDecisiveSpan, refuseLateness } from './lateness.js';
import { cueAt, refuseReturnedVoice, wasCleared, weighCue } from './line-evidence.js';
import { refuseLoss } from './loss.js';
import { measureMoment } from './moment.js';
import { findPacketDoubt, refuseHoldOrBurst } from './packet-doubts.js';
import { isRefusal, type Refusal } from './refusal.js';
import type { Turns } from './turns.js';
import { type JudgedMoment, joinStopAndAnswer, judgeStop } from './verdict.js';

/** Judges one turn of the caller's by the audio and, in a live call, by what the line showed. */
export function judgeTurn(
  recording: Recording,
  turns: Turns,
  turn: Turn,
  label: ResolvedLabel,
  live: Live | undefined,
): JudgedMoment | Refusal {
  const { yieldFirst, ...answer } = label;
  if (yieldFirst) {
    const stop = judgeTurn(recording, turns, turn, resolveLabel({ ...yieldFirst, expect: 'yield' }), live);
    return joinStopAndAnswer(stop, judgeTurn(recording, turns, turn, answer, live));
  }
  const outcome =
    label.expect === 'respond'
      ? judgeAnswer(
          recording,
          turns,
          turn,
          isPausedTurn(live, turn) ? { ...label, maxTalkOver: 0 } : label,
          live !== undefined,
        )
      : judgeCutIn(recording, turns, turn, label, live);
  if (!live) return outcome;
  const [span, marginSec] = isRefusal(outcome)
    ? [{ start: turn.start, end: turn.end + recording.thresholds.afterTurnSec }, null]
    : [findDecisiveSpan(outcome), outcome.marginSec];
  // An answer that came late was late, whatever became of it then.
  const isSlow = !isRefusal(outcome) && outcome.faults.includes('slow-response');
  const watched = { start: span.start, end: span.end + recording.thresholds.minStopSec };
  const lineDoubt =
    refuseLateness(live, span, marginSec) ??
    (isSlow ? undefined : (refuseHoldOrBurst(live, watched) ?? refuseReturnedVoice(live, watched))) ??
    refuseLoss(live, { ...span, marginSec });
  const agentTurn = cueAt(live, turn.start, recording.thresholds)?.turn;
  return lineDoubt ?? (isRefusal(outcome) ? outcome : { ...outcome, agentTurn });
}

/** Whether the script put a pause in this turn, which the agent must not speak into. */
const isPausedTurn = (live: Live | undefined, { start, end }: Turn): boolean =>
  live?.cues.some(({ at, until }) => until !== undefined && at < end && until > start) ?? false;

function judgeCutIn(
  recording: Recording,
  turns: Turns,
  turn: Turn,
  label: ResolvedLabel,
  live: Live | undefined,
): JudgedMoment | Refusal {
  const { thresholds } = recording;
  const moment = measureMoment(recording, turns, turn);
  const judged = isRefusal(moment) ? moment : judgeStop(recording, moment, label);
  if (isRefusal(judged)) return judged;
  const cue = cueAt(live, turn.start, thresholds);
  // Audio that is lost at a stop hides whether the voice broke off or faded out, however early the stop is.
  const stop = { ...findDecisiveSpan(judged), marginSec: 0, silenceSec: thresholds.minStopSec };
  const doubt =
    (live && findPacketDoubt(live, { expect: label.expect, bufferedSec: cue?.bufferedSec ?? 0 }, judged, thresholds)) ??
    (live && judged.didYield ? refuseLoss(live, stop) : undefined) ??
    findAudioDoubt(recording, judged, label, wasCleared(live, judged, thresholds));
  return doubt ?? (live && cue ? weighCue(recording, live, { ...cue, expect: label.expect }, judged) : judged);
}
