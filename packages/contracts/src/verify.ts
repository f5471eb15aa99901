import { type ExitCode, type Result, type Score, sha256Of } from '@hotato/core';
import { audioOf, type Contract, readContract } from './contract.js';
import { chooseContracts, type Shard } from './find.js';
import { scoreContract } from './score.js';
import { type Key, readKey } from './seal/key.js';
import { CHANGED_AUDIO, type Trust, trustIn } from './seal/trust.js';

export interface VerifyOptions {
  /** The default is the key that is set on this machine. */
  readonly key?: Key;
}

export interface Verification extends Trust {
  readonly contract: Contract;
  /** The verdict on the whole contract. That of `result` is on its timing alone. */
  readonly status: Score['status'];
  /** Why it does not pass. */
  readonly reasons: readonly string[];
  readonly result: Result;
}

export interface ContractRun {
  readonly root: string;
  readonly shard: Shard | null;
  readonly verifications: readonly Verification[];
  readonly counts: Readonly<Record<Score['status'], number>>;
  readonly exitCode: ExitCode;
}

export interface ContractVerdict {
  readonly status: Score['status'];
  readonly reason: string;
}

/** Checks a contract's seal and scores its audio. It throws if the contract cannot be read. */
export function verifyContract(folder: string, { key = readKey() }: VerifyOptions = {}): Verification {
  const contract = readContract(folder);
  const result = scoreContract(contract);
  const trust = trustWith(contract, result, key);
  const status = trust.objection ? 'fail' : result.score.status;
  return { contract, ...trust, result, status, reasons: reasonsOf(trust, result.score) };
}

/** Audio that cannot be read, such as a Git LFS pointer, breaks the seal too, but has its own cure. */
function trustWith(contract: Contract, { provenance, score }: Result, key: Key): Trust {
  const trust = trustIn(contract, provenance?.sha256 ?? sha256Of(audioOf(contract)), key);
  if (provenance || trust.objection !== CHANGED_AUDIO || score.status !== 'not-scorable') return trust;
  return { ...trust, objection: { reason: score.reason, nextStep: score.nextStep } };
}

function reasonsOf({ objection }: Trust, score: Score): readonly string[] {
  if (objection) return [`${objection.reason} ${objection.nextStep}`];
  return score.status === 'not-scorable' ? [`${score.reason} ${score.nextStep}`] : score.moment.reasons;
}

export function verifyContracts(
  root: string,
  { shard, key = readKey() }: VerifyOptions & { readonly shard?: Shard } = {},
): ContractRun {
  const verifications = chooseContracts(root, shard).map((folder) => verifyContract(folder, { key }));
  const count = (wanted: Score['status']): number => verifications.filter(({ status }) => status === wanted).length;
  const counts = { pass: count('pass'), fail: count('fail'), 'not-scorable': count('not-scorable') };
  return { root, shard: shard ?? null, verifications, counts, exitCode: counts.pass === verifications.length ? 0 : 1 };
}

/** Whether one contract verifies, and why. It throws if the contract cannot be read. */
export function contractVerdictOf(folder: string): ContractVerdict {
  const { status, reasons } = verifyContract(folder);
  return { status, reason: status === 'pass' ? 'The contract verifies.' : reasons.join(' ') };
}
