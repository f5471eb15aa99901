import { counted } from '@hotato/base';
import { describeTrade, findTrade, warnOfPairs } from '@hotato/findings/compare';
import { nameTiers, TIER_LABEL } from '@hotato/report';
import { EVIDENCE } from '@hotato/report/review';
import type { Compared } from './readiness.js';

/** What bears on how far to trust the answer, and does not change it. */
export function listCaveats({ candidate, base, pairs }: Compared): string[] {
  const unsteady = candidate.checks.filter(({ finding, passes }) => finding.status !== 'pass' && passes > 0);
  const made = pairs.flatMap(({ after }) => after ?? []);
  const trade = findTrade(pairs);
  const evidence = Object.entries(EVIDENCE).flatMap(([kind, { noun }]) => {
    const { length } = pairs.filter(({ after }) => after?.evidence.kind === kind);
    return length > 0 ? `${noun} (${counted(length, 'check')})` : [];
  });
  const discarded = [candidate, ...(base ? [base] : [])].flatMap(({ release, runs }) =>
    runs
      .filter(({ discardedBy }) => discardedBy !== null)
      .map(
        ({ id, name, fail, discardedBy, discardReason }) =>
          `${discardedBy} discarded run ${id} of ${release.name}, "${name}"${fail > 0 ? `, in which ${counted(fail, 'check')} failed` : ''}: ${discardReason}`,
      ),
  );
  const restarted = candidate.runs.filter(({ state }) => state === 'replaced').length;
  return [
    !base && "It is this agent's first release, so there is nothing to compare it with.",
    base &&
      base.release.id > candidate.release.id &&
      `The base, ${base.release.name}, was first recorded after ${candidate.release.name}. Check that they are the right way round.`,
    restarted > 0 && `${counted(restarted, 'run')} stopped early, with no results, and finished on a later try.`,
    trade && describeTrade(trade),
    unsteady.length > 0 &&
      `${counted(unsteady.length, 'check')} passed in some runs and not in others. The worst result counts.`,
    ...warnOfPairs(pairs),
    ...discarded,
    evidence.length > 0 && `Evidence: ${evidence.join(', ')}.`,
    made.length > 0 && `${TIER_LABEL} ${nameTiers(made)}.`,
  ].flatMap((note) => note || []);
}
