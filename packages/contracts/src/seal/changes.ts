import { checkLeadIn, type Refusal } from '@hotato/core';
import type { AttestationFile, ContractFile } from '@hotato/schema';
import { quoteUpdate } from '../commands.js';
import { type Contract, PARTS } from '../contract.js';
import { isSignedWithSharedKey, type SharedKey } from '../keys/shared.js';
import type { Checked } from './signature.js';

const adviseResealing = (folder: string): string =>
  `Restore it from version control or, if the change is meant, seal it with ${quoteUpdate(folder)}.`;
const ONSET_ROUNDING_SEC = 0.011;

export const CHANGED_AUDIO: Refusal = {
  reason: `${PARTS.audio} is not the audio that was sealed.`,
  nextStep: 'Restore it from version control, or pin the new audio under the same id, with --force.',
};

export const hasSeal = ({ attestation, source }: ContractFile): boolean =>
  Boolean(attestation?.canonical_digest && source?.bundle_audio_sha256);

export const hasChangedAudio = ({ source }: ContractFile, audioSha256: string): boolean =>
  (source?.bundle_audio_sha256 ?? audioSha256) !== audioSha256;

/** What no longer fits the seal. */
export function findChange(
  { folder, digest, route, document: { value: file } }: Contract,
  attestation: AttestationFile | undefined,
  audioSha256: string,
): Refusal | undefined {
  if ((file.attestation?.canonical_digest ?? digest) !== digest)
    return { reason: `${PARTS.contract} was changed after it was sealed.`, nextStep: adviseResealing(folder) };
  if (attestation && attestation.subject_digest !== digest)
    return {
      reason: `${PARTS.contract} is not the one that ${PARTS.attestation} seals.`,
      nextStep: adviseResealing(folder),
    };
  return hasChangedAudio(file, audioSha256) ? CHANGED_AUDIO : (checkLeadIn(route) ?? findSplitOnset(folder, file));
}

export const claimsSharedSignature = (file: ContractFile, attestation: AttestationFile | undefined): boolean =>
  file.attestation?.signed === true || attestation?.algorithm === 'hmac-sha256';

export function checkSharedSignature(
  folder: string,
  file: ContractFile,
  attestation: AttestationFile | undefined,
  key: SharedKey,
): Checked | undefined {
  if (!claimsSharedSignature(file, attestation)) return undefined;
  if (attestation?.algorithm !== 'hmac-sha256' || !attestation.signature)
    return {
      fault: {
        reason: `The contract was signed, but its signature is gone from ${PARTS.attestation}.`,
        nextStep: adviseResealing(folder),
      },
    };
  if (!key || isSignedWithSharedKey(key, attestation.subject_digest, attestation.signature))
    return {
      signature: { algorithm: 'hmac-sha256', keyId: null, reviewer: null, covers: 'seal', isChecked: key !== null },
    };
  return {
    fault: {
      reason: 'The signature was not made with the key that is set here.',
      nextStep: 'Check HOTATO_ATTEST_KEY or ~/.hotato/attest.key. If the key is right, restore the contract.',
    },
  };
}

/** `event` is outside the seal, so `policy` holds a copy of the onset. */
export function findSplitOnset(folder: string, { event, policy }: ContractFile): Refusal | undefined {
  if ((policy.onset_sec ?? event.onset_sec) === event.onset_sec) return undefined;
  return {
    reason: `event.onset_sec is ${event.onset_sec}, but the onset that was sealed is ${policy.onset_sec}.`,
    nextStep: `Restore it from version control or, if the change is meant, use ${quoteUpdate(folder, '--onset SECONDS')}.`,
  };
}

/** With no sealed copy, the record of how the clip was cut is the only witness to where the onset was. */
export function findMovedOnset(folder: string, { event, policy }: ContractFile): Refusal | undefined {
  const { onset_sec: onset, source_onset_sec: inSource, pre_sec: kept } = event;
  if (policy.onset_sec !== undefined || typeof inSource !== 'number') return undefined;
  const possible = [inSource, Math.min(inSource, kept ?? Infinity)];
  if (possible.some((time) => Math.abs(time - onset) <= ONSET_ROUNDING_SEC)) return undefined;
  return {
    reason: `event.onset_sec is ${onset}, which is not where the clip was cut around, and the seal does not cover it.`,
    nextStep: `Restore it from version control or, if it is right, seal it with ${quoteUpdate(folder, '--onset SECONDS')}.`,
  };
}
