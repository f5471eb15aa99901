import { type ExitCode, type Result, type Score, scoreFixture, seconds, sha256Of } from '@hotato/core';
import { audioOf, type Contract, readContract } from './contract.js';
import { chooseContracts, type Shard } from './find.js';
import { uncheckedFixture } from './fixture.js';
import { type Key, readKey } from './seal/key.js';
import { type Trust, trustIn } from './seal/trust.js';

export interface VerifyOptions {
  /** The default is the key that is set on this machine. */
  readonly key?: Key;
}

export interface Verification extends Trust {
  readonly contract: Contract;
  /** The verdict on the whole contract. That of `result` is on its timing alone. */
  readonly status: Score['status'];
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
  const result = scoreFixture(uncheckedFixture(contract));
  const trust = trustIn(contract, result.provenance?.sha256 ?? sha256Of(audioOf(contract)), key);
  return { contract, ...trust, result, status: trust.objection ? 'fail' : result.score.status };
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
  const verification = verifyContract(folder);
  return { status: verification.status, reason: reasonFor(verification) };
}

function reasonFor({ objection, result: { score } }: Verification): string {
  if (objection) return `${objection.reason} ${objection.nextStep}`;
  if (score.status === 'not-scorable') return `${score.reason} ${score.nextStep}`;
  const { passed, reasons, secondsToYield } = score.moment;
  if (!passed) return reasons.join(' ');
  return secondsToYield === null ? 'The agent kept talking.' : `The agent stopped after ${seconds(secondsToYield)}.`;
}
