import { join } from 'node:path';
import type { Conditions, Expectation } from '@hotato/core';

/** Where each part of a contract is, inside its folder. */
export const PARTS = {
  contract: 'contract.json',
  attestation: 'attestation.json',
  audio: 'audio/event.wav',
  trace: 'traces/voice_trace.jsonl',
} as const;

export const SUFFIX = '.hotato';

export const folderFor = (id: string, parent: string): string => join(parent, id + SUFFIX);

/** The fields of schema/contract.schema.json that are read. The others are carried along. */
export interface ContractFile {
  readonly id: string;
  readonly title?: string | null;
  readonly created_at?: string;
  readonly repo_commit?: unknown;
  readonly label: {
    readonly expected_behavior: Expectation;
    readonly rationale?: string | null;
    readonly label_revision?: number | null;
  };
  readonly event: {
    readonly onset_sec: number;
    readonly source_onset_sec?: number | null;
    readonly pre_sec?: number | null;
  };
  readonly policy: {
    readonly pass_conditions: Conditions;
    readonly onset_sec?: number;
    readonly after_sec?: number;
    readonly thresholds?: Readonly<Record<string, number>>;
  };
  readonly source?: { readonly stack?: string | null; readonly bundle_audio_sha256?: string | null };
  readonly attestation?: { readonly canonical_digest?: string | null; readonly signed?: boolean } | null;
  readonly assertions?: unknown;
}

/** schema/attestation.schema.json */
export interface AttestationFile {
  readonly algorithm: 'none' | 'hmac-sha256';
  readonly subject_digest: string;
  readonly signature?: string | null;
}
