import { judgeContract } from '@hotato/contracts';
import { type AssertionStatus, parseAssertionFile, runAssertions } from '@hotato/conversation';
import type { Call, Role } from '@hotato/core';

/** The verdict of the `said` assertion, which is what `toHaveSaid` runs. */
export function judgeSaid(call: Call, text: string, role: Role = 'agent'): AssertionStatus {
  const value = { version: 1, assertions: [{ id: 'said', kind: 'said', text, role }] };
  const file = parseAssertionFile({ value, placeOf: () => 'the benchmark' }, '.');
  const { results } = runAssertions(file, call, { defaultPolicy: 'report', verifyContract: judgeContract });
  return results[0]?.status as AssertionStatus;
}

/** The verdicts on phrases that were said, and on others that were not. */
export interface Verdicts {
  readonly right: AssertionStatus[];
  readonly wrong: AssertionStatus[];
}
