import { HEADER, toEventJson } from '@hotato/render';
import type { Compared } from '../compare.js';
import type { Pair } from '../pair.js';
import { describeTrade } from '../text/words.js';
import type { Trade } from '../trade.js';
import type { Trial } from '../trial.js';
import type { Verified } from '../verify.js';

function toTrialJson(trial: Trial | undefined): object | null {
  if (!trial) return null;
  const { status, evidence, reasons, measurements, sha256 = null } = trial;
  return { status, evidence, reasons, measurements, sha256 };
}

const toPairJson = ({ id, change, before, after, doubt, isSame }: Pair): object => ({
  id,
  expect: (after ?? before)?.label?.expect ?? null,
  result: change,
  reason: doubt ?? null,
  same_evidence: isSame,
  before: toTrialJson(before),
  after: toTrialJson(after),
});

const toTradeJson = (trade: Trade | undefined): object | null =>
  trade ? { gained: trade.gained, reason: describeTrade(trade), lost: trade.lost.map(toPairJson) } : null;

/** schema/compare.schema.json */
export function toComparedJson({ change, pair, before, after, trade, warnings, exitCode }: Compared): object {
  return {
    ...HEADER,
    kind: 'compare',
    result: change,
    passed: exitCode === 0,
    reason: pair.doubt ?? null,
    before: toEventJson(before, null),
    after: toEventJson(after, null),
    trade: toTradeJson(trade),
    warnings,
    exit_code: exitCode,
  };
}

/** schema/verify.schema.json */
export const toVerifiedJson = ({
  before,
  after,
  status,
  doubt,
  counts,
  pairs,
  trade,
  warnings,
  exitCode,
}: Verified): object => ({
  ...HEADER,
  kind: 'verify',
  before: before.path,
  after: after.path,
  status,
  passed: status === 'pass',
  reason: doubt ?? null,
  counts,
  pairs: pairs.map(toPairJson),
  trade: toTradeJson(trade),
  warnings,
  exit_code: exitCode,
});
