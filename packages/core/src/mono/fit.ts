import { callTime, percent, rounded } from '@hotato/base';
import { LETTERS_PER_SEC } from '../call/pace.js';
import { bridge, indexAfter, lengthOf, pickEvenly, type Span, totalLength, within } from '../speech/spans.js';
import { TURN_GAP_SEC } from '../thresholds.js';
import type { Refusal } from '../turns/refusal.js';
import type { ClaimedTurn } from './speakers.js';

/** How far a source's time may be from the audio's. Some platforms round theirs to whole seconds. */
export const TURN_SLACK_SEC = 0.6;
/** With a smaller share of the turns on the speech, they may as well be another call's. */
const MIN_FIT = 0.6;

/** A shorter one is too common to show that a turn starts there. */
const PAUSE_SEC = 0.3;
const SEARCH = { reachSec: 60, stepSec: 0.1, turns: 60 };
/** A few turns can be laid on any speech. It takes this many to overrule their own clock by more than `nearSec`. */
const SHIFT = { nearSec: 1, minTurns: 5, minFit: 0.7 };
/** A placement that scores this share of the best one's cannot be ruled out. */
const RIVAL_SHARE = 0.85;

/** Turns on the audio's clock. */
export interface Fit {
  readonly turns: readonly ClaimedTurn[];
  readonly offsetSec: number;
  /** The share of them that begin and end where speech does. */
  readonly share: number;
}

/** A turn, and which of its edges the audio can confirm. */
interface Claim extends ClaimedTurn {
  readonly isStartHidden: boolean;
  readonly isEndHidden: boolean;
  readonly nextSec: number;
}

interface Placement {
  readonly turns: readonly ClaimedTurn[];
  readonly offsetSec: number;
  readonly score: number;
}

/** Finds the one shift that lays the turns on the speech, or says why there is none. */
export function fitTurns(given: readonly ClaimedTurn[], spans: readonly Span[], durationSec: number): Fit | Refusal {
  const speech = bridge(spans, PAUSE_SEC);
  const search = (reachSec: number): Placement[] =>
    listReadings(given).flatMap((turns) => listPlacements(turns, speech, reachSec));
  const near = search(SHIFT.nearSec);
  // No score is over 1, so no shift could beat one that is this good.
  const placements = near.some(({ score }) => score >= RIVAL_SHARE) ? near : search(SEARCH.reachSec);
  const isNear = ({ offsetSec }: Placement): boolean => Math.abs(offsetSec) <= SHIFT.nearSec;
  const ranked = placements.sort((a, b) => b.score - a.score || Math.abs(a.offsetSec) - Math.abs(b.offsetSec));
  const rivals = ranked.filter(({ score }) => score >= RIVAL_SHARE * (ranked[0] as Placement).score);
  const best = rivals.find(isNear) ?? (rivals[0] as Placement);

  const claims = toClaims(best.turns);
  const fitting = claims.filter((claim) => rateClaim(claim, speech, best.offsetSec) > 0).length;
  const share = rounded(fitting / Math.max(1, claims.length));
  const isAmbiguous = (isNear(best) ? rivals.filter(isNear) : rivals).some(
    ({ turns, offsetSec }) => turns !== best.turns || Math.abs(offsetSec - best.offsetSec) > 2 * SHIFT.nearSec,
  );
  const isProven = isNear(best) || (fitting >= SHIFT.minTurns && share >= SHIFT.minFit);
  if (share < MIN_FIT || isAmbiguous || !isProven) return refuseMisfit(given, spans, durationSec);
  const { turns, offsetSec } = best;
  const shifted = turns.map((turn) => ({ ...turn, start: turn.start + offsetSec, end: turn.end + offsetSec }));
  return { turns: shifted, offsetSec, share };
}

/** A line's one time is when it began or, in a log that is written after each turn, when it ended. */
function listReadings(given: readonly ClaimedTurn[]): ClaimedTurn[][] {
  if (given.some(({ hasEnd }) => hasEnd)) return [joinTurns(given)];
  const backwards = given.map((turn) => ({ ...turn, start: turn.start - lengthOf(turn), end: turn.start }));
  return [joinTurns(given), joinTurns(backwards.sort((one, other) => one.start - other.start))];
}

/** Sources cut a speaker's turn at each word, sentence or breath. */
function joinTurns(turns: readonly ClaimedTurn[]): ClaimedTurn[] {
  const joined: ClaimedTurn[] = [];
  const latest = new Map<string, number>();
  for (const turn of turns) {
    const key = turn.role ?? turn.speaker;
    const at = latest.get(key) ?? -1;
    const last = joined[at];
    if (last?.hasEnd && turn.hasEnd && turn.start - last.end < TURN_GAP_SEC)
      joined[at] = { ...last, end: Math.max(last.end, turn.end) };
    else latest.set(key, joined.push(turn) - 1);
  }
  return joined;
}

/** An edge that lies in another speaker's turn cannot be heard in a mix. */
function toClaims(turns: readonly ClaimedTurn[]): Claim[] {
  let spokenUntilSec = -Infinity;
  return turns.flatMap((turn, index) => {
    const next = turns[index + 1];
    const [isStartHidden, isInside] = [turn.start < spokenUntilSec - PAUSE_SEC, turn.end <= spokenUntilSec];
    if (turn.hasEnd) spokenUntilSec = Math.max(spokenUntilSec, turn.end);
    const isEndHidden = next !== undefined && next.start < turn.end + PAUSE_SEC && next.end > turn.end;
    return isInside ? [] : { ...turn, isStartHidden, isEndHidden, nextSec: next?.start ?? Infinity };
  });
}

function listPlacements(turns: readonly ClaimedTurn[], speech: readonly Span[], reachSec: number): Placement[] {
  const claims = pickEvenly(toClaims(turns), SEARCH.turns);
  const steps = Math.round(reachSec / SEARCH.stepSec);
  return Array.from({ length: 2 * steps + 1 }, (_, step) => {
    const offsetSec = rounded((step - steps) * SEARCH.stepSec);
    const total = claims.reduce((sum, claim) => sum + rateClaim(claim, speech, offsetSec), 0);
    return { turns, offsetSec, score: total / Math.max(1, claims.length) };
  });
}

/** 0 if the turn does not lie on the speech, and up to 1 the nearer its edges are. */
function rateClaim(claim: Claim, speech: readonly Span[], offsetSec: number): number {
  const [start, end] = [claim.start + offsetSec, claim.end + offsetSec];
  const misses = [
    ...(claim.isStartHidden ? [] : [measureMiss(speech, 'start', start)]),
    ...(claim.isEndHidden || !claim.hasEnd ? [] : [measureMiss(speech, 'end', end)]),
  ];
  if (misses.some((miss) => miss > TURN_SLACK_SEC)) return 0;
  const untilSec = claim.hasEnd
    ? end
    : Math.min(claim.nextSec + offsetSec, start + longestSec(claim) + 2 * TURN_SLACK_SEC);
  const spokenSec = totalLength(within(speech, { start: start - PAUSE_SEC, end: untilSec }));
  const holdsItsWords = claim.hasEnd
    ? spokenSec > 0
    : spokenSec >= shortestSec(claim) && spokenSec <= longestSec(claim) + TURN_SLACK_SEC;
  return holdsItsWords ? 1 - Math.max(0, ...misses) / (2 * TURN_SLACK_SEC) : 0;
}

const shortestSec = (turn: Span): number => (lengthOf(turn) * LETTERS_PER_SEC.usual) / LETTERS_PER_SEC.fastest;
/** The most that a turn with no end can last. */
export const longestSec = (turn: Span): number => (lengthOf(turn) * LETTERS_PER_SEC.usual) / LETTERS_PER_SEC.slow;

function measureMiss(speech: readonly Span[], edge: keyof Span, time: number): number {
  const at = indexAfter(speech, time);
  return Math.min(...[at - 1, at, at + 1].map((index) => Math.abs((speech[index]?.[edge] ?? Infinity) - time)));
}

/** Turns that run this many times as long as the audio are taken to be in milliseconds. */
const MILLISECONDS = { from: 200, to: 1500 };

export function refuseMisfit(given: readonly ClaimedTurn[], spans: readonly Span[], durationSec: number): Refusal {
  const speech = bridge(spans, PAUSE_SEC);
  const lastSec = given.reduce((latest, { start, end, hasEnd }) => Math.max(latest, hasEnd ? end : start), 0);
  if (lastSec > MILLISECONDS.from * durationSec && lastSec < MILLISECONDS.to * durationSec)
    return {
      reason: `The turns run to ${Math.round(lastSec)}, and the audio ends at ${callTime(durationSec)}, so their times seem to be milliseconds.`,
      nextStep: 'Give them in seconds.',
    };
  const claims = toClaims(joinTurns(given));
  const share = claims.filter((claim) => rateClaim(claim, speech, 0) > 0).length / Math.max(1, claims.length);
  const overrun =
    lastSec > durationSec + SHIFT.nearSec
      ? ` They run to ${callTime(lastSec)}, and the audio ends at ${callTime(durationSec)}.`
      : '';
  return {
    reason: `The turns do not fit the audio: ${percent(share)} of them have their times where speech starts or stops, and no one shift of up to ${SEARCH.reachSec} s clearly mends that.${overrun}`,
    nextStep: given.some(({ hasEnd }) => hasEnd)
      ? 'Check that they belong to this recording, and that their times are seconds from its start.'
      : "Each line has only one time, which in a log is often when it was written. Give a transcript of this recording with each line's start and end, or a diariser's turns.",
  };
}
