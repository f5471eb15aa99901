import type { Recording } from '../call/recording.js';
import { loudestIn } from '../speech/channel.js';
import { faintIn, separationDb } from '../speech/clarity.js';
import { findStartFrom, lengthOf, spanFrom, totalLength, within } from '../speech/spans.js';
import { COMMOTION, DOUBT, EDGES } from '../tuning.js';
import { floorAt, type Turn } from './floor.js';
import type { Expectation, ResolvedLabel } from './label.js';
import { QUICKEST_REPLY_SEC } from './line-evidence.js';
import { REFUSALS, type Refusal } from './refusal.js';
import { guessLabel, type Turns } from './turns.js';
import { findDeadline, type JudgedMoment, restsOnStop } from './verdict.js';

/** Refuses a verdict that another fair reading of the audio would reverse. */
export function findAudioDoubt(
  recording: Recording,
  moment: JudgedMoment,
  label: ResolvedLabel,
  wasCleared: boolean,
): Refusal | undefined {
  if (!restsOnStop(label, moment))
    return (
      refuseFaintSpeech(recording, moment, label) ??
      (moment.passed ? refuseInaudibleSound(recording, moment) : undefined)
    );
  return (
    refuseDrownedStop(recording, moment) ?? (moment.passed && !wasCleared ? refuseSentencePause(moment) : undefined)
  );
}

/** What was taken for the agent's speech may be a background that went on after it. */
function refuseFaintSpeech(
  { speech, thresholds }: Recording,
  moment: JudgedMoment,
  label: ResolvedLabel,
): Refusal | undefined {
  const { onsetSec, talksUntilSec } = moment;
  const lullSec = thresholds.minStopSec + DOUBT.softEdgesSec;
  const lull = faintIn(speech.agent, { start: onsetSec, end: findDeadline(moment, label) + lullSec }).find(
    (span) => lengthOf(span) >= lullSec && talksUntilSec - span.start > DOUBT.trailingOffSec,
  );
  return lull && REFUSALS.faintAgent(lull.start);
}

/** On a silent channel the least rustle counts as a sound, but talking through one that no agent could hear proves nothing. */
function refuseInaudibleSound(
  { speech }: Recording,
  { onsetSec, callerTurnEndSec }: JudgedMoment,
): Refusal | undefined {
  const sound = { start: onsetSec - EDGES.lateOnsetSec, end: callerTurnEndSec };
  const belowDb = speech.agent.channel.peakDb - loudestIn(speech.caller.channel, sound);
  return belowDb > COMMOTION.inaudibleDb ? REFUSALS.inaudibleCaller(onsetSec, belowDb) : undefined;
}

/** Noise hides soft syllables, so that a breath looks like a stop, and a stop comes early. */
function refuseDrownedStop({ speech, thresholds }: Recording, moment: JudgedMoment): Refusal | undefined {
  const { onsetSec, talksUntilSec, marginSec, resume } = moment;
  const separation = separationDb(speech.agent, { start: onsetSec, end: talksUntilSec + thresholds.minStopSec });
  if (separation >= DOUBT.clearDb) return undefined;
  const hiddenSec = (DOUBT.clearDb - separation) * DOUBT.hiddenSecPerDb;
  const mayBeABreath = (resume?.resumeGapSec ?? Infinity) - hiddenSec < thresholds.minStopSec;
  const mayBeLater = Math.abs(marginSec ?? Infinity) < hiddenSec;
  return mayBeABreath || mayBeLater ? REFUSALS.tooNoisy(onsetSec, separation) : undefined;
}

/** An agent that ends a sentence, and starts the next over the caller, has not given way. */
function refuseSentencePause({ ending, talksUntilSec, callerTurnEndSec, resume }: JudgedMoment): Refusal | undefined {
  const pauseSec = resume?.resumeGapSec ?? Infinity;
  const goesOn =
    pauseSec < DOUBT.longestSentencePauseSec && talksUntilSec + pauseSec < callerTurnEndSec + QUICKEST_REPLY_SEC;
  return ending === 'faded' && goesOn ? REFUSALS.sentencePause(talksUntilSec, pauseSec) : undefined;
}

/** An agent that is drowned seems silent, so a caller who cuts in on it seems only to take an ordinary turn. */
export function findHiddenCutIn(
  { speech, thresholds }: Recording,
  turns: Turns,
  expect: Expectation,
): Refusal | undefined {
  for (const turn of turns.caller) {
    if (guessLabel(turn, thresholds) !== expect || floorAt(turns.agent, turn.start).state === 'speaking') continue;
    const separation = separationDb(speech.agent, { start: turn.start, end: turn.start });
    if (separation < thresholds.minSeparationDb) return REFUSALS.tooNoisy(turn.start, separation);
    const sound = spanFrom(speech.agent.others, turn.start);
    if (sound?.kind === 'static' && sound.start <= turn.start) return REFUSALS.hiddenByStatic(turn.start);
  }
  return undefined;
}

/** What was taken for an answer within `withinSec` may be a background that plays while the caller waits. */
export function findAnswerDoubt(
  recording: Recording,
  turns: Turns,
  asked: readonly Turn[],
  withinSec: number,
): Refusal | undefined {
  const turn = asked.find((each) => isAnsweredFaintly(recording, turns, each, withinSec));
  return turn && REFUSALS.faintAgent(turn.end);
}

function isAnsweredFaintly({ speech, thresholds }: Recording, turns: Turns, turn: Turn, withinSec: number): boolean {
  const deadline = turn.end + withinSec;
  if (findStartFrom(turns.caller, turn.end) <= deadline) return false;
  const [lull] = faintIn(speech.agent, { start: turn.end, end: deadline + thresholds.minStopSec });
  if (!lull || lull.start > turn.end + QUICKEST_REPLY_SEC || lull.end <= deadline) return false;
  const heard = within(speech.agent.spans, lull);
  const isInTime = (heard[0]?.start ?? Infinity) <= deadline;
  return isInTime && totalLength(heard) > DOUBT.trailingOffSec;
}
