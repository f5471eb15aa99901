import type { Expectation, Refusal, RoutePoint } from '@hotato/core';
import type { Act, Caller } from './caller.js';
import { hearTheRest, hearWholeReply } from './last-reply.js';
import type { CallLine } from './line.js';
import { type Consult, followCall } from './progress.js';
import { KEY_SEC, keyTone } from './script/sounds.js';
import type { Connection } from './transport.js';

/** The agent's own voice, sent back for a while as a speakerphone does. */
export interface PlannedEcho {
  readonly lengthSec: number;
  readonly db: number;
  readonly delaySec: number;
}

/** What a sound says, if that is known. It is empty for a sound that is no speech. */
export interface Worded {
  readonly text?: string;
}

interface Turn extends Worded {
  readonly samples: Float32Array;
  /** A stop of the agent's that is shorter than this is not the end of its reply. */
  readonly patienceSec?: number;
}

/** The words that a cut-in waits for. */
export interface HeardCue {
  /** When they are over. */
  readonly atSec: number;
  /** As a message may show them. */
  readonly shown: string;
}

export interface PlannedCutIn extends Omit<Turn, 'samples'>, Partial<Pick<RoutePoint, 'stretch' | 'leftSec'>> {
  readonly expect: Expectation;
  readonly afterSec: number;
  readonly sound: Float32Array | PlannedEcho;
  /** It is left out if the reply is over too soon. */
  readonly isOptional?: boolean;
  readonly cue?: HeardCue;
}

/** A turn that the caller takes at a point of the agent's reply, and wants an answer to. */
export interface EarlyQuestion extends Turn, RoutePoint {
  readonly withinSec: number;
}

/** One thing that the caller does, with its sound ready. It is plain data, so that any thread can carry it out. */
export type Move =
  | ({ readonly kind: 'say' | 'open' | 'hesitate' } & Turn)
  | ({ readonly kind: 'ask'; readonly withinSec: number } & Turn)
  | ({ readonly kind: 'askEarly' } & EarlyQuestion)
  | ({ readonly kind: 'cutIn' } & PlannedCutIn)
  | { readonly kind: 'press'; readonly keys: string; readonly patienceSec?: number }
  | { readonly kind: 'pause'; readonly seconds: number }
  | ({ readonly kind: 'hangUp' } & Leaving)
  | { readonly kind: 'listen' }
  /** Hears a reply of which nothing is known. After the last, the agent may hang up. */
  | { readonly kind: 'hearAll'; readonly isLast: boolean }
  | ({ readonly kind: 'linger' } & Linger)
  | { readonly kind: 'giveUp'; readonly expect: Expectation; readonly miss: Miss }
  /** The script decides what comes next. `later` is what it is known to have left to ask of the agent. */
  | { readonly kind: 'consult'; readonly later: readonly Expectation[] };

interface Leaving {
  /** The agent may hang up first, at any time. What was played by then can still be judged. */
  readonly orAgent?: boolean;
  /** An agent that has paused its audio is given time to resume it. */
  readonly waitsForResume?: boolean;
}

/** A wait for the agent to speak again. */
export interface Linger {
  readonly untilSec: number;
  /** Nothing shows that more is to come, so the silence is no fault of the agent's. */
  readonly isGuess: boolean;
}

/** A move whose moment never came. */
export interface Miss extends Refusal {
  /** Whether the agent said nothing, as against too little. */
  readonly isSilent?: boolean;
}

function toExpectations(move: Move): Expectation | readonly Expectation[] {
  if (move.kind === 'consult') return move.later;
  if ('expect' in move) return move.expect;
  return 'samples' in move || move.kind === 'press' ? 'respond' : [];
}

/** What the moves would have asked of the agent. */
export const listExpectations = (moves: readonly Move[]): Expectation[] => moves.flatMap(toExpectations);

interface Stage {
  readonly caller: Caller;
  readonly line: CallLine;
  readonly connection: Connection;
  readonly consult?: Consult;
}

/** Carries out the moves in order, and takes each off the list once it is done. It returns why the rest could not be. */
export function* perform(moves: Move[], { caller, line, connection, consult }: Stage): Act<Miss | undefined> {
  const report = followCall(caller, line);
  for (let move = moves[0]; move; moves.shift(), move = moves[0]) {
    if (move.kind === 'hangUp') return void (yield* leave(caller, move));
    if (move.kind === 'consult') moves.push(...(yield* waitFor((consult as Consult)(report()))));
    const miss = yield* carryOut(move, caller, connection);
    if (!miss || (move.kind === 'cutIn' && move.isOptional)) continue;
    // An earlier moment may be the cause, as when the agent stopped for a backchannel, and still has its verdict.
    yield* caller.settle();
    return miss;
  }
  if (caller.hasListened) return void (yield* caller.settle());
  yield* caller.finish();
  return void (yield* hearTheRest(caller));
}

function* leave(caller: Caller, { waitsForResume = false }: Leaving): Act {
  yield* caller.settle();
  const giveUpSec = caller.soundEndSec + caller.manner.thresholds.resumeWindowSec;
  while (waitsForResume && caller.line.isPaused && caller.now < giveUpSec) yield;
}

function* waitFor(asked: Promise<readonly Move[]>): Act<readonly Move[]> {
  let answer: readonly Move[] | undefined;
  const answered = asked.then((moves) => {
    answer = moves;
  });
  while (!answer) yield answered;
  return answer;
}

function* carryOut(move: Move, caller: Caller, connection: Connection): Act<Miss | undefined> {
  if (move.kind === 'giveUp') return move.miss;
  if (move.kind === 'cutIn') return yield* caller.cutIn(move);
  if (move.kind === 'askEarly') return yield* caller.askEarly(move);
  if (move.kind === 'say') yield* caller.say(caller.speech(move), move.patienceSec);
  if (move.kind === 'open') yield* caller.open(caller.speech(move));
  if (move.kind === 'hesitate') yield* caller.hesitate(caller.speech(move));
  if (move.kind === 'ask') yield* caller.ask(caller.speech(move), move.withinSec, move.patienceSec);
  if (move.kind === 'press') yield* caller.say(pressKeys(caller, move.keys, connection), move.patienceSec);
  if (move.kind === 'pause') yield* caller.waitUntil(caller.now + move.seconds);
  if (move.kind === 'listen') yield* caller.listen();
  if (move.kind === 'hearAll') yield* hearWholeReply(caller, move.isLast);
  if (move.kind === 'linger') yield* caller.linger(move);
  return undefined;
}

/** The tones are always recorded, so that the wait for an answer can be timed. */
function* pressKeys(caller: Caller, keys: string, connection: Connection): Act {
  caller.isSignalling = (connection.press ?? connection.holdKey) !== undefined;
  for (const [index, key] of [...keys].entries()) {
    if (index > 0) yield* caller.waitUntil(caller.now + KEY_SEC);
    connection.holdKey?.(key, KEY_SEC);
    yield* caller.speech({ samples: keyTone(key, caller.manner.sampleRate), text: '' });
    caller.line.note('dtmf', { digit: key });
    connection.press?.(key);
  }
  caller.isSignalling = false;
}
