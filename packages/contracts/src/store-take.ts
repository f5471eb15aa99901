import { readFileSync } from 'node:fs';
import { HotatoError, withFile, writeFile } from '@hotato/base';
import {
  createCall,
  DEFAULT_THRESHOLDS,
  loadRecording,
  scoreCall,
  secondsIntoTurn,
  sha256,
  WAV_HEADER_BYTES,
} from '@hotato/core';
import { audioOf } from './contract.js';
import { judgedFields } from './judged-fields.js';
import { writeSealed } from './seal/seal.js';
import { keyToReseal } from './update.js';
import type { Verification } from './verify.js';

/** Makes the deciding take of a contract that passed live its audio, and seals it again. It says whether it did. */
export function storeTake({ contract, status, result: { replayed, score } }: Verification): boolean {
  const path = replayed?.takes[replayed.summary.deciding]?.recording;
  if (status !== 'pass' || !path) return false;
  const key = keyToReseal(contract);
  const wav = withFile('read', path, () => readFileSync(path));
  const recording = loadRecording(wav, { thresholds: { ...DEFAULT_THRESHOLDS, ...contract.thresholds } });
  const verdict = scoreCall(createCall({ name: path, stack: contract.stack, recording }), score.label);
  if (verdict.status !== 'pass')
    throw new HotatoError('io_error', `${path} changed during the run. Run the command again.`);

  const old = contract.document.value;
  const judged = judgedFields(verdict, contract.stack);
  const onset = verdict.moment.onsetSec;
  const hash = sha256(wav);
  const file = {
    ...old,
    ...judged,
    event: { ...old.event, onset_sec: onset, source_onset_sec: onset, clipped: false, pre_sec: null, post_sec: null },
    policy: {
      ...old.policy,
      ...judged.policy,
      after_sec: contract.label.expect === 'respond' ? undefined : secondsIntoTurn(recording, onset),
    },
    source: {
      ...old.source,
      source_audio_sha256: hash,
      bundle_audio_sha256: hash,
      bundle_pcm_sha256: sha256(wav.subarray(WAV_HEADER_BYTES)),
    },
  };
  // The audio goes first, so that a run that is stopped here leaves the contract tampered.
  writeFile(audioOf(contract), wav);
  writeSealed(contract.folder, file, key);
  return true;
}
