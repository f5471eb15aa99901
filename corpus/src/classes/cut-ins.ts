import type { CorpusScenario } from '../scenarios.js';
import { FALSE_STOP_SEC, SLOW_STOP_SEC, type StagedCall, stageCutIn } from '../stage.js';

/** What the caller does in one call of a class. */
export type CutInScenario = Omit<CorpusScenario, 'agent' | 'stopAfterSec'> & {
  /** How soon a bad agent stops, for a hold. */
  readonly falseStopSec?: number;
  readonly onsetSec?: number;
};

const ONSET_SEC = 1.5;
const REPLIES = ['agent-hours', 'agent-order'];
const STOPS_SEC = [0.3, 0.5, 0.7];

/** A bad agent stops for a hold, and for a yield is by turns deaf or slow. */
export function stageCutIns(cutIns: readonly CutInScenario[], isBad: boolean): StagedCall[] {
  return cutIns.map((cutIn, index) => {
    const { expect, falseStopSec = FALSE_STOP_SEC, onsetSec = ONSET_SEC } = cutIn;
    const count = cutIns.slice(0, index).filter((earlier) => earlier.expect === expect).length;
    const [good, bad] =
      expect === 'hold' ? [undefined, falseStopSec] : [STOPS_SEC[count % 3], count % 2 ? SLOW_STOP_SEC : undefined];
    const agent = REPLIES[(count >> 1) % 2] as string;
    return stageCutIn({ ...cutIn, agent }, { name: '', onsetSec }, isBad ? bad : good);
  });
}
