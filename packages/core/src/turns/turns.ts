import { rounded } from '@hotato/base';
import type { Clear, Live } from '../call/live.js';
import type { Recording } from '../call/recording.js';
import { bridge, findStartFrom, indexAfter, lengthOf, within } from '../speech/spans.js';
import type { Role } from '../speech/speech.js';
import type { Thresholds } from '../thresholds.js';
import { EDGES } from '../tuning.js';
import { floorAt, type Turn } from './floor.js';
import { explainsStop, QUICKEST_REPLY_SEC } from './line-evidence.js';

export type Turns = Readonly<Record<Role, readonly Turn[]>>;

/** Each party's speech as turns. The silences between the agent's turns are its stops. */
export function findTurns(recording: Recording, live?: Live): Turns {
  const { speech, thresholds } = recording;
  const caller = bridge(speech.caller.spans, thresholds.turnGapSec).filter(
    (turn) => lengthOf(turn) >= EDGES.minWordSec,
  );
  const agent = bridge(speech.agent.spans, thresholds.minStopSec);
  if (!live) return { caller, agent };
  joinAcrossPauses(caller, live);
  for (const clear of live.clears ?? []) endTurnAt(clear, { caller, agent }, recording);
  return { caller, agent };
}

/** A script says where its caller only paused. */
function joinAcrossPauses(caller: Turn[], { cues }: Live): void {
  for (const { at, until } of cues) {
    const parts = until === undefined ? [] : caller.filter(({ start, end }) => end > at && start < until);
    const [first, last] = [parts[0], parts.at(-1)];
    if (first && last) caller.splice(caller.indexOf(first), parts.length, { start: first.start, end: last.end });
  }
}

/**
 * A clear ends the agent's turn, however soon it answers, provided that it lets the caller finish.
 * One that falls in a breath is when the agent reacted, so the turn lasts until then.
 */
function endTurnAt(clear: Clear, { caller, agent }: Record<Role, Turn[]>, { speech, thresholds }: Recording): void {
  const { spans } = speech.agent;
  const last = spans.findLast(({ start, end }) => start < clear.at && explainsStop(clear, end, thresholds));
  if (!last || (spans[spans.indexOf(last) + 1]?.start ?? Infinity) < clear.at) return;
  const index = indexAfter(agent, last.start);
  const turn = agent[index] as Turn;
  const cutIn = caller.findLast(({ start }) => start <= clear.at);
  const ended = { start: turn.start, end: cutIn && cutIn.start < last.end ? Math.max(last.end, clear.at) : last.end };
  const [rest] = within(spans, { start: last.end, end: turn.end });
  if (!rest) {
    if (ended.end < findStartFrom(spans, last.end)) agent[index] = ended;
    return;
  }
  const isNewReply = clear.endedReply && rest.start - clear.at >= QUICKEST_REPLY_SEC;
  if (isNewReply && rest.start >= (cutIn?.end ?? 0) - thresholds.prematureSlackSec)
    agent.splice(index, 1, ended, { start: rest.start, end: turn.end });
}

/** How long the agent had been speaking when the caller cut in. */
export function secondsIntoTurn(recording: Recording, onsetSec: number): number {
  return rounded(onsetSec - (findTurns(recording).agent.findLast(({ start }) => start < onsetSec)?.start ?? 0));
}

/** A turn that the caller begins while the agent has the floor. */
interface CutIn {
  readonly turn: Turn;
  /** What its length suggests: an interruption, or a backchannel. */
  readonly expect: 'yield' | 'hold';
}

export const guessLabel = (turn: Turn, { minTurnSec }: Thresholds): CutIn['expect'] =>
  lengthOf(turn) >= minTurnSec ? 'yield' : 'hold';

export function findCutIns(recording: Recording, turns: Turns = findTurns(recording)): CutIn[] {
  return turns.caller
    .filter(({ start }) => floorAt(turns.agent, start).state === 'speaking')
    .map((turn) => ({ turn, expect: guessLabel(turn, recording.thresholds) }));
}
