import { realpathSync } from 'node:fs';
import { HotatoError, type Status, tally, withNextStep } from '@hotato/base';
import { type AssertionRun, type ContractVerdict, tallyResults } from '@hotato/conversation';
import { type Call, hashFile, type Refusal, type Result, toTakeOutcome } from '@hotato/core';
import { hasAssertions, listAssertionFaults, runContractAssertions, type Transcribed } from './assertions.js';
import { type Contract, loadContractCall, locateAudio, readContract } from './contract.js';
import { type Keys, readKeys } from './keys/trusted.js';
import { scoreContract, withWarning } from './score.js';
import { CHANGED_AUDIO } from './seal/changes.js';
import { checkTrust, type SealTrust } from './seal/trust.js';

interface VerifyOptions extends Transcribed {
  /** The default is the shared key of this machine, and the trusted keys that are in force. */
  readonly keys?: Keys;
  /** The contracts whose `timing_contract` assertions led here. */
  readonly waiting?: readonly string[];
}

export interface Verification extends SealTrust {
  readonly contract: Contract;
  /** The verdict on the whole contract. That of `result` is on its timing alone. */
  readonly status: Status;
  /** Why it does not pass. */
  readonly reasons: readonly string[];
  readonly result: Result;
  /** Null if it has none, is not trusted, or has no audio that can be read. */
  readonly assertions: AssertionRun | null;
}

/** Checks a contract's seal, scores its audio and runs its assertions. It throws if the contract cannot be read. */
export const verifyContract = (folder: string, options?: VerifyOptions): Verification =>
  verifyReadContract(readContract(folder), options);

export function verifyReadContract(
  contract: Contract,
  { keys = readKeys(), ...rest }: VerifyOptions = {},
): Verification {
  const result = scoreContract(contract);
  const trust = checkScoredTrust(contract, result, keys);
  if (trust.objection)
    return { contract, ...trust, result, assertions: null, status: 'fail', reasons: sentences(trust.objection) };
  const assertions =
    result.provenance && hasAssertions(contract)
      ? checkOwnAssertions(contract, loadContractCall(contract), { ...rest, keys })
      : null;
  return { contract, ...trust, ...verdictOn(withWarning(result, trust.warning), assertions) };
}

/** Whether one contract verifies, and why. It throws if the contract cannot be read. */
export const judgeContract = (folder: string): ContractVerdict => toVerdict(verifyContract(folder));

function toVerdict({ status, reasons }: Verification): ContractVerdict {
  return { status, reason: status === 'pass' ? 'The contract verifies.' : reasons.join(' ') };
}

const sentences = (refusal: Refusal): string[] => [withNextStep(refusal)];

export function verdictOn(
  result: Result,
  assertions: AssertionRun | null,
): Pick<Verification, 'result' | 'assertions' | 'status' | 'reasons'> {
  const { score } = result;
  const timingFaults = score.status === 'not-scorable' ? sentences(score) : score.moment.reasons;
  return {
    result,
    assertions,
    status: withAssertions(toTakeOutcome(score), assertions),
    reasons: [...timingFaults, ...listAssertionFaults(assertions)],
  };
}

/** Assertions whose policy lets them through count as a pass. */
export function withAssertions(timing: { readonly status: Status }, assertions: AssertionRun | null): Status {
  const asserted = assertions && assertions.exitCode !== 0 ? [tallyResults(assertions.results)] : [];
  return tally([timing, ...asserted]).status;
}

/** Audio that cannot be read, such as a Git LFS pointer, breaks the seal too, but has its own cure. */
function checkScoredTrust(contract: Contract, { provenance, score }: Result, keys: Keys): SealTrust {
  const trust = checkTrust(contract, provenance?.sha256 ?? hashFile(locateAudio(contract)), keys);
  if (provenance || trust.objection !== CHANGED_AUDIO || score.status !== 'not-scorable') return trust;
  return { ...trust, objection: { reason: score.reason, nextStep: score.nextStep } };
}

export function checkOwnAssertions(contract: Contract, call: Call, options: VerifyOptions): AssertionRun | null {
  if (!hasAssertions(contract)) return null;
  const waiting = [...(options.waiting ?? []), realpathSync(contract.folder)];
  return runContractAssertions(contract, call, options, (other) => {
    if (!waiting.includes(realpathSync(other))) return toVerdict(verifyContract(other, { ...options, waiting }));
    throw new HotatoError(
      'invalid_file',
      `${contract.document.placeOf(['assertions'])}: a timing_contract assertion makes ${other} depend on itself. Remove it.`,
    );
  });
}
