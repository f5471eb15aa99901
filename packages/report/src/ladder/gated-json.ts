import { percentile, rounded } from '@hotato/base';
import { type Finding, gatherClues, gradeAll } from '@hotato/findings';
import { asks, isRegression, latestSide, type Pair } from '@hotato/findings/compare';
import {
  countEarlierFailures,
  DEFAULT_MIN_FAILURES,
  type GatedChange,
  type PolicyOutcome,
  selectJudged,
  toEvidenceJson,
} from '@hotato/ladder';
import type { DistributionJson, FixtureSideJson, PolicyOutcomeJson, VerifyJson } from '@hotato/schema';
import { toVerifiedJson } from '../json/change.js';
import { toProvenanceJson } from '../json/provenance.js';
import { toGradeJson } from '../tiers.js';

const listIds = (pairs: readonly Pair[]): string[] => pairs.map((pair) => latestSide(pair).subject.id);

/** The JSON of `verify`, with the sums that the Python tool gives. */
export function toGatedJson(change: GatedChange, before: string, after: string): VerifyJson {
  const { verified, rules, outcome, exitCode } = change;
  const { pairs } = verified;
  const [plain, judged] = [toVerifiedJson(verified, before, after), selectJudged(pairs)];
  const failed = countEarlierFailures(verified);
  const fixed = judged.filter(({ change }) => change === 'fixed').length;
  const holds = judged.filter((pair) => asks(pair.after, 'hold') && pair.before.status === 'pass');
  const heldOn = holds.filter(({ change }) => change === 'still_pass').length;
  const [regressions, dropped] = [listIds(pairs.filter(isRegression)), listIds(pairs.filter((pair) => !pair.after))];
  const perFixture = pairs.flatMap(({ before, after, change: result }) => {
    if (!before || !after) return [];
    const expect = after.terms.label?.expect ?? null;
    return { fixture: after.subject.id, expect, result, before: toSideJson(before), after: toSideJson(after) };
  });
  return {
    ...plain,
    passed: exitCode === 0,
    offline: true,
    evidence: toGradeJson(gradeAll(change.findings)),
    min_n: rules.minFailures ?? null,
    paired: perFixture.length,
    results: plain.counts,
    regression_axis: { used_to_fail: failed, now_pass: fixed, still_fail: failed - fixed },
    hold_axis: { hold_guards: holds.length, still_pass: heldOn, regressed: holds.length - heldOn },
    regressions,
    claim: {
      supported:
        failed >= (rules.minFailures ?? DEFAULT_MIN_FAILURES) && verified.doubt === undefined && !change.weakness,
      statement: `Fixed: ${fixed} of ${failed}. Worse: ${regressions.length}. That came with the change, which need not be its cause.`,
      relationship: 'coincides_with',
    },
    distribution: {
      before: toTimesJson(judged.map((pair) => pair.before)),
      after: toTimesJson(judged.map((pair) => pair.after)),
    },
    unpaired: {
      only_before: dropped,
      only_after: listIds(pairs.filter((pair) => !pair.before)),
      only_before_required: dropped,
    },
    per_fixture: perFixture,
    policy: outcome && toPolicyJson(outcome),
    exit_code: exitCode,
  };
}

function toSideJson(finding: Finding): FixtureSideJson {
  const clues = gatherClues(finding);
  const { talk_over_sec, seconds_to_yield } = toEvidenceJson({ finding, clues });
  return {
    scorable: finding.status !== 'inconclusive',
    passed: finding.status === 'pass',
    talk_over_sec,
    seconds_to_yield,
    audio_provenance: clues.audio ? toProvenanceJson(clues.audio) : null,
  };
}

function toTimesJson(findings: readonly Finding[]): Record<'talk_over_sec' | 'seconds_to_yield', DistributionJson> {
  const sides = findings.map(toSideJson);
  return {
    talk_over_sec: toDistributionJson(sides.flatMap(({ talk_over_sec }) => talk_over_sec ?? [])),
    seconds_to_yield: toDistributionJson(sides.flatMap(({ seconds_to_yield }) => seconds_to_yield ?? [])),
  };
}

function toDistributionJson(values: readonly number[]): DistributionJson {
  if (values.length === 0) return null;
  const at = (rank: number): number => rounded(percentile(values, rank) as number);
  const mean = rounded(values.reduce((sum, value) => sum + value, 0) / values.length);
  return { n: values.length, min: at(0), mean, median: at(50), p90: at(90), p95: at(95), max: at(100) };
}

const toPolicyJson = ({ policy, status, targets, guardrails, objections }: PolicyOutcome): PolicyOutcomeJson => ({
  source: policy.source,
  passed: status === 'pass',
  targets_met: targets.every(({ met }) => met),
  guardrails_ok: guardrails.every(({ ok }) => ok),
  targets,
  guardrails,
  objections: objections.map(({ pair, text }) => ({ id: pair ? latestSide(pair).subject.id : null, reason: text })),
});
