import type { ContractRun } from '@hotato/contracts';
import type { AssertionResult, SuiteResult } from '@hotato/conversation';
import { type Check, checksOfContracts, checksOfSuite } from '@hotato/results';

export interface Asserted {
  readonly results: readonly Pick<AssertionResult, 'id' | 'kind' | 'status'>[];
}

/** A file may let missing evidence through, with `inconclusive_policy: report`. That is a pass, but no proof. */
export function withoutLenience<T extends Check>(check: T, runs: readonly (Asserted | null | undefined)[]): T {
  const open = runs.flatMap((run) => run?.results ?? []).find(({ status }) => status === 'INCONCLUSIVE');
  if (check.status !== 'pass' || !open) return check;
  const reason = `${open.id} (${open.kind}) is inconclusive. Its file lets that through, but it proves nothing. Supply the evidence, or remove the assertion.`;
  return { ...check, status: 'inconclusive', reasons: [reason] };
}

export const checksOfProvenContracts = (run: ContractRun): Check[] =>
  checksOfContracts(run).map((check, at) => withoutLenience(check, [run.verifications[at]?.assertions]));

export const checksOfProvenSuite = (suite: SuiteResult): Check[] =>
  checksOfSuite(suite).map((check, at) =>
    withoutLenience(check, suite.results[at]?.runs.map(({ assertions }) => assertions) ?? []),
  );
