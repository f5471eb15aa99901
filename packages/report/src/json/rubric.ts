import { type RubricResult, rubricExitCode } from '@hotato/conversation';
import type { RubricResultJson, RubricRunJson } from '@hotato/schema';

/** The `rubric.v1` object. */
export function toRubricJson(results: readonly RubricResult[], { gated }: { gated: boolean }): RubricRunJson {
  const count = (wanted: RubricResult['status']): number => results.filter(({ status }) => status === wanted).length;
  return {
    schema: 'rubric.v1',
    advisory: !gated,
    gated,
    exit_code: rubricExitCode(results, { gated }),
    results: results.map(toResultJson),
    summary: { pass: count('PASS'), fail: count('FAIL'), inconclusive: count('INCONCLUSIVE'), error: count('ERROR') },
  };
}

function toResultJson(result: RubricResult): RubricResultJson {
  const { id, kind, dimension, status, reason, model, promptSha256, votes, citedTurns, citedSpans } = result;
  return {
    id,
    kind,
    deterministic: false,
    status,
    dimension,
    reason,
    model,
    prompt_sha256: promptSha256,
    votes,
    cited_turns: citedTurns,
    cited_spans: citedSpans,
  };
}
