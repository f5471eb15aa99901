import { DEFAULT_WITHIN_SEC, type Refusal } from '@hotato/core';
import type { LabelRecord } from '@hotato/schema';
import { quoteSign } from '../commands.js';
import type { Contract } from '../contract.js';
import { REQUIRE_SIGNED_TERMS, type TrustedKeys } from '../keys/trusted.js';
import { hasSeal } from './changes.js';
import type { Signature } from './signature.js';

const adviseSigning = (folder: string): string =>
  `Have the owner of a trusted key review it, and sign it with ${quoteSign(folder)}.`;
const warnOfSignedLabel = (folder: string): string =>
  `Only its label is signed. A label record covers neither the bounds nor the onset, so an edit to those would go unseen. Sign all of it with ${quoteSign(folder)}, and put a file named ${REQUIRE_SIGNED_TERMS} beside the keys.`;
/** All that the Python tool puts in `policy`. */
const PLAIN_POLICY = ['opposite_risk_required', 'pass_conditions'];

/** Whether a trusted key stands behind a contract whose signatures are all sound. */
export function requireTrustedSigner(
  contract: Contract,
  signatures: readonly Signature[],
  record: LabelRecord | undefined,
  { folder, requiresSignedTerms }: TrustedKeys,
): { readonly objection?: Refusal; readonly warning?: string } {
  const refuse = (reason: string, nextStep = adviseSigning(contract.folder)): { objection: Refusal } => ({
    objection: { reason, nextStep },
  });
  const personal = signatures.filter(({ algorithm }) => algorithm === 'ed25519');
  const best = personal.find(({ covers }) => covers === 'seal') ?? personal[0];
  if (!best) return refuse(`It is not signed by a key in ${folder}.`);
  if (!best.isChecked)
    return refuse(
      `It is signed by key ${best.keyId}, which is not in ${folder}.`,
      `Have that key added, or have the owner of a trusted key review it and run ${quoteSign(contract.folder, '--force')}.`,
    );
  if (best.covers === 'seal') return {};
  if (record?.needs_signed_seal) return refuse('Only its label is signed: the signature over its terms is gone.');
  if (requiresSignedTerms) return refuse(`Only its label is signed, and ${folder} has ${REQUIRE_SIGNED_TERMS}.`);
  const doubt = findUnsignedLeniency(contract);
  return doubt ? refuse(`Only its label is signed, and ${doubt}.`) : { warning: warnOfSignedLabel(contract.folder) };
}

/** Anyone can edit these and seal them again, so a label record carries only terms that are as strict as the defaults. */
function findUnsignedLeniency({ label, document: { value: file } }: Contract): string | undefined {
  if (!hasSeal(file)) return 'it has no seal';
  const { expect, within = DEFAULT_WITHIN_SEC } = label;
  if (expect === 'respond') return 'nobody signed its bound on the time to answer';
  if (expect === 'yield' && (within ?? Infinity) > DEFAULT_WITHIN_SEC)
    return `nobody signed its bound on the time to yield, which is looser than the default of ${DEFAULT_WITHIN_SEC} s`;
  const extra = Object.keys(file.policy).find((name) => !PLAIN_POLICY.includes(name));
  return extra === undefined ? undefined : `nobody signed its policy.${extra}`;
}
