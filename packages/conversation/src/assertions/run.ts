import { type ExitCode, exitCodeFor, type Tally, tally } from '@hotato/base';
import type { Call } from '@hotato/core';
import type { AssertionKind, Dimension, InconclusivePolicy } from '@hotato/schema';
import { type Answers, askNow } from '../queries/answers.js';
import {
  type AssertionStatus,
  inconclusive,
  type Observation,
  refuseCutShort,
  type Surroundings,
  toStatus,
} from './check.js';
import type { AssertionFile } from './file.js';
import { listed } from './wording.js';

export const INCONCLUSIVE_POLICIES: readonly InconclusivePolicy[] = ['report', 'fail', 'refuse'];

/** What one assertion expected, and what it found. */
export interface AssertionResult extends Observation {
  readonly id: string;
  readonly kind: AssertionKind;
  readonly dimension?: Dimension;
  readonly expected: string;
  /** Whether its `when` was not met. */
  readonly skipped: boolean;
  /** Changes whenever what the assertion demands does. */
  readonly fingerprint: string;
}

/** What a test's deterministic assertions found in one call. */
export interface AssertionRun {
  /** In the order of the file. */
  readonly results: readonly AssertionResult[];
  readonly policy: InconclusivePolicy;
  readonly exitCode: ExitCode;
}

export interface AssertionOptions extends Pick<Surroundings, 'verifyContract'> {
  /** For a file that names none. */
  readonly defaultPolicy: InconclusivePolicy;
  /** What the call's state function returned, if it had to be awaited. */
  readonly answers?: Answers;
}

export function runAssertions(file: AssertionFile, call: Call, options: AssertionOptions): AssertionRun {
  const statuses = new Map<string, AssertionStatus>();
  const surroundings: Surroundings = {
    statusOf: (id) => statuses.get(id) ?? 'INCONCLUSIVE',
    answerTo: (lookup) => (options.answers ? (options.answers.get(lookup) ?? null) : askNow(call, lookup)),
    verifyContract: options.verifyContract,
  };
  const results = new Array<AssertionResult>(file.assertions.length);
  for (const { id, kind, dimension, expected, when, fingerprint, index, run } of file.assertions) {
    const unmet = when.filter((other) => statuses.get(other) !== 'PASS');
    const skipped = unmet.length > 0;
    const found = skipped
      ? inconclusive(`Skipped, since ${listed(unmet)} did not pass.`)
      : (!NEED_NO_WHOLE_CALL.includes(kind) && refuseCutShort(call)) || run(call, surroundings);
    statuses.set(id, found.status);
    results[index] = { id, kind, dimension, expected, skipped, fingerprint, ...found };
  }
  const policy = file.policy ?? options.defaultPolicy;
  return { results, policy, exitCode: results.length === 0 ? 0 : exitCodeFor(tallyResults(results), policy) };
}

/** These judge single moments, or nothing of the call itself. */
const NEED_NO_WHOLE_CALL: readonly AssertionKind[] = ['turn_taking', 'latency', 'timing_contract', 'formula'];

export const tallyResults = (results: readonly { readonly status: AssertionStatus | 'ERROR' }[]): Tally =>
  tally(results.map(({ status }) => ({ status: toStatus(status) })));
