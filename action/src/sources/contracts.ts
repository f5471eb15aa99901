import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { HotatoError } from '@hotato/base';
import {
  chooseContracts,
  compareContracts,
  replayContracts,
  type Verification,
  verifyContract,
} from '@hotato/contracts';
import { type Check, checksOfContracts } from '@hotato/results';
import { type Faults, unlessFaulty } from '../errors.js';
import { pathsOf } from '../inputs.js';
import { isLive, LIVE_INPUTS, liveSettings } from '../live.js';
import type { BaseFindings, Source } from './source.js';

export const contracts: Source = {
  input: 'contracts',
  options: LIVE_INPUTS,
  check,
  stored: { paths: roots, check: checkBase },
};

function roots(): string[] {
  const named = pathsOf('contracts');
  return named.length > 0 ? named : ['contracts'];
}

/** Under one root, keys are those of `contract verify`. Under several, they must tell the roots apart. */
function checksOf(verifications: readonly Verification[]): Check[] {
  const [root = '.', another] = roots();
  return checksOfContracts({ root: another === undefined ? root : '.', verifications, isLive: isLive() });
}

/** A contract that cannot be read does not hide the verdicts of the others. */
async function check(faults: Faults): Promise<Check[]> {
  const folders = new Set(roots().flatMap((root) => faults.attempt(() => contractsIn(root)) ?? []));
  const verifications = [...folders].flatMap((folder) => faults.attempt(() => verifyContract(folder)) ?? []);
  const live = await liveSettings();
  return checksOf(
    live ? (await replayContracts({ root: '.', shard: null, verifications }, live)).verifications : verifications,
  );
}

function contractsIn(root: string): string[] {
  if (existsSync(root)) return chooseContracts(root);
  throw new HotatoError(
    'missing_input',
    `${root} does not exist, so nothing would be checked. Run actions/checkout first, and name what to check in "contracts", "scenarios", "suite", "test" or "results".`,
  );
}

function checkBase(copy: string): BaseFindings {
  const { changes, successors } = compareContracts(roots(), copy, '.');
  // What a stored recording did says nothing of the base's agent.
  if (isLive()) return { changes };
  const taken = new Set(successors.values());
  const verifications = [...successors].flatMap(([before, after]) => {
    // The verdict of a deleted contract must not pass to one that moved into its place.
    if (after === null && taken.has(before)) return [];
    const verification = unlessFaulty(() => verifyContract(join(copy, before)));
    // With audio that cannot be read, such as a Git LFS pointer, the base's verdict is unknown.
    if (!verification?.result.provenance) return [];
    return { ...verification, contract: { ...verification.contract, folder: after ?? before } };
  });
  return { checks: checksOf(verifications), changes };
}
