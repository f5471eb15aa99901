import type { Expectation, Refusal } from '@hotato/core';
import type { Act, Caller } from './caller.js';
import type { Connection } from './transport.js';

/** The agent's own voice, sent back for a while as a speakerphone does. */
export interface Echo {
  readonly lengthSec: number;
  readonly db: number;
  readonly delaySec: number;
}

interface Turn {
  readonly samples: Float32Array;
  /** A stop of the agent's that is shorter than this is not the end of its reply. */
  readonly patienceSec?: number;
}

export interface CutIn extends Pick<Turn, 'patienceSec'> {
  readonly expect: Expectation;
  readonly afterSec: number;
  readonly sound: Float32Array | Echo;
  /** It is left out if the reply is over too soon. */
  readonly isOptional?: boolean;
}

/** One thing that the caller does, with its sound ready. It is plain data, so that any thread can carry it out. */
export type Move =
  | ({ readonly kind: 'say' | 'open' | 'hesitate' } & Turn)
  | ({ readonly kind: 'ask'; readonly withinSec: number } & Turn)
  | ({ readonly kind: 'cutIn' } & CutIn)
  | { readonly kind: 'press'; readonly keys: string }
  | { readonly kind: 'pause'; readonly seconds: number }
  | { readonly kind: 'hangUp' };

/** A move whose moment never came. */
export interface Miss extends Refusal {
  /** Whether the agent said nothing, as against too little. */
  readonly isSilent?: boolean;
}

const onlyListens = ({ kind }: Move): boolean => kind === 'pause' || kind === 'hangUp';

/** What the moves would have asked of the agent. */
export const listExpectations = (moves: readonly Move[]): Expectation[] =>
  moves.flatMap((move) => (onlyListens(move) ? [] : move.kind === 'cutIn' ? move.expect : 'respond'));

/** Carries out the moves in order, and takes each off the list once it is done. It returns why the rest could not be. */
export function* perform(moves: Move[], caller: Caller, connection: Connection): Act<Miss | undefined> {
  for (let move = moves[0]; move; moves.shift(), move = moves[0]) {
    if (move.kind === 'hangUp') return void (yield* caller.settle());
    const miss = yield* carryOut(move, caller, connection);
    if (!miss || (move.kind === 'cutIn' && move.isOptional)) continue;
    // An earlier moment may be the cause, as when the agent stopped for a backchannel, and still has its verdict.
    yield* caller.settle();
    return miss;
  }
  return void (yield* caller.finish());
}

function* carryOut(move: Move, caller: Caller, connection: Connection): Act<Miss | undefined> {
  if (move.kind === 'cutIn') return yield* caller.cutIn(move);
  if (move.kind === 'say') yield* caller.say(caller.sound(move.samples), move.patienceSec);
  if (move.kind === 'open') yield* caller.open(caller.sound(move.samples));
  if (move.kind === 'hesitate') yield* caller.hesitate(caller.sound(move.samples));
  if (move.kind === 'ask') yield* caller.ask(caller.sound(move.samples), move.withinSec, move.patienceSec);
  if (move.kind === 'press') yield* caller.say(caller.keys(move.keys, connection));
  if (move.kind === 'pause') yield* caller.waitUntil(caller.now + move.seconds);
  return undefined;
}
