import type { Check } from './check.js';
import type { Comparison } from './compare.js';

export interface VerdictInput {
  readonly checks: readonly Check[];
  /** Of `checks` with the base. Without it, no failure is known to be old. */
  readonly comparison?: Comparison;
  /** The default is `failure`. */
  readonly failOn?: 'failure' | 'new-failure';
  /** What kept something from being checked. */
  readonly errors?: readonly string[];
}

export interface OverallVerdict {
  readonly status: 'pass' | 'fail' | 'inconclusive' | 'error';
  readonly passed: number;
  readonly failed: number;
  readonly inconclusive: number;
  /** Those that do not pass, and are not known to have failed in the base. */
  readonly regressed: number;
}

/** The one verdict on a set of checks. Checking nothing is an error. */
export function verdictOf({ checks, comparison, failOn = 'failure', errors = [] }: VerdictInput): OverallVerdict {
  const count = (wanted: Check['status']): number => checks.filter(({ status }) => status === wanted).length;
  const failing = checks.filter(({ status }) => status !== 'pass');
  const known = new Set(comparison?.stillFailing.map(({ key }) => key));
  const regressions = failing.filter(({ key }) => !known.has(key));
  return {
    status: errors.length > 0 || checks.length === 0 ? 'error' : worstOf(failOn === 'failure' ? failing : regressions),
    passed: count('pass'),
    failed: count('fail'),
    inconclusive: count('inconclusive'),
    regressed: regressions.length,
  };
}

function worstOf(failing: readonly Check[]): Check['status'] {
  if (failing.length === 0) return 'pass';
  return failing.some(({ status }) => status === 'fail') ? 'fail' : 'inconclusive';
}
