import { HotatoError } from '@hotato/base';
import { hashFile } from '@hotato/core';
import { quoteUpdate } from './commands.js';
import { type Contract, locateAudio, readContract } from './contract.js';
import type { SigningKey } from './keys/ed25519.js';
import { findOwnKey, signsByDefault } from './keys/own.js';
import { NO_KEYS, readKeys } from './keys/trusted.js';
import { refuseLosingSignature, renewSignature } from './seal/reseal.js';
import { findSigner } from './seal/signature.js';
import { hasSignedTerms } from './seal/signed-terms.js';
import { checkTrust, refuseUntrusted, type SealTrust } from './seal/trust.js';

export interface SignedContract {
  readonly contract: Contract;
  /** The key whose signature it has now. */
  readonly keyId: string;
  /** False if it keeps the signature that it had. */
  readonly isNew: boolean;
}

/** The key that signs the contract which is about to be written to `folder`, if any does. */
export const findKeyFor = (folder: string): SigningKey | undefined =>
  signsByDefault() || hasSignedTerms(folder) ? findOwnKey() : undefined;

/** Signs contracts as they stand, or none if any is not whole. Another key's signature stays, unless `force` is set. */
export function signContracts(folders: readonly string[], key: SigningKey, force = false): SignedContract[] {
  const planned = folders.map(readContract).map((contract): SignedContract => {
    const old = findSigner(checkWhole(contract).signatures)?.keyId;
    const keyId = force ? key.id : (old ?? key.id);
    return { contract, keyId, isNew: keyId !== old };
  });
  for (const { contract, isNew } of planned) if (isNew) renewSignature(contract.folder, contract.document.value, key);
  return planned;
}

function checkWhole(contract: Contract): SealTrust {
  const keys = readKeys();
  // Keys can show a forgery. That they miss a signature is what signing cures.
  if (checkTrust(contract, hashFile(locateAudio(contract)), keys).authenticity === 'tampered')
    refuseUntrusted(contract, keys);
  const trust = refuseUntrusted(contract, NO_KEYS);
  if (trust.authenticity !== 'unattested') return trust;
  throw new HotatoError(
    'invalid_file',
    `${contract.folder} has no seal to sign. Review it, then seal and sign it with ${quoteUpdate(contract.folder)}.`,
  );
}

/**
 * Call it before changing a part that only the signature covers, and what it returns after. That renews a signature which
 * is whole and the user's own or, with `mayDropSignature`, removes any and says so.
 */
export function prepareToSignAgain(contract: Contract, mayDropSignature: boolean): () => string[] {
  const { folder, document } = contract;
  const isRenewed = hasSignedTerms(folder) && !mayDropSignature;
  const signer = isRenewed ? findOwnKey() : undefined;
  refuseLosingSignature(folder, { signer, mayDropSignature });
  const keyId = signer && findSigner(checkWhole(contract).signatures)?.keyId;
  if (keyId === signer?.id) return () => renewSignature(folder, document.value, signer);
  throw new HotatoError(
    'missing_input',
    `${folder} is signed by key ${keyId}, which is not yours. Ask its signer to make the change, or add --no-sign to remove the signature.`,
  );
}
