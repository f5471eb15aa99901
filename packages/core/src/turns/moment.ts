import { rounded } from '@hotato/base';
import type { Recording } from '../call/recording.js';
import { separationDb } from '../speech/clarity.js';
import { type Ending, endingAt } from '../speech/readings.js';
import { lengthOf, overlapSec, spanFrom } from '../speech/spans.js';
import type { Thresholds } from '../thresholds.js';
import { floorAt, type Turn } from './floor.js';
import { REFUSALS, type Refusal } from './refusal.js';
import type { Turns } from './turns.js';

/** What happened when the caller cut in. Times are in seconds. */
export interface Moment {
  readonly onsetSec: number;
  readonly callerTurnEndSec: number;
  /** The last time at which a stop counts as a yield. */
  readonly windowEndSec: number;
  /** The agent is known to talk, apart from breaths, up to this time. */
  readonly talksUntilSec: number;
  /** False when the audio ends before it shows whether the agent really stopped at `talksUntilSec`. */
  readonly didStop: boolean;
  readonly didYield: boolean;
  readonly secondsToYield: number | null;
  readonly talkOverSec: number;
  /** How the agent's last sound before a yield ended. */
  readonly ending: Ending | null;
  readonly responseGapSec: number | null;
  readonly prematureStartSec: number | null;
  readonly resume: Resume | null;
}

/** Whether the agent spoke again after it yielded, and how soon. */
export interface Resume {
  readonly resumed: boolean;
  readonly resumeGapSec: number | null;
  readonly restartSuspected: boolean;
}

/** Measures the moment at which `callerTurn` begins. Nothing here depends on the label. */
export function measureMoment(recording: Recording, turns: Turns, callerTurn: Turn): Moment | Refusal {
  const { speech, thresholds, knownUntilSec } = recording;
  const onsetSec = callerTurn.start;
  const windowEndSec = rounded(
    Math.min(onsetSec + thresholds.yieldWindowSec, callerTurn.end + thresholds.afterTurnSec),
  );

  const floor = floorAt(turns.agent, onsetSec);
  if (floor.state === 'not-started') return REFUSALS.silentAgent(onsetSec);
  if (floor.state === 'stopped') {
    if (rounded(knownUntilSec - floor.atSec) >= thresholds.minStopSec) return REFUSALS.noFloor(onsetSec, floor.atSec);
    return REFUSALS.endsTooSoon(onsetSec, knownUntilSec, windowEndSec + thresholds.minStopSec);
  }
  const talksUntilSec = Math.min(floor.turn.end, knownUntilSec);
  const separation = separationDb(speech.agent, {
    start: onsetSec,
    end: Math.min(talksUntilSec, windowEndSec) + thresholds.minStopSec,
  });
  if (separation < thresholds.minSeparationDb) return REFUSALS.tooNoisy(onsetSec, separation);

  const didStop = rounded(knownUntilSec - talksUntilSec) >= thresholds.minStopSec;
  const didYield = didStop && talksUntilSec <= windowEndSec;
  const overlap = { start: onsetSec, end: didYield ? talksUntilSec : callerTurn.end };
  const reply = talksUntilSec < callerTurn.end || didYield ? floor.next : undefined;
  return {
    onsetSec,
    callerTurnEndSec: callerTurn.end,
    windowEndSec,
    talksUntilSec,
    didStop,
    didYield,
    secondsToYield: didYield ? rounded(talksUntilSec - onsetSec) : null,
    talkOverSec: overlapSec(speech.caller.spans, speech.agent.spans, overlap),
    ending: didYield ? endingAt(speech.agent, talksUntilSec) : null,
    ...timeReply(callerTurn, reply, thresholds),
    resume: didYield ? timeResume(recording, talksUntilSec) : null,
  };
}

function timeReply(
  callerTurn: Turn,
  reply: Turn | undefined,
  { prematureSlackSec }: Thresholds,
): Pick<Moment, 'responseGapSec' | 'prematureStartSec'> {
  if (!reply) return { responseGapSec: null, prematureStartSec: null };
  const gapSec = rounded(reply.start - callerTurn.end);
  return gapSec < -prematureSlackSec
    ? { responseGapSec: null, prematureStartSec: -gapSec }
    : { responseGapSec: Math.max(0, gapSec), prematureStartSec: 0 };
}

function timeResume({ speech, thresholds }: Recording, stopSec: number): Resume {
  const run = spanFrom(speech.agent.spans, stopSec);
  const gapSec = run ? rounded(run.start - stopSec) : Infinity;
  if (!run || gapSec > thresholds.resumeWindowSec)
    return { resumed: false, resumeGapSec: null, restartSuspected: false };
  return { resumed: true, resumeGapSec: gapSec, restartSuspected: lengthOf(run) >= thresholds.restartRunSec };
}
