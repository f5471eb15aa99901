import { join } from 'node:path';
import { type Document, exists, HotatoError, readEditedJson, readJson, validate } from '@hotato/base';
import {
  type Call,
  createCall,
  DEFAULT_THRESHOLDS,
  type Label,
  labelIn,
  loadRecording,
  type Route,
  readRoute,
  readStoredThresholds,
  type ScoringSettings,
  type Stack,
  type Thresholds,
  toStack,
} from '@hotato/core';
import type { AttestationFile, ContractFile } from '@hotato/schema';
import { quoteUpdate } from './commands.js';
import { validateAttestation, validateContract } from './generated/validators.js';
import { computeDigest } from './seal/digest.js';

/** Where each part of a contract is, inside its folder. */
export const PARTS = {
  contract: 'contract.json',
  attestation: 'attestation.json',
  signature: 'signature.json',
  labelRecord: 'evidence/label_record.json',
  audio: 'audio/event.wav',
  leadIn: 'audio/lead-in.wav',
  trace: 'traces/voice_trace.jsonl',
} as const;

export const SUFFIX = '.hotato';

export const folderFor = (id: string, parent: string): string => join(parent, id + SUFFIX);

/** What a contract says. Nothing here is trusted until `verifyContract` has checked its seal. */
export interface Contract {
  readonly id: string;
  readonly title: string;
  readonly folder: string;
  readonly label: Label & { readonly at: number };
  /** Whether `policy`, which is sealed, holds a copy of the onset. */
  readonly hasSealedOnset: boolean;
  readonly stack: Stack;
  /** Those that it was pinned with, where they are not the defaults. */
  readonly thresholds: Partial<Thresholds>;
  readonly route?: Route;
  /** The seal of its fields as they are now. */
  readonly digest: string;
  readonly document: Document<ContractFile>;
}

export function readContract(folder: string): Contract {
  const path = join(folder, PARTS.contract);
  if (!exists(path) && exists(folder)) {
    throw new HotatoError(
      'file_not_found',
      `${folder} has no ${PARTS.contract}. Name one contract's folder, such as contracts/refund${SUFFIX}; if this is one, restore the file.`,
    );
  }
  const contract = parseContract(readJson(path), folder);
  const { attestation, assertions } = contract.document.value;
  // Looking for repeated keys is slow, and they can hide nothing in fields that still match their seal.
  if (attestation?.canonical_digest !== contract.digest || assertions !== undefined) readEditedJson(path);
  return contract;
}

/** `given` is a contract.json from anywhere, such as a pack or another commit. */
export function parseContract(given: Document, folder: string): Contract {
  const document = validate(given, validateContract);
  const { id, title, label, event, policy, source } = document.value;
  return {
    id,
    title: title ?? id,
    folder,
    label: { ...labelIn(policy.pass_conditions), expect: label.expected_behavior, at: event.onset_sec },
    hasSealedOnset: policy.onset_sec !== undefined,
    stack: toStack(source?.stack),
    thresholds: readStoredThresholds(policy.thresholds, document, ['policy', 'thresholds']),
    route: readRoute(policy.route, join(folder, PARTS.leadIn)),
    digest: computeDigest(document.value),
    document,
  };
}

export function readAttestation({ folder }: Contract): AttestationFile | undefined {
  const path = join(folder, PARTS.attestation);
  return exists(path) ? validate(readJson(path), validateAttestation).value : undefined;
}

/** The label is stored twice, and readers differ in which copy they go by. */
export function refuseSplitLabel({ folder, label, document }: Contract): void {
  const conditions = document.value.policy.pass_conditions;
  const { expect } = labelIn(conditions);
  if (expect === label.expect) return;
  throw new HotatoError(
    'invalid_file',
    `${document.placeOf(['policy', 'pass_conditions', 'yield'])}: pass_conditions.yield is ${conditions.yield}, which makes it a ${expect}, but the label is ${label.expect}. Say which is meant with ${quoteUpdate(folder, '--expect LABEL')}.`,
  );
}

export const locateAudio = ({ folder }: Contract): string => join(folder, PARTS.audio);

function hidesFailure({ document: { value } }: Contract): boolean {
  const failed = value.policy.failed_audio_sha256;
  return failed !== undefined && failed === value.source?.bundle_audio_sha256;
}

/** The thresholds that a contract was pinned with beat those in `settings`. */
export function loadContractCall(
  contract: Contract,
  { stack = contract.stack, thresholds }: ScoringSettings = {},
): Call {
  const recording = loadRecording(locateAudio(contract), {
    thresholds: { ...(thresholds ?? DEFAULT_THRESHOLDS), ...contract.thresholds },
    isStored: true,
  });
  return createCall({ name: recording.name, stack, recording: { ...recording, hidesFailure: hidesFailure(contract) } });
}
