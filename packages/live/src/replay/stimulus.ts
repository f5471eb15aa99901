import { HotatoError } from '@hotato/base';
import {
  type Fixture,
  type Recording,
  type Role,
  readTracks,
  recordingOf,
  resample,
  type Span,
  scoreCall,
  secondsIntoTurn,
  type Track,
  turnsOf,
  withAudio,
} from '@hotato/core';
import { VOICE_RATE, voice } from '@hotato/corpus';
import type { Act, Caller } from '../caller.js';
import { powerOf } from '../samples.js';

/** What it takes to make a pinned moment happen again. */
export interface Stimulus {
  readonly sound: (caller: Caller) => Act;
  /** How far into the agent's turn it is played. */
  readonly afterSec: number;
  /** Ways to get the agent talking, best first. Null is to wait for its greeting. */
  readonly openings: readonly (Float32Array | null)[];
}

const STOCK_QUESTION = 'opening-hours';
/** A word's quiet end lies past the edge that the detector finds. */
const TAIL_SEC = 0.05;
const MIN_QUESTION_SEC = 0.4;

export function stimulusOf(fixture: Fixture, sampleRate: number): Stimulus {
  const recording = recordingOf(fixture.call);
  const score = scoreCall(fixture.call, fixture.label);
  if (score.status === 'not-scorable')
    throw new HotatoError('not_scorable', `${fixture.id} cannot be replayed. ${score.reason} ${score.nextStep}`);
  const { onsetSec, callerTurnEndSec, windowEndSec } = score.moment;
  const turns = turnsOf(recording);
  const turnStartSec = onsetSec - secondsIntoTurn(recording, onsetSec);
  const cut = ({ start, end }: Span): Float32Array =>
    resample(trackOf(recording, 'caller', { start, end: end + TAIL_SEC }), sampleRate).samples;
  const earlier = turns.caller.findLast(
    ({ start, end }) => start < turnStartSec && end < onsetSec && end - start >= MIN_QUESTION_SEC,
  );
  const stock = resample({ samples: voice(STOCK_QUESTION), sampleRate: VOICE_RATE }, sampleRate).samples;
  const plan = {
    afterSec: fixture.afterSec ?? onsetSec - turnStartSec,
    openings: [null, ...(earlier ? [cut(earlier)] : []), stock],
  };

  const isSpoken = turns.caller.some(
    ({ start, end }) => end > onsetSec && start <= onsetSec + recording.thresholds.onsetSlackSec,
  );
  if (isSpoken || !score.echo.suspected) {
    const samples = cut({ start: onsetSec, end: callerTurnEndSec });
    return { ...plan, sound: (caller) => caller.sound(samples) };
  }
  // The old agent's echo would be a stranger's voice to today's, so it gets its own, as loud and as late.
  const window = { start: onsetSec, end: Math.min(callerTurnEndSec, windowEndSec) };
  const power = (role: Role): number => powerOf(trackOf(recording, role, window).samples);
  const db = Math.min(0, 10 * Math.log10(power('caller') / power('agent')));
  return { ...plan, sound: (caller) => caller.echo(window.end - window.start, db, score.echo.lagSec) };
}

function trackOf({ sides }: Recording, role: Role, { start, end }: Span): Track {
  const { input, channel } = sides[role];
  return withAudio(input, (stream) => readTracks(stream, [channel], start, end))[0] as Track;
}
