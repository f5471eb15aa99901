import { tally } from '@hotato/base';
import { findSigner, type Shard, type Verification } from '@hotato/contracts';
import { exitCodeForContracts, type Finding, selectDetails, toSnakeCase } from '@hotato/findings';
import type { CluesJson, ContractVerifyJson, VerificationJson } from '@hotato/schema';
import { restsOn } from '../text/run.js';
import { toAssertJson } from './assertions.js';
import { toBreakdownJson } from './breakdown.js';
import { HEADER } from './document.js';
import { toEventJson } from './event.js';
import { evidenceWord, toReplayedJson, toSavedClues, toTermsJson } from './replayed.js';

export function toContractsJson(
  findings: readonly Finding[],
  root: string,
  shard: Shard | null = null,
): ContractVerifyJson {
  const verifications = selectDetails(findings, 'contract').map(({ verification }) => verification);
  const { counts } = tally(findings);
  return {
    ...HEADER,
    kind: 'contract-verify',
    dir: root,
    shard,
    evidence: evidenceWord(restsOn(findings, 'live')),
    count: verifications.length,
    results: verifications.map((each, index) => ({
      ...toVerificationJson(each),
      ...toTermsJson(findings[index] as Finding),
      clues: toSnakeCase<CluesJson | undefined>(toSavedClues(findings[index] as Finding)),
    })),
    summary: { passed: counts.pass, failed: verifications.length - counts.pass },
    tampered: verifications.filter(({ authenticity }) => authenticity === 'tampered').length,
    refused: verifications.filter(({ status, assertions }) => status === 'inconclusive' && assertions?.exitCode !== 1)
      .length,
    assertions_failed: verifications.filter(({ assertions }) => assertions && assertions.exitCode !== 0).length,
    exit_code: exitCodeForContracts(findings),
  };
}

export function toVerificationJson({
  contract,
  status,
  reasons,
  authenticity,
  objection,
  signatures,
  result,
  assertions,
}: Verification): VerificationJson {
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
      breakdown: toBreakdownJson(moment?.breakdown),
    },
    authenticity,
    authenticated: authenticity === 'authenticated',
    objection: objection?.reason ?? null,
    signatures: signatures.map(({ algorithm, keyId, reviewer, covers, isChecked }) => ({
      algorithm,
      key_id: keyId,
      reviewer,
      covers,
      checked: isChecked,
    })),
    onset_sealed:
      (contract.hasSealedOnset || findSigner(signatures)?.isChecked === true) &&
      !['tampered', 'unattested'].includes(authenticity),
    assertions: assertions && toAssertJson(assertions),
    warnings: score.warnings,
    fix,
    ...toReplayedJson(result),
  };
}
