import { callTime, rounded, seconds } from '@hotato/base';
import type { Recording } from '../call/recording.js';
import { blocksIn, levelAtShare } from '../speech/blocks.js';
import { separationDb } from '../speech/clarity.js';
import { indexAfter, overlapSec, type Span, spanFrom } from '../speech/spans.js';
import type { Party } from '../speech/speech.js';
import { findAnswerDoubt } from './audio-doubts.js';
import { floorAt, type Turn } from './floor.js';
import type { ResolvedLabel } from './label.js';
import { REFUSALS, type Refusal } from './refusal.js';
import { waitAfter } from './responses.js';
import type { Turns } from './turns.js';
import { type Fault, type JudgedMoment, withVerdict } from './verdict.js';

/** Judges a caller's turn by a `respond` label: did the agent let it finish, and then answer in time? */
export function judgeAnswer(
  recording: Recording,
  turns: Turns,
  turn: Turn,
  label: ResolvedLabel,
  isLive: boolean,
): JudgedMoment | Refusal {
  const { speech, thresholds } = recording;
  const [within, { maxTalkOver, quietWithin }] = [label.within as number, label];
  const floor = floorAt(turns.agent, turn.start);
  // The agent's last word may spill just past the onset, and is no early start.
  const freeFromSec = floor.state === 'stopped' ? floor.atSec : turn.start;
  const next = floor.state === 'speaking' ? floor.next : turns.agent[indexAfter(turns.agent, freeFromSec)];
  const earlySec = rounded(turn.end - (next?.start ?? Infinity));
  const isEarly = earlySec > thresholds.prematureSlackSec;
  const talkOverSec = isEarly
    ? overlapSec(speech.caller.spans, speech.agent.spans, { start: turn.end - earlySec, end: turn.end })
    : 0;
  const overdue = { start: Math.min(turn.end, turn.start + (quietWithin ?? Infinity)), end: turn.end };
  const overdueSec = overlapSec(speech.caller.spans, speech.agent.spans, overdue);
  const wait = waitAfter(recording, turns, turn);
  const waitedSec = wait?.waitedSec ?? 0;

  const sound = nameSoundIn(speech.agent, { start: turn.end, end: turn.end + waitedSec });

  const reasons = new Map<Fault, string>();
  // With no talk-over allowed, even a word that fits into the caller's pause cuts in.
  if (maxTalkOver !== null && (talkOverSec > maxTalkOver || (isEarly && maxTalkOver === 0)))
    reasons.set(
      'early-start',
      `The agent started ${seconds(earlySec)} before the caller had finished, and talked over them for ${seconds(talkOverSec)} (allowed: ${seconds(maxTalkOver)}).`,
    );
  else if (overdueSec > thresholds.prematureSlackSec)
    reasons.set(
      'early-start',
      `The agent talked over the caller for ${seconds(overdueSec)} when they had already been speaking for ${seconds(quietWithin as number)}, by which time it should have been silent.`,
    );
  if (waitedSec > within) {
    const what = wait?.answered
      ? `The agent took ${seconds(waitedSec)} to answer`
      : `The caller waited ${seconds(waitedSec)} and got no answer`;
    const remark = sound ? ` Its channel held ${sound}, which is no speech.` : '';
    reasons.set('slow-response', `${what} (allowed: ${seconds(within)}).${remark}`);
  }
  const isAnswered = wait ? wait.answered : isEarly;
  if (reasons.size === 0 && !isAnswered)
    return isLive && sound ? REFUSALS.mistookASound(sound) : REFUSALS.noResponseAt(turn.start);
  if (reasons.size === 0 && speech.agentVoice === 'none') return REFUSALS.noVoice();
  const endSec = rounded(turn.end + waitedSec);
  const window = { start: turn.start, end: endSec };
  // An agent that was never heard may be drowned, if it speaks about as loudly as the caller.
  const separation =
    turns.agent.length > 0
      ? separationDb(speech.agent, window)
      : speech.caller.channel.peakDb - levelAtShare(blocksIn(speech.agent.channel.louderDb, window), 0.5);
  if (separation < thresholds.minSeparationDb) return REFUSALS.tooNoisy(turn.start, separation);
  const doubt = reasons.size === 0 && findAnswerDoubt(recording, turns, [turn], within);
  if (doubt) return doubt;

  const overlapMarginSec =
    maxTalkOver === 0 ? thresholds.prematureSlackSec - earlySec : (maxTalkOver ?? Infinity) - talkOverSec;
  const overdueMarginSec = overdueSec > 0 ? thresholds.prematureSlackSec - overdueSec : Infinity;
  const marginSec = rounded(Math.min(within - waitedSec, overlapMarginSec, overdueMarginSec));
  const moment = {
    onsetSec: turn.start,
    callerTurnEndSec: turn.end,
    windowEndSec: endSec,
    talksUntilSec: endSec,
    didStop: false,
    didYield: false,
    secondsToYield: null,
    talkOverSec,
    ending: null,
    responseGapSec: wait?.answered ? waitedSec : null,
    prematureStartSec: isEarly ? earlySec : 0,
    resume: null,
  };
  return withVerdict(moment, reasons, marginSec);
}

const SOUND_NAMES = { tone: 'a tone', noise: 'a noise', static: 'static' } as const;

/** The first sound in `wait` that is no speech. */
function nameSoundIn({ others }: Party, wait: Span): string | undefined {
  const sound = spanFrom(others, wait.start);
  return sound && sound.start < wait.end ? `${SOUND_NAMES[sound.kind]} at ${callTime(sound.start)}` : undefined;
}
