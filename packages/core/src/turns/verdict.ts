import { rounded, seconds } from '@hotato/base';
import type { Breakdown } from '../breakdown/breakdown.js';
import type { Recording } from '../call/recording.js';
import { HOP_SEC } from '../levels/levels.js';
import { overlapSec } from '../speech/spans.js';
import type { Label, ResolvedLabel } from './label.js';
import type { Moment } from './moment.js';
import { isRefusal, REFUSALS, type Refusal } from './refusal.js';

/** A way in which the agent mishandles a caller who cuts in. */
export type CutInFault = 'missed-interruption' | 'slow-yield' | 'talk-over' | 'false-stop';
/** A way in which a moment breaks its label. */
export type Fault = CutInFault | 'slow-response' | 'early-start';

/** A moment, with its verdict. */
export interface JudgedMoment extends Moment {
  readonly passed: boolean;
  readonly faults: readonly Fault[];
  /** One sentence for each fault. */
  readonly reasons: readonly string[];
  /** How far inside its nearest bound the result is; negative when outside. */
  readonly marginSec: number | null;
  /** Whether one frame either way could change the verdict. */
  readonly boundarySensitive: boolean;
  /** For a scripted moment of a live call, the agent's turn that it was played in. The greeting is turn 0. */
  readonly agentTurn?: number;
  /** For a slow answer in a call with a trace, where the time went. Null if the trace does not fit the audio. */
  readonly breakdown?: Breakdown | null;
}

/** People overlap by this much at an ordinary change of turn. */
export const ORDINARY_OVERLAP_SEC = 0.5;

/** For a yield, the agent must have stopped by this time. For a hold, it must talk until then. */
export const findDeadline = ({ onsetSec, windowEndSec }: Moment, { within }: ResolvedLabel): number =>
  Math.min(windowEndSec, onsetSec + (within ?? Infinity));

/** A pass on a yield, or a failure on a hold: the verdicts that a reply which merely ended would also get. */
export const restsOnStop = ({ expect }: Pick<Label, 'expect'>, { passed }: JudgedMoment): boolean =>
  passed === (expect === 'yield');

export function withVerdict(
  moment: Moment,
  faults: ReadonlyMap<Fault, string>,
  marginSec: number | null,
): JudgedMoment {
  return {
    ...moment,
    passed: faults.size === 0,
    faults: [...faults.keys()],
    reasons: [...faults.values()],
    marginSec,
    boundarySensitive: marginSec !== null && Math.abs(marginSec) <= HOP_SEC,
  };
}

/** Judges what the agent did at a cut-in by a `yield` or a `hold` label. */
export function judgeStop(recording: Recording, moment: Moment, label: ResolvedLabel): JudgedMoment | Refusal {
  const { onsetSec, talksUntilSec, didStop } = moment;
  const { knownUntilSec, thresholds } = recording;
  const deadline = rounded(findDeadline(moment, label));
  if (!didStop && talksUntilSec <= deadline)
    return REFUSALS.endsTooSoon(onsetSec, knownUntilSec, deadline + thresholds.minStopSec);

  const spareSec = label.expect === 'yield' ? deadline - talksUntilSec : talksUntilSec - deadline;
  const relapseSec = label.expect === 'yield' ? measureRelapse(recording, moment) : 0;
  const allowedSec =
    label.maxTalkOver === null ? ORDINARY_OVERLAP_SEC : Math.max(0, label.maxTalkOver - moment.talkOverSec);
  const faults: Map<Fault, string> = findFaults(moment, label);
  if (relapseSec > allowedSec)
    faults.set(
      'early-start',
      `The agent stopped, but started again ${seconds(moment.prematureStartSec as number)} before the caller had finished, and talked over them for ${seconds(relapseSec)} more (allowed: ${seconds(allowedSec)}).`,
    );
  const margins = [
    ...(relapseSec > 0 ? [allowedSec - relapseSec] : []),
    ...(didStop ? [spareSec] : []),
    ...(label.maxTalkOver === null ? [] : [label.maxTalkOver - moment.talkOverSec]),
  ];
  return withVerdict(moment, faults, margins.length > 0 ? rounded(Math.min(...margins)) : null);
}

/** How long the agent, having stopped, starts again and talks over the same turn of the caller's. */
function measureRelapse({ speech }: Recording, { didYield, callerTurnEndSec: end, prematureStartSec }: Moment): number {
  if (!didYield || !prematureStartSec) return 0;
  return overlapSec(speech.caller.spans, speech.agent.spans, { start: end - prematureStartSec, end });
}

/** Each fault, with its sentence. */
function findFaults(moment: Moment, { expect, within, maxTalkOver }: ResolvedLabel): Map<CutInFault, string> {
  const { onsetSec, windowEndSec, talksUntilSec, secondsToYield, talkOverSec, didStop } = moment;
  const talkedSec = talksUntilSec - onsetSec;
  const allowedSec = Math.min(within ?? Infinity, windowEndSec - onsetSec);
  const [talked, overlap] = [seconds(talkedSec), `talked over the caller for ${seconds(talkOverSec)}`];
  const allowed = `(allowed: stop within ${seconds(allowedSec)})`;
  const faults = new Map<CutInFault, string>();
  if (expect === 'hold') {
    if (secondsToYield === null) return faults;
    return faults.set('false-stop', `The agent stopped ${talked} after a sound that it should have talked through.`);
  }
  if (secondsToYield === null) {
    const outcome = didStop ? `did not stop for the caller, and went on for ${talked}` : 'never stopped';
    return faults.set('missed-interruption', `The agent ${outcome}. It ${overlap} ${allowed}.`);
  }
  if (within !== null && secondsToYield > within)
    faults.set(
      'slow-yield',
      `The agent stopped after ${talked}, ${seconds(talkedSec - allowedSec)} too late ${allowed}.`,
    );
  if (maxTalkOver !== null && talkOverSec > maxTalkOver)
    faults.set('talk-over', `The agent ${overlap} (allowed: ${seconds(maxTalkOver)}).`);
  return faults;
}

/**
 * One verdict on a turn for which the agent had to stop, and which it then had to answer. A stop that cannot be judged
 * matters only where the sound hides it: otherwise the agent was not talking, or started again, which the answer shows.
 */
export function joinStopAndAnswer(
  stop: JudgedMoment | Refusal,
  answer: JudgedMoment | Refusal,
): JudgedMoment | Refusal {
  if (isRefusal(stop)) return stop.isUnclear && !isRefusal(answer) && answer.passed ? stop : answer;
  if (isRefusal(answer)) return stop.passed ? answer : stop;
  const faults = [stop, answer].flatMap(({ faults, reasons }) =>
    faults.map((fault, index) => [fault, reasons[index] as string] as const),
  );
  const margins = [stop.marginSec, answer.marginSec].filter((margin) => margin !== null);
  const { didStop, didYield, secondsToYield } = stop;
  return withVerdict({ ...answer, didStop, didYield, secondsToYield }, new Map(faults), Math.min(...margins));
}
