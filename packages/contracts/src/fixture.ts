import { HotatoError } from '@hotato/base';
import { createFixture, type Fixture, type ScoringSettings } from '@hotato/core';
import { listAssertionFaults, type Transcribed } from './assertions.js';
import { loadContractCall, readContract } from './contract.js';
import { findTrustedKeys, readKeys } from './keys/trusted.js';
import { refuseUntrusted } from './seal/trust.js';
import { checkOwnAssertions, type Verification, verifyContract } from './verify.js';

/** By `checkAssertions`, which a replay hands on to its takes. */
const verifiers = new WeakMap<object, () => Verification>();

/** The verdict on the stored contract that a fixture, or a take of one, comes from. */
export const verifyContractBehind = ({ checkAssertions }: Fixture): Verification | undefined =>
  checkAssertions && verifiers.get(checkAssertions)?.();

/** A contract as a fixture. Its call throws unless the seal holds, so no matcher can pass it, with `.not` or without. */
export function contractFixture(folder: string, settings: ScoringSettings & Transcribed = {}): Fixture {
  const contract = readContract(folder);
  const { id, title, label, route } = contract;
  // A fixture is judged later, and is still held to the keys that it was loaded with.
  const trusted = findTrustedKeys();
  const checkAssertions = (): void => {
    const faults = listAssertionFaults(
      checkOwnAssertions(contract, fixture.call, { ...settings, keys: readKeys(trusted) }),
    );
    if (faults.length > 0)
      throw new HotatoError('failed_assertions', `The contract ${folder} fails. ${faults.join(' ')}`);
  };
  verifiers.set(checkAssertions, () =>
    verifyContract(folder, { transcript: settings.transcript, roles: settings.roles, keys: readKeys(trusted) }),
  );
  const fixture = createFixture(
    { id, title, label, tags: [], afterSec: contract.document.value.policy.after_sec, route, checkAssertions },
    () => {
      const call = loadContractCall(contract, settings);
      refuseUntrusted(contract, readKeys(trusted));
      return call;
    },
  );
  return fixture;
}
