import { type ExitCode, exitCodeFor, rounded, tally } from '@hotato/base';
import { describeReason, type Finding, gradeEvidence } from '@hotato/findings';
import {
  CHANGES,
  type ComparedTakes,
  type Drift,
  describeTrade,
  findTrade,
  latestSide,
  type Pair,
  type Trade,
  type Verified,
  warnOfPairs,
} from '@hotato/findings/compare';
import type { BaselineJson, CompareJson, EventJson, PairJson, SideJson, TradeJson, VerifyJson } from '@hotato/schema';
import { selectResults } from '../text/run.js';
import { explainWithdrawal } from '../tiers.js';
import { HEADER } from './document.js';
import { toEventJson } from './event.js';

function toSideJson(finding: Finding | undefined): SideJson {
  if (!finding) return null;
  const { status, evidence, reasons, measurements } = finding;
  return {
    status,
    evidence: evidence.kind,
    reasons: reasons.map(describeReason),
    measurements: measurements.flatMap(({ name, value, bound, isAside }) => (isAside ? [] : { name, value, bound })),
    sha256: evidence.sha256 ?? null,
  };
}

const toPairJson = (pair: Pair): PairJson => ({
  id: latestSide(pair).subject.id,
  expect: latestSide(pair).terms.label?.expect ?? null,
  result: pair.change,
  reason: pair.doubt ?? null,
  term_changes: pair.termChanges,
  same_evidence: pair.isSame,
  before: toSideJson(pair.before),
  after: toSideJson(pair.after),
});

const toJudgedJson = ({ doubt }: Pair, finding: Finding): Pick<PairJson, 'status' | 'reason' | 'evidence_tier'> => ({
  reason: doubt ?? explainWithdrawal(finding) ?? null,
  status: finding.status,
  evidence_tier: gradeEvidence(finding).tier,
});

const toTradeJson = (trade: Trade | undefined): TradeJson =>
  trade ? { gained: trade.gained, reason: describeTrade(trade), lost: trade.lost.map(toPairJson) } : null;

export function toComparedJson({ change, pair, trade, findings }: ComparedTakes, exitCode: ExitCode): CompareJson {
  const [before, after] = selectResults([pair.before, pair.after] as Finding[]).map((result) =>
    toEventJson(result, null),
  ) as [EventJson, EventJson];
  return {
    ...HEADER,
    kind: 'compare',
    // Two takes are never unpaired.
    result: change as CompareJson['result'],
    passed: exitCode === 0,
    reason: pair.doubt ?? explainWithdrawal(findings[0]) ?? null,
    before,
    after,
    trade: toTradeJson(trade),
    warnings: warnOfPairs([pair]),
    exit_code: exitCode,
  };
}

export const toVerifiedJson = (
  { status, doubt, pairs, findings, warnings }: Verified,
  before: string,
  after: string,
): VerifyJson => ({
  ...HEADER,
  kind: 'verify',
  before,
  after,
  status,
  passed: status === 'pass',
  reason: doubt ?? null,
  counts: Object.fromEntries(CHANGES.map((wanted) => [wanted, pairs.filter(({ change }) => change === wanted).length])),
  pairs: pairs.map((pair, at) => ({ ...toPairJson(pair), ...toJudgedJson(pair, findings[at] as Finding) })),
  trade: toTradeJson(findTrade(pairs)),
  warnings,
  exit_code: exitCodeFor(tally(findings)),
});

export function toBaselineJson(findings: readonly Finding[], drifts: readonly Drift[]): BaselineJson {
  const verdict = tally(findings);
  const dimensions = drifts.map(({ tolerance, pairs: n, meanBeforeSec, meanAfterSec, objections }) => [
    tolerance.measure,
    {
      tolerance: tolerance.written,
      baseline: { mean_sec: meanBeforeSec, n },
      candidate: { mean_sec: meanAfterSec, n },
      delta_sec: meanBeforeSec === null || meanAfterSec === null ? null : rounded(meanAfterSec - meanBeforeSec),
      within: objections.length === 0,
    },
  ]);
  return {
    ...HEADER,
    kind: 'baseline',
    status: verdict.status,
    within_tolerance: verdict.status === 'pass',
    dimensions: Object.fromEntries(dimensions),
    drifted: drifts
      .filter(({ objections }) => tally(objections).status === 'fail')
      .map(({ tolerance }) => tolerance.measure),
    checks: findings.map(({ subject, status, reasons, detail }) => ({
      id: subject.id,
      status,
      reasons: reasons.map(describeReason),
      pair: detail?.kind === 'change' ? toPairJson(detail.pair) : null,
    })),
    exit_code: exitCodeFor(verdict),
  };
}
