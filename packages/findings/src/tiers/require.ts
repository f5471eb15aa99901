import type { ExitCode } from '@hotato/base';
import { type Detail, describeReason, type Finding, type Reason } from '../finding.js';
import { gradeEvidence } from './grade.js';
import { isBelow, listLimits, type Tier } from './ladder.js';

/** The checks whose evidence is weaker than `wanted`, whatever their verdicts. */
export const selectBelow = (findings: readonly Finding[], wanted: Tier | undefined): Finding[] =>
  wanted === undefined ? [] : findings.filter((finding) => isBelow(gradeEvidence(finding).tier, wanted));

/** Takes its verdict from each pass that is below `wanted`. A failure stays a failure. */
export function requireTier(findings: readonly Finding[], wanted: Tier | undefined): readonly Finding[] {
  if (wanted === undefined) return findings;
  return findings.map((finding) => {
    const { tier, vector } = gradeEvidence(finding);
    if (finding.status !== 'pass' || !isBelow(tier, wanted)) return finding;
    const limits = listLimits(vector, wanted);
    const reason: Reason = {
      code: 'weak-evidence',
      text: `Its evidence tier is ${tier}, which is below ${wanted}, since ${limits.map(({ cause }) => cause).join(', and ')}.`,
      nextStep: limits[0]?.nextStep,
    };
    return {
      ...finding,
      vector,
      status: 'inconclusive',
      reasons: [reason, ...finding.reasons],
      detail: finding.detail && withdrawPass(finding.detail, reason),
    };
  });
}

/** A policy may let a failure or a missing verdict through, but never one that is below `wanted`. */
export const exitCodeAtTier = (code: ExitCode, findings: readonly Finding[], wanted: Tier | undefined): ExitCode =>
  code === 0 && selectBelow(findings, wanted).length > 0 ? 2 : code;

/** The released JSON is a view of these details, so one that has a verdict of its own must lose it too. */
function withdrawPass(detail: Detail, reason: Reason): Detail {
  const status = 'inconclusive';
  switch (detail.kind) {
    case 'contract':
      return { ...detail, verification: { ...detail.verification, status, reasons: [describeReason(reason)] } };
    case 'test':
      return { ...detail, result: { ...detail.result, status, passed: false, exitCode: 2 } };
    case 'assertion':
      return {
        ...detail,
        result: { ...detail.result, status: 'INCONCLUSIVE', seen: `${detail.result.seen} ${reason.text}` },
      };
    case 'exploration':
      return { ...detail, exploration: { ...detail.exploration, status } };
    default:
      return detail;
  }
}
