import { VERSION, writeFolder } from '@hotato/base';
import {
  buildResult,
  type Call,
  checkId,
  type Label,
  type PinnedRoute,
  type PinOptions,
  pinMoment,
  requireRecording,
  sha256,
  toStoredRoute,
  toStoredThresholds,
  WAV_HEADER_BYTES,
} from '@hotato/core';
import { quoteSign } from './commands.js';
import { PARTS } from './contract.js';
import { judgedFields } from './judged-fields.js';
import type { SigningKey } from './keys/ed25519.js';
import { readSharedKey } from './keys/shared.js';
import { completePythonFields } from './python-fields.js';
import { NO_LABEL_RECORD, toLabelFields } from './seal/label-record.js';
import { toPythonJson } from './seal/python-json.js';
import { seal } from './seal/seal.js';
import { hasSignedTerms, readTerms, signTerms } from './seal/signed-terms.js';

export const UNKNOWN_REVIEWER = 'unknown-reviewer';

export interface NewContract extends PinOptions {
  readonly id: string;
  readonly title?: string;
  readonly rationale?: string;
  /** Who gave the label. */
  readonly reviewer?: string;
  /** Whether the reviewer attests to having heard it, which a label record then says. */
  readonly isReviewed?: boolean;
  /** Only a person's own command gives one. */
  readonly signer?: SigningKey;
  readonly label: Label & { readonly at: number };
  /** Of the workspace's moment that it is made from. */
  readonly momentId?: string;
  /** Whether to store the file names of the source call, which often identify a caller. */
  readonly includeIdentifiers?: boolean;
  /** The way to the moment, where it is known and need not be worked out from the call. */
  readonly replay?: PinnedRoute;
  /** Whether the agent is known to have failed, whatever the audio alone shows. */
  readonly hasFailed?: boolean;
}

const warnOfLostSignature = (folder: string): string =>
  `The contract that it replaces was signed, and this one is not. It fails under --trusted-keys until someone runs ${quoteSign(folder)}.`;

/** Pins a moment of `call` in `folder`, replacing what is there. It returns the warnings about the whole call, and of a lost signature. */
export function createContract(folder: string, call: Call, wanted: NewContract): readonly string[] {
  const { id, title, rationale = null, label, clip, reviewer = UNKNOWN_REVIEWER, signer } = wanted;
  checkId(id);
  const key = readSharedKey();
  const { wav, verdict, replay: found } = pinMoment(call, label, wanted);
  const replay = wanted.replay ?? found;
  const { provenance } = buildResult({ id, title: id }, call, verdict);
  const judged = judgedFields(verdict, call.stack);
  const review = wanted.isReviewed
    ? toLabelFields({ reviewer, expect: label.expect, rationale, wav }, signer)
    : NO_LABEL_RECORD;
  const file = {
    kind: 'voice-turn-taking-contract',
    id,
    title,
    created_at: new Date().toISOString().replace(/\.\d+/, ''),
    created_by: 'hotato contract create',
    identity: { reviewer },
    label: { expected_behavior: label.expect, label_source: 'human', rationale },
    ...review,
    event: {
      onset_sec: verdict.label.at as number,
      source_onset_sec: label.at,
      clipped: clip,
      pre_sec: clip ? wanted.preSec : null,
      post_sec: clip ? wanted.postSec : null,
    },
    ...judged,
    policy: {
      ...judged.policy,
      failed_audio_sha256: wanted.hasFailed && verdict.passed ? sha256(wav) : undefined,
      after_sec: replay.afterSec,
      route: toStoredRoute(replay.route),
      thresholds: toStoredThresholds(requireRecording(call).thresholds),
    },
    scorer: { package_version: VERSION, config_marker: 'hotato-node' },
    source: {
      stack: call.stack,
      recording_type: 'stereo',
      channels: 2,
      source_audio_sha256: provenance?.sha256,
      bundle_audio_sha256: sha256(wav),
      bundle_pcm_sha256: sha256(wav.subarray(WAV_HEADER_BYTES)),
      candidate_kind: null,
      candidate_ref: wanted.momentId ?? null,
      file_names: wanted.includeIdentifiers ? provenance?.files.map(({ name }) => name) : undefined,
    },
    ...completePythonFields(),
  };
  const parts = {
    ...seal(file, key),
    [PARTS.audio]: wav,
    ...(replay.wav && { [PARTS.leadIn]: replay.wav }),
    ...(review.label_record && { [PARTS.labelRecord]: `${toPythonJson(review.label_record, '  ')}\n` }),
    // A trace that is there now goes with the folder that this replaces.
    ...(signer && { [PARTS.signature]: signTerms({ ...readTerms(folder, file), trace_sha256: null }, signer) }),
  };
  const isSignatureLost = !signer && hasSignedTerms(folder);
  writeFolder(folder, new Map<string, string | Buffer>(Object.entries(parts)));
  return isSignatureLost ? [...verdict.warnings, warnOfLostSignature(folder)] : verdict.warnings;
}
