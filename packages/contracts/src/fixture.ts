import {
  type Call,
  createCall,
  createFixture,
  DEFAULT_THRESHOLDS,
  type Fixture,
  loadRecording,
  type ScoringSettings,
} from '@hotato/core';
import { audioOf, type Contract, readContract } from './contract.js';
import { readKey } from './seal/key.js';
import { refuseUntrusted } from './seal/trust.js';

/** The thresholds that a contract was pinned with beat those in `settings`. */
export function callOf(contract: Contract, { stack = contract.stack, thresholds }: ScoringSettings = {}): Call {
  const recording = loadRecording(audioOf(contract), {
    thresholds: { ...(thresholds ?? DEFAULT_THRESHOLDS), ...contract.thresholds },
  });
  return createCall({ name: recording.name, stack, recording });
}

export function fixtureOf({ id, title, label }: Contract, loadCall: () => Call): Fixture {
  return createFixture({ id, title, label, tags: [] }, loadCall);
}

/** A contract as a fixture. Its call throws unless the seal holds, so no matcher can pass it, with `.not` or without. */
export function contractFixture(folder: string, settings?: ScoringSettings): Fixture {
  const contract = readContract(folder);
  return fixtureOf(contract, () => {
    const call = callOf(contract, settings);
    refuseUntrusted(contract, readKey());
    return call;
  });
}
