import { join } from 'node:path';
import { reportProgress } from '@hotato/base';
import {
  chooseContracts,
  PARTS,
  readContract,
  readKeys,
  replayContracts,
  type Shard,
  verifyReadContract,
} from '@hotato/contracts';
import { type EvidenceSources, readEvidence } from '@hotato/conversation';
import { readingAhead } from '@hotato/core';
import { type Finding, nameContract } from '@hotato/findings';
import type { CheckContext } from '../run-checks.js';

export interface ContractsSource extends Pick<EvidenceSources, 'transcript' | 'roles'> {
  readonly kind: 'contracts';
  /** Each is one contract, or a folder of them. */
  readonly roots: readonly string[];
  readonly shard?: Shard;
}

/** A contract that cannot be read does not hide the verdicts of the others. */
export async function checkContracts(
  { roots, shard, transcript, roles }: ContractsSource,
  { live, attempt }: CheckContext,
): Promise<Finding[]> {
  // A transcript that cannot be read is an error even where no contract needs it.
  if (transcript !== undefined) readEvidence({ transcript, roles });
  const folders = [...new Set(roots.flatMap((root) => attempt(() => chooseContracts(root, shard)) ?? []))];
  const options = { transcript, roles, keys: readKeys() };
  const stored = readingAhead(
    folders.map((folder) => join(folder, PARTS.audio)),
    () =>
      folders
        // All are read first, which gives the other thread time to start.
        .flatMap((folder) => attempt(() => readContract(folder)) ?? [])
        .flatMap((contract, done, { length }) => {
          reportProgress(`Verifying contracts: ${done} of ${length}`);
          return attempt(() => verifyReadContract(contract, options)) ?? [];
        }),
  );
  // Under several roots, the names must tell the roots apart.
  const [root = '.'] = roots.length === 1 ? roots : [];
  return (live ? await replayContracts(stored, live) : stored).map((each) =>
    nameContract(each, root, live !== undefined),
  );
}
