import type { Span } from '../speech/spans.js';
import type { Stage, Work } from './work.js';

interface BoundedWait extends Span {
  /** Whether it runs from the caller's speech to the agent's. */
  readonly isAnswered: boolean;
}

/**
 * Stages overlap, and a moment belongs to the one that held the answer up: the first of these that claims it. Nothing
 * is played until the turn has ended, whatever was drafted meanwhile. A model's span may hold its tools. A model goes
 * on writing while the voice speaks its first sentence, and LiveKit opens a voice's span before there is text for it.
 */
export const CLAIMANTS = {
  recognition: 'recognition',
  endOfTurn: 'endOfTurn',
  tools: 'tools',
  firstToken: 'model',
  firstAudio: 'synthesis',
  model: 'model',
  waitingVoice: 'synthesis',
  /** No span shows it, but the words had been recognised, and the model had not been asked. */
  impliedEndOfTurn: 'endOfTurn',
} as const satisfies Record<string, Stage>;

/** A stretch in which one piece of work may have held the answer up. */
export interface StageClaim extends Span {
  readonly by: keyof typeof CLAIMANTS;
  readonly name?: string;
}

/** How far a trace's times and the audio's may differ. */
const SLACK_SEC = 0.25;
/** A span this short marks the arrival of a transcript, as in older Pipecat. */
const INSTANT_SEC = 0.02;

export function listClaims(all: readonly Work[], wait: BoundedWait): StageClaim[] {
  const near = all.filter((work) => work.start < wait.end && work.end > wait.start - SLACK_SEC && !isAside(work, wait));
  return [...near.flatMap((work) => toClaims(work, wait)), ...implyEndOfTurn(near, wait)];
}

/** Work that did not hold this answer up: the voice of an earlier one, an open stream, or a job in the background. */
function isAside({ stage, start, end }: Work, wait: BoundedWait): boolean {
  if (start >= wait.start - SLACK_SEC) return false;
  return stage === 'synthesis' || (end > wait.end + SLACK_SEC && (wait.isAnswered || stage === 'recognition'));
}

function toClaims({ stage, type, name, start, end, firstOutputSec }: Work, wait: BoundedWait): StageClaim[] {
  switch (stage) {
    case 'recognition':
      return [{ by: stage, start: end - start < INSTANT_SEC ? wait.start : start, end }];
    case 'model':
      return [
        { by: 'firstToken', start, end: start + (firstOutputSec ?? 0) },
        { by: stage, start, end },
      ];
    case 'synthesis': {
      if (!/^tts_(node|request)/.test(type))
        return [{ by: 'firstAudio', start, end: Math.min(end, start + (firstOutputSec ?? Infinity)) }];
      // LiveKit counts this from the first text that the voice was sent, and does not say when that was.
      const heardSec = Math.min(end, wait.end);
      return [
        { by: 'firstAudio', start: Math.max(start, heardSec - (firstOutputSec ?? 0)), end: heardSec },
        { by: 'waitingVoice', start, end },
      ];
    }
    default:
      return [{ by: stage, name, start, end }];
  }
}

function implyEndOfTurn(near: readonly Work[], wait: BoundedWait): StageClaim[] {
  const has = (wanted: Stage): boolean => near.some(({ stage }) => stage === wanted);
  if (has('endOfTurn') || !has('recognition') || !has('model')) return [];
  const end = near.reduce((first, { stage, start }) => (stage === 'model' ? Math.min(first, start) : first), wait.end);
  return [{ by: 'impliedEndOfTurn', start: wait.start, end }];
}
