import { type RoutePoint, totalLength } from '@hotato/core';
import type { Act, Caller } from './caller.js';
import { EAR_SLACK_SEC, type HeardTurn } from './ear.js';
import { measureUnplayed } from './hang-up.js';
import { endedEarly, NO_SUCH_SILENCE, noGreeting, noReply } from './misses.js';
import type { Miss } from './moves.js';

interface Target extends Pick<RoutePoint, 'afterSec'>, Partial<Omit<RoutePoint, 'afterSec'>> {
  /** A stop of the agent's that is shorter than this is not the end of its reply. */
  readonly patienceSec?: number;
}

/** An agent that sends a sentence at a time runs low long before its end, so less than this share is never the end. */
const EARLIEST_END_SHARE = 0.6;
/** An agent that streams in real time may be this far ahead. */
const AHEAD_SEC = 1;
/** Speech that is this much longer than what came before a silence is the whole reply, with no tool to follow. */
const LONGER = { times: 1.5, plusSec: 0.5 } as const;

/** Waits until the agent has spoken that much of its reply, and gives the speech that it is then in. */
export function* reachSpeech(caller: Caller, target: Target): Act<HeardTurn | Miss> {
  const [{ ear }, { afterSec, stretch = 0, patienceSec = 0 }] = [caller, target];
  const { turnGapSec, minSpeechSec } = caller.manner.thresholds;
  let speech = yield* waitForReply(caller);
  if ('reason' in speech) return speech;
  const isDue = watchForPoint(caller, target);
  for (let [passed, spokenSec] = [0, 0]; ; passed++, speech = ear.turn) {
    // In a breath there is nothing to stop, and too soon after its own last sound this would not be a new turn.
    const earliestSec = Math.max(speech.start + 2 * minSpeechSec, caller.soundEndSec + turnGapSec + EAR_SLACK_SEC);
    const zeroSec = speech.start - spokenSec;
    const isThere = (): boolean => isDue(caller.now - zeroSec) && caller.now >= earliestSec - 1e-9 && ear.isSounding;
    while (ear.turn === speech && (passed < stretch || !isThere())) yield;
    if (ear.turn === speech) return speech;
    const aimSec = Math.max(afterSec, earliestSec - zeroSec);
    if (passed >= stretch) spokenSec += speech.end - speech.start;
    while (!ear.turn && caller.now < speech.end + patienceSec) yield;
    if (ear.turn && patienceSec > 0) continue;
    return passed < stretch ? NO_SUCH_SILENCE : endedEarly(spokenSec, aimSec, hasCutItself(caller, speech));
  }
}

/** Waits until the agent has been silent for that long before its reply, or inside it. */
export function* reachSilence(caller: Caller, target: Target): Act<Miss | undefined> {
  const [{ ear, asked }, { afterSec, stretch = 0, silenceSec = 0, patienceSec = 0 }] = [caller, target];
  const listStretches = (): HeardTurn[] => ear.turns.filter(({ end }) => end > (asked?.end ?? 0));
  const silentSince = (): number => listStretches().at(-1)?.end ?? asked?.end ?? 0;
  const first = stretch > 0 ? yield* waitForReply(caller) : undefined;
  if (first && 'reason' in first) return first;
  const waitSec = (): number => (listStretches().length < stretch ? patienceSec : silenceSec);
  while (listStretches().length <= stretch && (ear.turn || caller.now < silentSince() + waitSec())) yield;
  const heard = listStretches();
  const isLikeIt = heard.length === stretch && totalLength(heard) <= LONGER.times * afterSec + LONGER.plusSec;
  return isLikeIt ? undefined : NO_SUCH_SILENCE;
}

function* waitForReply(caller: Caller): Act<HeardTurn | Miss> {
  // An answer that the caller's own turn cut short is not the reply to it.
  const speech = yield* caller.reply((turn) => turn === caller.ear.turn || turn.end > (caller.asked?.end ?? 0));
  return speech ?? (caller.asked ? noReply() : noGreeting(caller.greetingWaitSec));
}

/** Tells, frame by frame, whether the point has come. A reply that was sent ahead shows how much of it is left. */
function watchForPoint({ line, manner }: Caller, { afterSec, leftSec }: Target): (spokenSec: number) => boolean {
  let isSentAhead = false;
  return (spokenSec) => {
    if (leftSec === undefined) return spokenSec >= afterSec - 1e-9;
    const unplayedSec = measureUnplayed(line, manner.sampleRate);
    isSentAhead ||= unplayedSec > leftSec + AHEAD_SEC;
    return isSentAhead ? unplayedSec <= leftSec && spokenSec >= EARLIEST_END_SHARE * afterSec : spokenSec >= afterSec;
  };
}

const hasCutItself = ({ manner, line, soundEndSec }: Caller, { start }: HeardTurn): boolean =>
  manner.hasEcho && (line.clearedAt.at(-1) ?? 0) > start && soundEndSec < start;
