import { readFileSync } from 'node:fs';
import { seconds, withFile, writeFile } from '@hotato/base';
import {
  createCall,
  DEFAULT_THRESHOLDS,
  loadRecording,
  scoreCall,
  secondsIntoTurn,
  sha256,
  WAV_HEADER_BYTES,
} from '@hotato/core';
import { type Contract, locateAudio } from './contract.js';
import { judgedFields } from './judged-fields.js';
import type { SigningKey } from './keys/ed25519.js';
import { completePythonFields } from './python-fields.js';
import { refuseLosingSharedSignature, reseal } from './seal/reseal.js';
import { findSigner, type Signature } from './seal/signature.js';
import type { Verification } from './verify.js';

const NEEDS_THE_LINE =
  'Its pass rests on what the line showed, such as a "clear", so the audio alone would not pass. Go on checking it live.';

/** What `storeTake` did with a contract that passed live. */
export interface StoredTake {
  readonly id: string;
  /** Set where the take could not stand in for the contract's audio, which is left as it was. */
  readonly whyNot?: string;
  /** A sentence for each signature that the new audio cost. */
  readonly lost?: readonly string[];
}

/**
 * Makes the deciding take of a contract that passed live its audio, and seals it again. Any other gives nothing.
 * `signer` renews a signature, and adds none.
 */
export function storeTake(
  { contract, status, signatures, result: { replayed, score } }: Verification,
  signer?: SigningKey,
): StoredTake[] {
  const { recording: path, turn } = replayed?.takes[replayed.summary.deciding] ?? {};
  if (status !== 'pass' || !path) return [];
  const { id } = contract;
  const signature = findSigner(signatures);
  const whyNot =
    describeDetour(contract, turn ?? undefined, replayed?.pinned.afterSec) ?? describeLostApproval(signature, signer);
  if (whyNot) return [{ id, whyNot }];
  refuseLosingSharedSignature(contract);
  const wav = withFile('read', path, () => readFileSync(path));
  const recording = loadRecording(wav, { thresholds: { ...DEFAULT_THRESHOLDS, ...contract.thresholds } });
  const verdict = scoreCall(createCall({ name: path, stack: contract.stack, recording }), score.label);
  if (verdict.status !== 'pass') return [{ id, whyNot: NEEDS_THE_LINE }];

  const old = contract.document.value;
  const judged = judgedFields(verdict, contract.stack);
  const onset = verdict.moment.onsetSec;
  const afterSec = replayed?.pinned.afterSec ?? secondsIntoTurn(recording, onset);
  const hash = sha256(wav);
  const file = {
    ...old,
    ...judged,
    ...completePythonFields(old),
    event: { ...old.event, onset_sec: onset, source_onset_sec: onset, clipped: false, pre_sec: null, post_sec: null },
    policy: {
      ...old.policy,
      ...judged.policy,
      after_sec: contract.label.expect === 'respond' ? undefined : afterSec,
    },
    source: {
      ...old.source,
      source_audio_sha256: hash,
      bundle_audio_sha256: hash,
      bundle_pcm_sha256: sha256(wav.subarray(WAV_HEADER_BYTES)),
    },
  };
  // The audio goes first, so that a run that is stopped here leaves the contract tampered.
  writeFile(locateAudio(contract), wav);
  return [{ id, lost: reseal(contract.folder, file, signature && signer) }];
}

/** Signing in a stranger's place would approve terms that the signer may never have read. */
function describeLostApproval(signature: Signature | undefined, signer: SigningKey | undefined): string | undefined {
  if (!signature || (signer && (signature.isChecked || signature.keyId === signer.id))) return undefined;
  return signer
    ? `It is signed by key ${signature.keyId}, which is not yours. To sign in its place, add --trusted-keys with a folder that holds it.`
    : 'It is signed, and there is no key here to sign it again. Ask its signer to store the take.';
}

/** A take that went somewhere else than the pinned moment shows nothing about it, so it must not replace it. */
function describeDetour({ route, document }: Contract, turn?: number, afterSec?: number): string | undefined {
  const pinnedTurn = route?.sourceTurn ?? route?.turn ?? turn;
  if (turn !== pinnedTurn)
    return `Its moment is in the agent's turn ${pinnedTurn}, and this take went to turn ${turn}. Add --turn ${pinnedTurn}.`;
  const pinnedSec = document.value.policy.after_sec;
  if (pinnedSec === undefined || afterSec === undefined || afterSec === pinnedSec) return undefined;
  return `Its moment is ${seconds(pinnedSec)} into the agent's speech, and this take cut in at ${seconds(afterSec)}. Leave out --after.`;
}
