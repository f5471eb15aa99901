import { exitCodeFor, tally } from '@hotato/base';
import { type Part, spell } from '@hotato/findings';
import { HEADER } from './document.js';

/** schema/prove.schema.json */
export function toProofJson(parts: readonly Part[]): object {
  const verdict = tally(parts);
  return {
    ...HEADER,
    kind: 'prove',
    status: verdict.status,
    passed: verdict.status === 'pass',
    parts: parts.map(({ kind, source, status, findings, warnings }) => ({
      kind,
      source,
      status,
      checks: findings.map((each) => ({
        id: each.subject.id,
        status: each.status,
        evidence: each.evidence.kind,
        reasons: each.reasons.map(spell),
      })),
      warnings,
    })),
    exit_code: exitCodeFor(verdict),
  };
}
