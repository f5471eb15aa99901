import type { ContractRun, Verification } from '@hotato/contracts';
import { toAssertJson } from './assertions.js';
import { HEADER } from './document.js';
import { toEventJson } from './event.js';
import { evidenceWord, toReplayedJson } from './replayed.js';

/** schema/contract-verify.schema.json */
export function toContractRunJson({ root, shard, verifications, counts, isLive, exitCode }: ContractRun): object {
  return {
    ...HEADER,
    kind: 'contract-verify',
    dir: root,
    shard,
    evidence: evidenceWord(isLive),
    count: verifications.length,
    results: verifications.map(toVerificationJson),
    summary: { passed: counts.pass, failed: verifications.length - counts.pass },
    tampered: verifications.filter(({ authenticity }) => authenticity === 'tampered').length,
    refused: counts['not-scorable'],
    assertions_failed: verifications.filter(({ assertions }) => assertions && assertions.exitCode !== 0).length,
    exit_code: exitCode,
  };
}

export function toVerificationJson({
  contract,
  status,
  reasons,
  authenticity,
  result,
  assertions,
}: Verification): object {
  const { score } = result;
  const moment = score.status === 'not-scorable' ? undefined : score.moment;
  const { bounds, not_scorable_reason = null, fix } = toEventJson(result, null);
  return {
    id: contract.id,
    dir: contract.folder,
    expect: contract.label.expect,
    onset_sec: contract.label.at,
    bounds,
    passed: status === 'pass',
    reasons,
    scorable: moment !== undefined,
    not_scorable_reason,
    measurement: {
      did_yield: moment?.didYield ?? null,
      seconds_to_yield: moment?.secondsToYield ?? null,
      talk_over_sec: moment?.talkOverSec ?? null,
      response_gap_sec: moment?.responseGapSec ?? null,
    },
    authenticity,
    authenticated: authenticity === 'authenticated',
    onset_sealed: contract.hasSealedOnset && !['tampered', 'unattested'].includes(authenticity),
    assertions: assertions && toAssertJson(assertions),
    warnings: score.warnings,
    fix,
    ...toReplayedJson(result),
  };
}
