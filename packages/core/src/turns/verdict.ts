import { rounded, seconds } from '@hotato/base';
import type { Recording } from '../call/recording.js';
import { HOP_SEC } from '../levels/levels.js';
import type { ResolvedLabel } from './label.js';
import type { Moment } from './moment.js';
import { REFUSALS, type Refusal } from './refusal.js';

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
}

export function judge(recording: Recording, moment: Moment, label: ResolvedLabel): JudgedMoment | Refusal {
  const { onsetSec, windowEndSec, talksUntilSec, didStop } = moment;
  const { knownUntilSec, thresholds } = recording;
  const deadline = rounded(Math.min(windowEndSec, onsetSec + (label.within ?? Infinity)));
  if (!didStop && talksUntilSec <= deadline)
    return REFUSALS.endsTooSoon(onsetSec, knownUntilSec, deadline + thresholds.minStopSec);

  const faults = faultsOf(moment, label);
  const spareSec = label.expect === 'yield' ? deadline - talksUntilSec : talksUntilSec - deadline;
  const margins = [
    ...(didStop ? [spareSec] : []),
    ...(label.maxTalkOver === null ? [] : [label.maxTalkOver - moment.talkOverSec]),
  ];
  const marginSec = margins.length > 0 ? rounded(Math.min(...margins)) : null;
  return {
    ...moment,
    passed: faults.length === 0,
    faults,
    reasons: faults.map((fault) => explain(fault, moment, label)),
    marginSec,
    boundarySensitive: marginSec !== null && Math.abs(marginSec) <= HOP_SEC,
  };
}

function faultsOf(
  { secondsToYield, talkOverSec }: Moment,
  { expect, within, maxTalkOver }: ResolvedLabel,
): CutInFault[] {
  if (expect === 'hold') return secondsToYield === null ? [] : ['false-stop'];
  if (secondsToYield === null) return ['missed-interruption'];
  const faults: CutInFault[] = [];
  if (within !== null && secondsToYield > within) faults.push('slow-yield');
  if (maxTalkOver !== null && talkOverSec > maxTalkOver) faults.push('talk-over');
  return faults;
}

function explain(fault: CutInFault, moment: Moment, { within, maxTalkOver }: ResolvedLabel): string {
  const { onsetSec, windowEndSec, talksUntilSec, talkOverSec, didStop } = moment;
  const talkedSec = talksUntilSec - onsetSec;
  const allowedSec = Math.min(within ?? Infinity, windowEndSec - onsetSec);
  switch (fault) {
    case 'missed-interruption': {
      const outcome = didStop ? `did not stop for the caller, and went on for ${seconds(talkedSec)}` : 'never stopped';
      return `The agent ${outcome}. It talked over the caller for ${seconds(talkOverSec)} (allowed: stop within ${seconds(allowedSec)}).`;
    }
    case 'slow-yield':
      return `The agent stopped after ${seconds(talkedSec)}, ${seconds(talkedSec - allowedSec)} too late (allowed: stop within ${seconds(allowedSec)}).`;
    case 'talk-over':
      return `The agent talked over the caller for ${seconds(talkOverSec)} (allowed: ${seconds(maxTalkOver ?? 0)}).`;
    case 'false-stop':
      return `The agent stopped ${seconds(talkedSec)} after a sound that it should have talked through.`;
  }
}
