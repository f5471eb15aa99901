import {
  cutTurn,
  type Fixture,
  findEarlierTurns,
  type LeadIn,
  readTracks,
  requireRecording,
  resample,
  type Track,
  withAudio,
} from '@hotato/core';
import { VOICE_RATE, voice } from '@hotato/corpus';
import type { Move } from '../moves.js';
import { PATIENCE } from '../patience.js';

/** A way to get the agent to the turn in which a moment is played. */
export interface Way {
  readonly moves: readonly Move[];
  /** The agent's turn that they should lead to. A script of the user's leads wherever it does. */
  readonly turn?: number;
  /** A stop inside the agent's last reply that is shorter than this is waited out. */
  readonly patienceSec?: number;
}

const STOCK_QUESTION = 'opening-hours';
/** Today's agent may stop for this much longer than the one that was recorded. */
const EXTRA_PATIENCE_SEC = 2;
const MAX_PATIENCE_SEC = 30;

export const toPatience = (pauseSec: number | undefined): number | undefined =>
  pauseSec ? Math.min(MAX_PATIENCE_SEC, pauseSec + EXTRA_PATIENCE_SEC) : undefined;

/** A caller who spoke in a stop of the agent's would take the rest of one reply for the next, and reach the wrong turn. */
export function waitOutStops(moves: readonly Move[]): Move[] {
  const firstQuestion = moves.findIndex(({ kind }) => kind !== 'open' && kind !== 'pause');
  return moves.map((move, index) =>
    index > firstQuestion && (move.kind === 'cutIn' || move.kind === 'press' || 'samples' in move)
      ? { ...move, patienceSec: Math.max(PATIENCE.stopSec, move.patienceSec ?? 0) }
      : move,
  );
}

/**
 * The ways to a fixture's moment, best first. A known turn has only one.
 * Otherwise the last way is the greeting, for an agent that says nothing else.
 */
export function findWays(fixture: Fixture, onsetSec: number, sampleRate: number, askedTurn?: number): Way[] {
  const { route, label } = fixture;
  const ownQuestions = Number(label.expect === 'respond');
  const stock: Move = {
    kind: 'say',
    samples: resample({ samples: voice(STOCK_QUESTION), sampleRate: VOICE_RATE }, sampleRate).samples,
  };
  const known = route?.leadIn ? readLeadIn(route.leadIn, sampleRate) : findInClip(fixture, onsetSec, sampleRate);
  const [openers, questions] = [
    known.filter(({ kind }) => kind === 'open'),
    known.filter(({ kind }) => kind !== 'open'),
  ];
  const toWay = (turn: number, asked: readonly Move[]): Way => ({
    moves: [...openers, ...Array.from({ length: turn - ownQuestions }, (_, index) => asked[index] ?? stock)],
    turn: Math.max(turn, ownQuestions),
    patienceSec: toPatience(route?.pauseSec),
  });
  const clipTurn = questions.length + ownQuestions;
  const turn = askedTurn ?? route?.turn ?? (clipTurn > 1 && !route ? clipTurn : undefined);
  if (turn !== undefined) return [toWay(turn, questions)];
  if (ownQuestions) return [toWay(1, [])];
  return [...(questions.length > 0 ? [toWay(1, questions.slice(-1))] : []), toWay(1, []), toWay(0, [])];
}

/** Whether nothing that was stored puts the moment after a question of the caller's. */
export const mayBeInGreeting = ({ call, label, route }: Fixture): boolean =>
  !route?.sourceTurn &&
  findEarlierTurns(requireRecording(call), label.expect, label.at ?? 0).earlier.every(({ isOpener }) => isOpener);

export const readLeadInAudio = ({ audio }: LeadIn, sampleRate: number): Float32Array =>
  resample(withAudio(audio, (stream) => readTracks(stream, [0]))[0] as Track, sampleRate).samples;

function readLeadIn(leadIn: LeadIn, sampleRate: number): Move[] {
  const samples = readLeadInAudio(leadIn, sampleRate);
  let startSec = 0;
  return leadIn.turns.map(({ lengthSec, pauseSec, isOpener, keys }) => {
    const from = Math.round(startSec * sampleRate);
    startSec += lengthSec;
    if (keys) return { kind: 'press', keys, patienceSec: toPatience(pauseSec) };
    const own = samples.slice(from, Math.round(startSec * sampleRate));
    return { kind: isOpener ? 'open' : 'say', samples: own, patienceSec: toPatience(pauseSec) };
  });
}

/** A brief sound at the start of a clip is more likely the end of a question than a word before the greeting. */
function findInClip({ call, label }: Fixture, onsetSec: number, sampleRate: number): Move[] {
  const recording = requireRecording(call);
  return findEarlierTurns(recording, label.expect, onsetSec)
    .earlier.filter(({ isOpener }) => !isOpener)
    .map(({ parts, pauseSec }) => ({
      kind: 'say',
      samples: cutTurn(recording, parts, sampleRate),
      patienceSec: toPatience(pauseSec),
    }));
}
