import { join } from 'node:path';
import { exists, isRecord, readJson } from '@hotato/base';
import { type Expectation, type Refusal, sha256OfSamples } from '@hotato/core';
import type { ContractFile, LabelRecord } from '@hotato/schema';
import { quoteUpdate } from '../commands.js';
import { PARTS } from '../contract.js';
import { validateLabelRecord } from '../generated/validators.js';
import type { SigningKey } from '../keys/ed25519.js';
import type { Keys } from '../keys/trusted.js';
import { toPythonJson } from './python-json.js';
import type { Checked } from './signature.js';
import { checkRecord, signRecord } from './signed-record.js';

const SCHEMA = 'hotato.label-record.v1';
const adviseRestoring = (folder: string): string =>
  `Restore it from version control, or drop the record with ${quoteUpdate(folder)}.`;

/** What a person says of a clip that they have heard. */
interface Review {
  readonly reviewer: string;
  readonly expect: Expectation;
  readonly rationale: string | null;
  readonly wav: Buffer;
}

export interface LabelFields {
  readonly label_authority: 'human' | 'human-shared' | 'asserted';
  readonly label_record: LabelRecord | null;
}

export const NO_LABEL_RECORD: LabelFields = { label_authority: 'asserted', label_record: null };

/** With no key of either kind, the label is only asserted. */
export function toLabelFields({ reviewer, expect, rationale, wav }: Review, signer?: SigningKey): LabelFields {
  const body = {
    schema: SCHEMA,
    reviewer_principal: reviewer,
    reviewed_at: new Date().toISOString().replace(/\.\d+/, ''),
    event_audio_pcm_sha256: sha256OfSamples(wav),
    decision: expect,
    taxonomy_version: '1',
    rationale,
    // Otherwise deleting signature.json would leave a trusted contract whose bounds anyone could edit.
    needs_signed_seal: true,
  } as const;
  const record = signRecord(body, signer);
  return record ? { label_authority: signer ? 'human' : 'human-shared', label_record: record } : NO_LABEL_RECORD;
}

/** Undefined if it has no record. One that disagrees with the contract is a fault even where there is no key. */
export function checkLabelRecord(
  folder: string,
  file: ContractFile,
  keys: Keys,
): (Checked & { readonly record?: LabelRecord }) | undefined {
  const [record, copy = record] = listCopies(folder, file);
  if (record === undefined) return undefined;
  const fail = (problem: string): { fault: Refusal } => ({
    fault: { reason: `Its label record ${problem}.`, nextStep: adviseRestoring(folder) },
  });
  if (toPythonJson(record) !== toPythonJson(copy)) return fail(`differs from the copy in ${PARTS.labelRecord}`);
  if (!validateLabelRecord(record)) return fail(`is not a whole ${SCHEMA}`);
  const disagreement = findDisagreement(record, folder, file);
  if (disagreement) return fail(disagreement);
  const outcome = checkRecord(record, keys);
  const keyId = record.signer.algo === 'hmac' ? null : (record.signer.key_id ?? null);
  if (outcome === 'wrong') return fail(`was not signed by ${keyId ? `key ${keyId}` : 'the key that is set here'}`);
  const algorithm = record.signer.algo === 'hmac' ? 'hmac-sha256' : 'ed25519';
  const reviewer = record.reviewer_principal;
  return { record, signature: { algorithm, keyId, reviewer, covers: 'label', isChecked: outcome === 'right' } };
}

function listCopies(folder: string, file: ContractFile): unknown[] {
  const path = join(folder, PARTS.labelRecord);
  const beside = exists(path) ? readJson(path).value : null;
  return [file.label_record ?? null, beside].filter((copy) => copy !== null);
}

function findDisagreement(record: LabelRecord, folder: string, { label, identity }: ContractFile): string | undefined {
  const reviewer = isRecord(identity) ? identity.reviewer : undefined;
  if (record.reviewer_principal !== reviewer)
    return `names the reviewer ${JSON.stringify(record.reviewer_principal)}, but the seal names ${JSON.stringify(reviewer ?? null)}`;
  if (record.decision !== label.expected_behavior)
    return `says ${JSON.stringify(record.decision)}, but the label is ${label.expected_behavior}`;
  if ((record.rationale ?? '') !== (label.rationale ?? '')) return 'gives another rationale than the seal does';
  // The hash in the seal would not do, since anyone can make a seal.
  return record.event_audio_pcm_sha256 === sha256OfSamples(join(folder, PARTS.audio)) ? undefined : 'is of other audio';
}
