import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { HotatoError, withFile, writeFile } from '@hotato/base';
import type { ContractFile } from '@hotato/schema';
import { quoteSign } from '../commands.js';
import { type Contract, PARTS, readAttestation } from '../contract.js';
import type { SigningKey } from '../keys/ed25519.js';
import { readSharedKey } from '../keys/shared.js';
import { NO_KEYS } from '../keys/trusted.js';
import { claimsSharedSignature } from './changes.js';
import { checkLabelRecord, NO_LABEL_RECORD } from './label-record.js';
import { seal } from './seal.js';
import { hasSignedTerms, readTerms, signTerms } from './signed-terms.js';

/** Who approves a change. With neither, a contract that a person has signed is refused. */
export interface Signing {
  readonly signer?: SigningKey;
  readonly mayDropSignature?: boolean;
}

/** Call it before anything is written. */
export function refuseLosingSharedSignature(contract: Contract): void {
  if (readSharedKey() || !claimsSharedSignature(contract.document.value, readAttestation(contract))) return;
  throw new HotatoError(
    'missing_input',
    `${contract.folder}: It is signed, and there is no key here to sign it again. Set HOTATO_ATTEST_KEY, or put the key in ~/.hotato/attest.key.`,
  );
}

/** Call it before anything is written. */
export function refuseLosingSignature(folder: string, { signer, mayDropSignature }: Signing): void {
  if (signer || mayDropSignature || !hasSignedTerms(folder)) return;
  throw new HotatoError(
    'missing_input',
    `${folder} is signed, and there is no key here to sign it again. Ask its signer to make the change, or add --no-sign to remove the signature, and have a trusted signer run ${quoteSign(folder)}.`,
  );
}

/**
 * Seals `file` in place of the contract in `folder`, and returns a sentence for each signature that this cost. Stopped
 * halfway, the contract is tampered, and fails until it is restored or sealed again.
 */
export function reseal(folder: string, file: ContractFile, signer?: SigningKey): string[] {
  const isRecordStale = checkLabelRecord(folder, file, NO_KEYS)?.fault !== undefined;
  const sealed = seal({ ...file, ...(isRecordStale && NO_LABEL_RECORD) }, readSharedKey());
  for (const [name, text] of Object.entries(sealed)) writeFile(join(folder, name), text);
  if (isRecordStale) remove(join(folder, PARTS.labelRecord));
  const lost = isRecordStale ? ['Its label record no longer describes it, and was removed.'] : [];
  return [...lost, ...renewSignature(folder, file, signer)];
}

/** Signs the contract as it now is or, with no signer, removes the signature and says so. */
export function renewSignature(folder: string, file: ContractFile, signer?: SigningKey): string[] {
  const path = join(folder, PARTS.signature);
  if (signer) writeFile(path, signTerms(readTerms(folder, file), signer));
  if (signer || !hasSignedTerms(folder)) return [];
  remove(path);
  return [`Its signature was removed. It fails under --trusted-keys until someone runs ${quoteSign(folder)}.`];
}

const remove = (path: string): void => withFile('write', path, () => rmSync(path, { force: true }));
