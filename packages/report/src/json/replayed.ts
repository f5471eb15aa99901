import type { Result } from '@hotato/core';
import { type Finding, gatherClues, gradeEvidence, toSnakeCase } from '@hotato/findings';
import type { SavedCheck } from '@hotato/findings/compare';
import type { EventJson, ReplayedJson, TermsJson } from '@hotato/schema';
import { toReliabilityJson } from './reliability.js';

export const evidenceWord = (isLive: boolean): ReplayedJson['evidence'] => (isLive ? 'live' : 'recording');

/** The fields that a live replay adds to a result. */
export function toReplayedJson({ replayed }: Result): ReplayedJson {
  if (!replayed) return { evidence: evidenceWord(false) };
  const { summary, takes } = replayed;
  return {
    evidence: evidenceWord(true),
    turn: takes[summary.deciding]?.turn ?? null,
    reliability: {
      ...toReliabilityJson(summary.reliability),
      pass_rate: summary.passRate,
      p50_sec: summary.p50Sec,
      p95_sec: summary.p95Sec,
    },
    takes: takes.map(({ status, seconds, reason, recording, turn }) => ({
      passed: status === 'pass',
      scorable: status !== 'inconclusive',
      seconds,
      reason,
      recording,
      turn,
    })),
  };
}

/** What a comparison needs, so that this JSON can be one side of it. */
export const toTermsJson = (
  finding: Finding,
): Pick<EventJson, 'status' | 'evidence_tier' | 'terms' | 'stored_sha256'> => ({
  status: finding.status,
  evidence_tier: gradeEvidence(finding).tier,
  terms: toSnakeCase<TermsJson>(finding.terms),
  stored_sha256: finding.evidence.sha256,
});

/** Undefined if there are none, as for a check of words. */
export function toSavedClues(finding: Finding): SavedCheck['clues'] {
  const { isProblemGuessed, problem, ...rest } = gatherClues(finding);
  const clues = { problem: isProblemGuessed ? undefined : problem, ...rest };
  return Object.values(clues).some((clue) => clue !== undefined) ? clues : undefined;
}
