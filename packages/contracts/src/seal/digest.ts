import { readDottedPath } from '@hotato/base';
import { sha256 } from '@hotato/core';
import type { ContractFile } from '@hotato/schema';
import { toPythonJson } from './python-json.js';

/** Fixed here: a list read from the file could be edited to leave a field out. */
export const SEALED_FIELDS: readonly string[] = [
  'contract_schema',
  'created_at',
  'identity.created_by',
  'identity.creator',
  'identity.reviewer',
  'kind',
  'label.expected_behavior',
  'label.label_revision',
  'label.label_source',
  'label.rationale',
  'policy',
  'repo_commit',
  'scorer.config_marker',
  'scorer.package_version',
  'source.bundle_audio_sha256',
  'source.bundle_pcm_sha256',
  'source.channels',
  'source.decoded_pcm_sha256',
  'source.recording_type',
  'source.source_audio_sha256',
];

const STORED_AS: Readonly<Record<string, string>> = { contract_schema: 'schema', 'identity.created_by': 'created_by' };

export function computeDigest(file: ContractFile): string {
  const fields = Object.fromEntries(
    SEALED_FIELDS.map((name) => [name, readDottedPath(file, STORED_AS[name] ?? name) ?? null]),
  );
  // A reader of v1 may not look at the schema. It does check the seal, and so fails a v2 and never misjudges it.
  const prefix = file.schema === 'hotato.contract.v2' ? file.schema : '';
  return sha256(prefix + toPythonJson(fields));
}
