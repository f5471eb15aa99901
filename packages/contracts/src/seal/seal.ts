import { join } from 'node:path';
import { writeFile } from '@hotato/base';
import type { AttestationFile, ContractFile } from '@hotato/schema';
import { PARTS } from '../contract.js';
import { digestOf, SEALED_FIELDS, signatureOf } from './digest.js';
import type { Key } from './key.js';
import { toPythonJson } from './python-json.js';

const STATEMENT = 'hotato contract canonical identity digest v1';

export type SealedFiles = Readonly<Record<typeof PARTS.contract | typeof PARTS.attestation, string>>;

/** The two JSON files of a contract, sealed, and signed if there is a key. */
export function seal(file: ContractFile, key: Key): SealedFiles {
  const digest = digestOf(file);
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
      signature: key ? signatureOf(digest, key) : '',
    } satisfies AttestationFile),
  };
}

/** Stopped between the two files, the contract is tampered, and fails until it is restored or sealed again. */
export function writeSealed(folder: string, file: ContractFile, key: Key): void {
  for (const [name, text] of Object.entries(seal(file, key))) writeFile(join(folder, name), text);
}
