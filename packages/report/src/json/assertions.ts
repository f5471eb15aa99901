import { type AssertionResult, type AssertionRun, type RubricResult, tallyResults } from '@hotato/conversation';
import type { AssertionResultJson, AssertRunJson } from '@hotato/schema';

/** The `assert.v1` object. */
export function toAssertJson(
  { results, policy, exitCode }: AssertionRun,
  rubrics: readonly RubricResult[] = [],
): AssertRunJson {
  const { pass, fail } = tallyResults(rubrics).counts;
  return {
    schema: 'assert.v1',
    exit_code: exitCode,
    inconclusive_policy: policy,
    results: results.map(toResultJson),
    summary: { deterministic: tallyResults(results).counts, judge: { pass, fail } },
  };
}

function toResultJson(result: AssertionResult): AssertionResultJson {
  const { id, kind, status, dimension, expected, seen, at, spanIds, skipped, hits, tally } = result;
  return {
    id,
    kind,
    deterministic: true,
    status,
    dimension,
    reason: status === 'PASS' ? undefined : status === 'FAIL' ? `Expected: ${expected}. ${seen}` : seen,
    expected,
    seen,
    at_sec: at,
    span_ids: spanIds,
    skipped: skipped || undefined,
    hits,
    ...tally,
  };
}
