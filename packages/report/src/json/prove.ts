import { exitCodeFor, tally } from '@hotato/base';
import { describeReason, gradeEvidence } from '@hotato/findings';
import type { ProofPart } from '@hotato/findings/compare';
import type { ProveJson } from '@hotato/schema';
import { HEADER } from './document.js';

export function toProofJson(parts: readonly ProofPart[]): ProveJson {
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
        evidence_tier: gradeEvidence(each).tier,
        reasons: each.reasons.map(describeReason),
      })),
      warnings,
    })),
    exit_code: exitCodeFor(verdict),
  };
}
