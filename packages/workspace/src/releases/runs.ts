import { type Status, tally } from '@hotato/base';
import type { ReleaseCheck, Run } from './find.js';

export interface RequiredSuite {
  readonly name: string;
  /** The worst over its runs. It is `missing` if the candidate has none. */
  readonly status: Status | 'missing';
  /** Whether any of its checks ran only on a mock. */
  readonly isMocked: boolean;
}

export const isCounted = ({ discardedBy, state }: Run): boolean => discardedBy === null && state !== 'replaced';

/** A suite that the base required stays required, so that taking the mark off it is no way to pass. */
export function judgeRequiredSuites(
  candidate: readonly Run[],
  base: readonly Run[],
  mocked: readonly ReleaseCheck[],
): RequiredSuite[] {
  const required = [...candidate, ...base].filter((run) => isCounted(run) && run.isRequired);
  return [...new Set(required.map(({ name }) => name))].map((name) => {
    const runs = candidate.filter((run) => isCounted(run) && run.name === name);
    if (runs.length === 0) return { name, status: 'missing', isMocked: false };
    const { status } = tally(runs.map((run) => ({ status: judgeRun(run) })));
    const hasMocked = ({ id }: Run): boolean => mocked.some(({ runId }) => runId === id);
    return { name, status, isMocked: runs.every(({ standIns }) => standIns > 0) || runs.some(hasMocked) };
  });
}

/** Of a run or a whole release, from its counts. */
const judgeRun = ({ pass, fail, inconclusive }: Readonly<Record<Status, number>>): Status =>
  tally(
    Object.entries({ pass, fail, inconclusive }).flatMap(([status, count]) =>
      count > 0 ? { status: status as Status } : [],
    ),
  ).status;

export const listBrokenRuns = (runs: readonly Run[]): Run[] =>
  runs.filter((run) => isCounted(run) && run.state !== 'finished');
