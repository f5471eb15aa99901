import type { Provenance } from '@hotato/core';
import type { Clues } from '@hotato/findings';
import type { FixtureSideJson, ProvenanceJson } from '@hotato/schema';

/** A saved run may not give each file's rate and length. */
type Saved = NonNullable<Clues['audio']>;
type SavedJson = FixtureSideJson['audio_provenance'];

export function toProvenanceJson(provenance: Provenance): ProvenanceJson;
export function toProvenanceJson(provenance: Saved): SavedJson;
export function toProvenanceJson({ sha256, files }: Saved): SavedJson {
  return {
    schema_version: '1',
    sha256,
    sides: files.map((file) => ({
      role: file.role,
      path: file.name,
      sha256: file.sha256,
      sample_rate: file.sampleRate,
      num_samples: file.samples,
      duration_sec: file.durationSec,
    })),
  };
}
