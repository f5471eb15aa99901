import type { AttestationFile, ContractFile } from '@hotato/schema';
import { PARTS } from '../contract.js';
import { type SharedKey, signWithSharedKey } from '../keys/shared.js';
import { computeDigest, SEALED_FIELDS } from './digest.js';
import { toPythonJson } from './python-json.js';

const STATEMENT = 'hotato contract canonical identity digest v1';

export type SealedFiles = Readonly<Record<typeof PARTS.contract | typeof PARTS.attestation, string>>;

/** The two JSON files of a contract, sealed, and signed if there is a shared key. */
export function seal(file: ContractFile, key: SharedKey): SealedFiles {
  const digest = computeDigest(file);
  const common = {
    schema_version: '1',
    statement: STATEMENT,
    algorithm: key ? 'hmac-sha256' : 'none',
    digest_fields: SEALED_FIELDS,
  } as const;
  const spell = (value: object): string => `${toPythonJson(value, '  ')}\n`;
  return {
    [PARTS.contract]: spell({ ...file, attestation: { ...common, canonical_digest: digest, signed: key !== null } }),
    [PARTS.attestation]: spell({
      ...common,
      created_at: file.created_at,
      repo_commit: file.repo_commit ?? null,
      signer: 'hotato',
      subject_digest: digest,
      signature: key ? signWithSharedKey(key, digest) : '',
    } satisfies AttestationFile),
  };
}
