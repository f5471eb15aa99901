/** `inconclusive` means that the evidence cannot show which of the other two it is. */
export type Status = 'pass' | 'fail' | 'inconclusive';

export interface Tally {
  readonly status: Status;
  readonly counts: Readonly<Record<Status, number>>;
}

/** The verdict on several. It fails only if the rate is missed however the inconclusive ones had gone. None is no pass. */
export function tally(outcomes: readonly { readonly status: Status }[], passRate = 1): Tally {
  const counts = { pass: 0, fail: 0, inconclusive: 0 };
  for (const { status } of outcomes) counts[status]++;
  const misses = (passes: number): boolean => passes / outcomes.length < passRate;
  if (misses(counts.pass + counts.inconclusive)) return { status: 'fail', counts };
  return { status: outcomes.length === 0 || misses(counts.pass) ? 'inconclusive' : 'pass', counts };
}

/** 0: all passed. 1: something failed. 2: bad input, or no verdict possible. */
export type ExitCode = 0 | 1 | 2;

/** A policy changes the exit code, and never a status. `both` is a failure beside something inconclusive. */
const EXIT_CODES = {
  usual: { pass: 0, fail: 1, inconclusive: 2, both: 1 },
  // The three values of `inconclusive_policy`.
  report: { pass: 0, fail: 1, inconclusive: 0, both: 1 },
  fail: { pass: 0, fail: 1, inconclusive: 1, both: 1 },
  refuse: { pass: 0, fail: 1, inconclusive: 2, both: 2 },
  'no-fail': { pass: 0, fail: 0, inconclusive: 2, both: 2 },
} as const satisfies Record<string, Record<Status | 'both', ExitCode>>;

export type ExitPolicy = keyof typeof EXIT_CODES;

export function exitCodeFor({ status, counts }: Tally, policy: ExitPolicy = 'usual'): ExitCode {
  return EXIT_CODES[policy][status === 'fail' && counts.inconclusive > 0 ? 'both' : status];
}
