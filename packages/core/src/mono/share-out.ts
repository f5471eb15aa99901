import { rounded } from '@hotato/base';
import { indexAfter, lengthOf, type Span } from '../speech/spans.js';
import type { Role } from '../speech/speech.js';
import { longestSec, TURN_SLACK_SEC } from './fit.js';
import type { ClaimedTurn } from './speakers.js';

/** Speech whose edges are the audio's. It has no role if it is a third party's, or if the turns leave that open. */
export interface AttributedSpan extends Span {
  readonly role: Role | null;
}

/** Two speakers' edges that are closer than this do not show who was first. */
const SAME_TIME_SEC = 0.1;
/**
 * A shorter sound that no turn claims is a click or a breath, and ends no silence. A longer one may be a word that the
 * source missed, such as the caller's "yes" after a pause.
 */
const WORD_SEC = 0.2;

/** Gives each span of the mix to whoever the turns say spoke it. One in which the speaker changes is cut in two. */
export function shareOut(spans: readonly Span[], given: readonly ClaimedTurn[]): AttributedSpan[] {
  const nearby = spans.map((): ClaimedTurn[] => []);
  for (const turn of moveToOnsets(given, spans))
    for (let at = indexAfter(spans, turn.start); (spans[at]?.start ?? Infinity) < turn.end + TURN_SLACK_SEC; at++)
      nearby[at]?.push(turn);

  return spans.flatMap((span, at): AttributedSpan[] => {
    const turns = nearby[at] as ClaimedTurn[];
    const holding = turns.filter((turn) => holds(turn, span));
    const speaking = holding.length === 0 && lengthOf(span) < TURN_SLACK_SEC ? turns : withoutAsides(holding, span);
    if (speaking.length === 0) return lengthOf(span) < WORD_SEC ? [] : [{ ...span, role: null }];
    const [first, last] = [findTurnAt('start', span, speaking), findTurnAt('end', span, speaking)];
    const [opener, closer] = [toRole(first), toRole(last)];
    if (opener === closer) return [{ ...span, role: opener }];
    const isInside = last !== undefined && last.start > span.start && last.start < span.end;
    const cut = rounded(isInside ? last.start : (span.start + span.end) / 2);
    return [
      { start: span.start, end: cut, role: opener },
      { start: cut, end: span.end, role: closer },
    ];
  });
}

const toRole = (turn?: ClaimedTurn): Role | null => (turn?.role === 'other' ? null : (turn?.role ?? null));

/** A word such as "mhm" inside the other's turn is neither end of a span that is much longer than it. */
function withoutAsides(turns: readonly ClaimedTurn[], span: Span): ClaimedTurn[] {
  const isAside = (turn: Span): boolean =>
    2 * lengthOf(turn) < lengthOf(span) &&
    turns.some(({ start, end }) => start <= turn.start && end > turn.end + TURN_SLACK_SEC);
  return turns.filter((turn) => !isAside(turn));
}

/** A loose edge that only reaches into the span does not count. */
function holds(turn: Span, span: Span): boolean {
  const sharedSec = Math.min(turn.end, span.end) - Math.max(turn.start, span.start);
  return sharedSec >= Math.min(TURN_SLACK_SEC, lengthOf(span) / 2, lengthOf(turn) / 2);
}

/** The turn that has its own edge there, or else the one that reaches furthest that way. Undefined if two are alike. */
function findTurnAt(edge: keyof Span, span: Span, turns: readonly ClaimedTurn[]): ClaimedTurn | undefined {
  const miss = (turn: Span): number => Math.abs(turn[edge] - span[edge]);
  const reach = (turn: Span): number => (edge === 'start' ? turn.start : -turn.end);
  const near = turns.filter((turn) => miss(turn) <= TURN_SLACK_SEC);
  const rank = near.length > 0 ? miss : reach;
  const [best, ...others] = (near.length > 0 ? near : [...turns]).sort((one, other) => rank(one) - rank(other));
  const isTied = best && others.some((turn) => turn.role !== best.role && rank(turn) - rank(best) < SAME_TIME_SEC);
  return isTied ? undefined : best;
}

/** Starts each turn after the longest pause near its own start. One with no end lasts until the next, if its words can. */
function moveToOnsets(turns: readonly ClaimedTurn[], spans: readonly Span[]): ClaimedTurn[] {
  const pauseBefore = (at: number): number => (spans[at] as Span).start - (spans[at - 1]?.end ?? -TURN_SLACK_SEC);
  let takenSec = -Infinity;
  const starts = turns.map(({ start }) => {
    let best: number | undefined;
    for (
      let at = indexAfter(spans, start - TURN_SLACK_SEC);
      (spans[at]?.start ?? Infinity) <= start + TURN_SLACK_SEC;
      at++
    ) {
      const onset = (spans[at] as Span).start;
      const isFree = onset >= start - TURN_SLACK_SEC && onset > takenSec;
      if (isFree && (best === undefined || pauseBefore(at) > pauseBefore(best))) best = at;
    }
    takenSec = best === undefined ? start : (spans[best] as Span).start;
    return takenSec;
  });
  return turns.map((turn, index) => {
    const [start, nextSec = Infinity] = [starts[index] as number, starts[index + 1]];
    if (!turn.hasEnd) return { ...turn, start, end: Math.min(nextSec, start + longestSec(turn) + TURN_SLACK_SEC) };
    // Some sources end each turn where the next begins.
    const runsOn = turn.end === turns[index + 1]?.start;
    return {
      ...turn,
      start,
      end: runsOn ? nextSec : Math.max(turn.end, start + Math.min(lengthOf(turn), TURN_SLACK_SEC)),
    };
  });
}
