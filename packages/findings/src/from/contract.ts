import { basename, join, resolve } from 'node:path';
import {
  asRecord,
  type ExitCode,
  exists,
  exitCodeFor,
  isRecord,
  portablePath,
  readWithUnixLineEnds,
  tally,
} from '@hotato/base';
import { PARTS, type Verification, withAssertions } from '@hotato/contracts';
import { fingerprintDemands } from '@hotato/conversation';
import { fingerprintRoute, sha256 } from '@hotato/core';
import { type Finding, named, selectDetails, type Unnamed } from '../finding.js';
import { type Terms, toAimTerms, withoutDefaults } from '../terms.js';
import { explainAssertions, toVerdicts } from './conversation.js';
import { fromResult, toReason } from './timing.js';

/** `timing` is the finding on its stored audio or its replay, unless a matcher has one of its own. */
export function fromContract(verification: Verification, timing: Unnamed = fromResult(verification.result)): Unnamed {
  const { contract, objection, assertions } = verification;
  const { label, passRate, takes, ...played } = timing.terms;
  const written = readTerms(verification);
  const status = objection ? 'fail' : withAssertions(timing, assertions);
  const found: Unnamed = {
    ...timing,
    status,
    terms: {
      ...written,
      label,
      passRate,
      takes,
      thresholds: played.thresholds ?? written.thresholds,
      afterSec: played.afterSec ?? written.afterSec,
      agentTurn: played.agentTurn ?? written.agentTurn,
      isFallbackTurn: played.isFallbackTurn,
      leadIn: played.leadIn ?? written.leadIn,
    },
    // The sealed hash stands where the file is a Git LFS pointer. Audio that belies it fails as tampered.
    evidence: {
      ...timing.evidence,
      sha256: contract.document.value.source?.bundle_audio_sha256 ?? timing.evidence.sha256,
    },
    detail: { kind: 'contract', verification },
  };
  // The timing of a contract that is not trusted answers the wrong label.
  if (objection)
    return {
      status,
      terms: found.terms,
      evidence: found.evidence,
      detail: found.detail,
      reasons: [toReason(objection, 'untrusted')],
      measurements: [],
    };
  if (!assertions) return found;
  const { reasons, faults } = explainAssertions(assertions.results, assertions.exitCode === 0);
  const isOnlyAssertions = timing.status === 'pass' && status !== 'pass';
  return {
    ...found,
    reasons: [...(isOnlyAssertions ? [] : timing.reasons), ...reasons],
    faults: [...(timing.faults ?? []), ...faults],
    assertions: toVerdicts(assertions.results),
  };
}

const hashIfThere = (path: string): string | null => (exists(path) ? sha256(readWithUnixLineEnds(path)) : null);

/** From what is written, since a contract that is not trusted runs nothing. */
function readTerms({ contract, isSigned, assertions: run }: Verification): Terms {
  const [file, { route }] = [contract.document.value, contract];
  const block = asRecord(file.assertions);
  const written = (Array.isArray(block.assertions) ? block.assertions : []).filter(isRecord);

  const guards = {
    seal: file.attestation?.canonical_digest && file.source?.bundle_audio_sha256,
    'sealed onset': contract.hasSealedOnset,
    signature: isSigned,
    'mark on its failed audio': file.policy.failed_audio_sha256,
  };
  return {
    onset: contract.label.at,
    ...toAimTerms({ afterSec: file.policy.after_sec, turn: route?.turn, leadIn: fingerprintRoute(route) }),
    thresholds: withoutDefaults(contract.thresholds),
    assertions: written.map((each, index) => ({
      id: typeof each.id === 'object' ? '' : String(each.id),
      fingerprint: run?.results[index]?.fingerprint ?? fingerprintDemands(each),
    })),
    forgivesMissingEvidence: written.length > 0 ? block.inconclusive_policy === 'report' : undefined,
    trace: written.length > 0 ? hashIfThere(join(contract.folder, PARTS.trace)) : undefined,
    guards: Object.entries(guards).flatMap(([name, isThere]) => (isThere ? name : [])),
  };
}

/** Two contracts may share an id, so the name is the contract's path below `root`. */
export function nameContract(verification: Verification, root: string, isLive: boolean): Finding {
  const { id, title, folder } = verification.contract;
  const found = fromContract(verification);
  const name = `${isLive ? 'live:' : ''}contract:${portablePath(folder, root) || basename(resolve(folder))}`;
  return named(
    { source: 'contract', name, id, title, file: portablePath(join(folder, PARTS.contract)) },
    isLive ? { ...found, evidence: { ...found.evidence, kind: 'live' } } : found,
  );
}

/** A contract that cannot be scored exits 1, as in the Python tool, and only an assertion's `refuse` exits 2. */
export function exitCodeForContracts(findings: readonly Finding[]): ExitCode {
  const isRefused = selectDetails(findings, 'contract').some(
    ({ verification }) => verification.assertions?.exitCode === 2,
  );
  return isRefused ? 2 : exitCodeFor(tally(findings), 'fail');
}
