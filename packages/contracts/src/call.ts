import { type Call, createCall, DEFAULT_THRESHOLDS, loadRecording, type ScoringSettings } from '@hotato/core';
import { audioOf, type Contract } from './contract.js';

/** The thresholds that a contract was pinned with beat those in `settings`. */
export function callOf(contract: Contract, { stack = contract.stack, thresholds }: ScoringSettings = {}): Call {
  const recording = loadRecording(audioOf(contract), {
    thresholds: { ...(thresholds ?? DEFAULT_THRESHOLDS), ...contract.thresholds },
  });
  return createCall({ name: recording.name, stack, recording });
}
