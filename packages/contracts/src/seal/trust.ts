import { HotatoError, withNextStep } from '@hotato/base';
import { hashFile, type Refusal } from '@hotato/core';
import type { ContractFile } from '@hotato/schema';
import { quoteUpdate } from '../commands.js';
import { type Contract, locateAudio, readAttestation, refuseSplitLabel } from '../contract.js';
import type { Keys } from '../keys/trusted.js';
import { checkSharedSignature, claimsSharedSignature, findChange, findMovedOnset, hasSeal } from './changes.js';
import { checkLabelRecord } from './label-record.js';
import { findSigner, type Signature } from './signature.js';
import { checkSignedTerms, hasSignedTerms } from './signed-terms.js';
import { requireTrustedSigner } from './trusted-signer.js';

export type Authenticity = 'unattested' | 'unsigned' | 'unverified' | 'authenticated' | 'tampered';

export interface SealTrust {
  readonly authenticity: Authenticity;
  /** Whether it claims a signature over its seal, be that right or wrong. */
  readonly isSigned: boolean;
  /** Empty if it is tampered. */
  readonly signatures: readonly Signature[];
  /** Why the contract fails whatever its audio shows, or null. */
  readonly objection: Refusal | null;
  /** Set where trusted keys let it through on a label record alone. */
  readonly warning?: string;
}

const adviseSigning = (folder: string): string => `Review it, then sign it with ${quoteUpdate(folder)}.`;

export function checkTrust(contract: Contract, audioSha256: string, { shared, trusted }: Keys): SealTrust {
  const [{ folder }, file] = [contract, contract.document.value];
  const attestation = readAttestation(contract);
  const isSigned = claimsSharedSignature(file, attestation) || hasSignedTerms(folder);
  const tampered = (objection: Refusal): SealTrust => ({
    authenticity: 'tampered',
    isSigned,
    signatures: [],
    objection,
  });
  const change = findChange(contract, attestation, audioSha256);
  if (change) return tampered(change);

  const label = checkLabelRecord(folder, file, { shared, trusted });
  const checked = [
    checkSharedSignature(folder, file, attestation, shared),
    checkSignedTerms(folder, file, trusted),
    label,
  ];
  const fault = checked.find((each) => each?.fault)?.fault;
  if (fault) return tampered(fault);
  refuseSplitLabel(contract);

  const signatures = checked.flatMap((each) => each?.signature ?? []);
  const authenticity = rateSeal(file, signatures);
  const { objection, warning } = trusted
    ? requireTrustedSigner(contract, signatures, label?.record, trusted)
    : { objection: shared && requireSharedSignature(folder, authenticity, signatures), warning: undefined };
  return { authenticity, isSigned, signatures, objection: objection ?? findMovedOnset(folder, file) ?? null, warning };
}

export function refuseUntrusted(contract: Contract, keys: Keys): SealTrust {
  const trust = checkTrust(contract, hashFile(locateAudio(contract)), keys);
  const { authenticity, objection } = trust;
  if (!objection) return trust;
  const state = authenticity === 'tampered' ? 'is tampered' : 'cannot be trusted';
  throw new HotatoError('tampered', `The contract ${contract.folder} ${state}. ${withNextStep(objection)}`);
}

function rateSeal(file: ContractFile, signatures: readonly Signature[]): Authenticity {
  if (!hasSeal(file)) return 'unattested';
  const overSeal = signatures.filter(({ covers }) => covers === 'seal');
  if (overSeal.length === 0) return 'unsigned';
  return overSeal.some(({ isChecked }) => isChecked) ? 'authenticated' : 'unverified';
}

/** Otherwise removing the signature would get past the key. */
function requireSharedSignature(
  folder: string,
  authenticity: Authenticity,
  signatures: readonly Signature[],
): Refusal | undefined {
  if (authenticity === 'authenticated') return undefined;
  if (authenticity === 'unverified')
    return {
      reason: `A shared key is set, but the contract is signed only by key ${findSigner(signatures)?.keyId}.`,
      nextStep: `Check that signature with --trusted-keys, or add the shared one with ${quoteUpdate(folder)}.`,
    };
  const reason = `A signing key is set, but the contract is not ${authenticity === 'unsigned' ? 'signed' : 'sealed'}.`;
  return { reason, nextStep: adviseSigning(folder) };
}
