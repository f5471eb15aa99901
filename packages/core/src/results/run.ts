import { adviseInFunnel, isFunnel } from '../advice/advice.js';
import type { Stack } from '../advice/knobs.js';
import type { Score } from '../turns/score.js';
import type { Result } from './result.js';

/** 0: all passed. 1: something failed. 2: bad input, or no verdict possible. */
export type ExitCode = 0 | 1 | 2;

export interface Suite {
  readonly name: string;
  /** Bundled calls exercise hotato, not the user's agent. */
  readonly isBundled: boolean;
}

export interface Run {
  /** Null for a single call. */
  readonly suite: Suite | null;
  readonly stack: Stack;
  readonly results: readonly Result[];
  readonly counts: Readonly<Record<Score['status'], number>>;
  /** Whether the failures pull one threshold both ways. */
  readonly isFunnel: boolean;
  /** Whether its fixtures were replayed against an agent. */
  readonly isLive: boolean;
  readonly exitCode: ExitCode;
}

export function summariseRun(results: readonly Result[], suite: Suite | null, stack: Stack): Run {
  const count = (status: Score['status']): number => results.filter(({ score }) => score.status === status).length;
  const counts = { pass: count('pass'), fail: count('fail'), 'not-scorable': count('not-scorable') };
  const funnel = isFunnel(results.flatMap(({ score }) => (score.status === 'fail' && score.advice) || []));
  return {
    suite,
    stack,
    results: funnel ? results.map(inFunnel) : results,
    counts,
    isFunnel: funnel,
    isLive: results.some(({ replayed }) => replayed),
    exitCode: counts.fail > 0 ? 1 : counts.pass > 0 && counts['not-scorable'] === 0 ? 0 : 2,
  };
}

function inFunnel(result: Result): Result {
  const { score } = result;
  return score.status === 'fail' && score.advice
    ? { ...result, score: { ...score, advice: adviseInFunnel(score.advice) } }
    : result;
}
