import { type ExitCode, exitCodeFor, rounded, tally } from '@hotato/base';
import {
  CHANGES,
  type ComparedTakes,
  type Drift,
  describeTrade,
  type Finding,
  findTrade,
  latestSide,
  type Pair,
  spell,
  type Trade,
  type Verified,
  warnOfPairs,
} from '@hotato/findings';
import { selectResults } from '../text/run.js';
import { HEADER } from './document.js';
import { toEventJson } from './event.js';

function toSideJson(finding: Finding | undefined): object | null {
  if (!finding) return null;
  const { status, evidence, reasons, measurements } = finding;
  return {
    status,
    evidence: evidence.kind,
    reasons: reasons.map(spell),
    measurements: measurements.flatMap(({ name, value, bound, isAside }) => (isAside ? [] : { name, value, bound })),
    sha256: evidence.sha256 ?? null,
  };
}

const toPairJson = (pair: Pair): object => ({
  id: latestSide(pair).subject.id,
  expect: latestSide(pair).terms.label?.expect ?? null,
  result: pair.change,
  reason: pair.doubt ?? null,
  term_changes: pair.termChanges,
  same_evidence: pair.isSame,
  before: toSideJson(pair.before),
  after: toSideJson(pair.after),
});

const toTradeJson = (trade: Trade | undefined): object | null =>
  trade ? { gained: trade.gained, reason: describeTrade(trade), lost: trade.lost.map(toPairJson) } : null;

/** schema/compare.schema.json */
export function toComparedJson({ change, pair, trade }: ComparedTakes, exitCode: ExitCode): object {
  const [before, after] = selectResults([pair.before, pair.after] as Finding[]).map((result) =>
    toEventJson(result, null),
  );
  return {
    ...HEADER,
    kind: 'compare',
    result: change,
    passed: exitCode === 0,
    reason: pair.doubt ?? null,
    before,
    after,
    trade: toTradeJson(trade),
    warnings: warnOfPairs([pair]),
    exit_code: exitCode,
  };
}

/** schema/verify.schema.json */
export const toVerifiedJson = (
  { status, doubt, pairs, findings, warnings }: Verified,
  before: string,
  after: string,
): object => ({
  ...HEADER,
  kind: 'verify',
  before,
  after,
  status,
  passed: status === 'pass',
  reason: doubt ?? null,
  counts: Object.fromEntries(CHANGES.map((wanted) => [wanted, pairs.filter(({ change }) => change === wanted).length])),
  pairs: pairs.map(toPairJson),
  trade: toTradeJson(findTrade(pairs)),
  warnings,
  exit_code: exitCodeFor(tally(findings)),
});

/** schema/baseline.schema.json */
export function toBaselineJson(findings: readonly Finding[], drifts: readonly Drift[]): object {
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
      reasons: reasons.map(spell),
      pair: detail?.kind === 'change' ? toPairJson(detail.pair) : null,
    })),
    exit_code: exitCodeFor(verdict),
  };
}
