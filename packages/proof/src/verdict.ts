import type { ExitCode } from '@hotato/core';
import { type Check, verdictOf } from '@hotato/results';

export interface Verdict {
  readonly status: Check['status'];
  readonly exitCode: ExitCode;
}

export const EXIT_CODES: Readonly<Record<Check['status'], ExitCode>> = { pass: 0, fail: 1, inconclusive: 2 };

/** A proven failure outranks a doubt, and checking nothing is a doubt. */
export function verdictOn(checks: readonly Check[]): Verdict {
  const overall = verdictOf({ checks }).status;
  const status = overall === 'error' ? 'inconclusive' : overall;
  return { status, exitCode: EXIT_CODES[status] };
}
