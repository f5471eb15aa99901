import { HotatoError, withNextStep } from '@hotato/base';
import {
  cutTurn,
  type Fixture,
  findTurns,
  type Recording,
  type Role,
  readTracks,
  requireRecording,
  type Span,
  scoreCall,
  secondsIntoTurn,
  type Track,
  takeAtFaceValue,
  type Verdict,
  withAudio,
} from '@hotato/core';
import type { PlannedEcho } from '../moves.js';
import { measurePower } from '../samples.js';
import { readLeadInAudio } from './ways.js';

/** The caller's part in a pinned moment. */
export interface Stimulus {
  readonly sound: Float32Array | PlannedEcho;
  /** How far into the agent's turn it is played. */
  readonly afterSec: number;
  /** Where it is in the stored audio. */
  readonly onsetSec: number;
}

/** The stored moment's verdict. Without one there is nothing to play, so it throws. */
export function scoreForReplay(fixture: Fixture): Verdict {
  const score = scoreCall(takeAtFaceValue(fixture.call), fixture.label);
  if (score.status !== 'not-scorable') return score;
  throw new HotatoError('not_scorable', `${fixture.id} cannot be replayed. ${withNextStep(score)}`);
}

export function readStimulus(fixture: Fixture, sampleRate: number): Stimulus {
  const recording = requireRecording(fixture.call);
  const score = scoreForReplay(fixture);
  const { onsetSec, callerTurnEndSec, windowEndSec } = score.moment;
  const place = { onsetSec, afterSec: fixture.afterSec ?? secondsIntoTurn(recording, onsetSec) };
  const leadIn = fixture.route?.leadIn;
  if (leadIn?.soundSec)
    return { ...place, sound: readLeadInAudio(leadIn, sampleRate).slice(-Math.round(leadIn.soundSec * sampleRate)) };
  const isSpoken = findTurns(recording).caller.some(
    ({ start, end }) => end > onsetSec && start <= onsetSec + recording.thresholds.onsetSlackSec,
  );
  if (isSpoken || !score.echo.suspected || fixture.label.expect === 'respond')
    return { ...place, sound: cutTurn(recording, [{ start: onsetSec, end: callerTurnEndSec }], sampleRate) };

  // The old agent's echo would be a stranger's voice to today's, so it gets its own, as loud and as late.
  const window = { start: onsetSec, end: Math.min(callerTurnEndSec, windowEndSec) };
  const db = Math.min(
    0,
    10 * Math.log10(measureSide(recording, 'caller', window) / measureSide(recording, 'agent', window)),
  );
  return { ...place, sound: { lengthSec: window.end - window.start, db, delaySec: score.echo.lagSec } };
}

function measureSide({ sides }: Recording, role: Role, { start, end }: Span): number {
  const { input, channel } = sides[role];
  return measurePower((withAudio(input, (stream) => readTracks(stream, [channel], start, end))[0] as Track).samples);
}
