import { existsSync, rmSync } from 'node:fs';
import { counted, HotatoError } from '@hotato/base';
import { REQUIRE_SIGNED_TERMS, readTrustedKeys, type TrustedKeys } from '@hotato/contracts';
import { type Finding, selectDetails } from '@hotato/findings';
import { NoBase } from './base/git.js';
import { readBaseKeys } from './base/keys.js';
import type { Faults } from './errors.js';
import { readEvent } from './event.js';
import { temporaryFolder } from './files.js';
import { readInput, readPath, refuseEmpty } from './inputs.js';
import { log, warn } from './log.js';

/** The keys of the base branch, or null if the step asks for none. */
export async function fetchTrustedKeys(faults: Faults): Promise<TrustedKeys | null> {
  refuseEmpty('trusted-keys', 'no signature would be checked');
  // A job may set the variable for its other steps. Here it too is read from the base.
  const path = readPath('trusted-keys') ?? process.env.HOTATO_TRUSTED_KEYS;
  if (path === undefined) return null;
  if (path.trim() === '')
    throw new HotatoError(
      'missing_input',
      'HOTATO_TRUSTED_KEYS is set but empty. Give it the folder of keys, or unset it.',
    );
  const scratch = temporaryFolder();
  try {
    const trusted = readBaseKeys(path, scratch, await readEvent(), readInput('github-token') ?? '');
    log(`The base branch trusts these keys: ${trusted.keys.map(({ id }) => id).join(', ')}.`);
    faults.attempt(() => reviewChangedKeys(trusted));
    return trusted;
  } catch (error) {
    if (!(error instanceof NoBase)) throw error;
    throw new HotatoError(
      'missing_input',
      `The keys in "trusted-keys" could not be read from the base branch, so nothing was checked. ${error.message} Run actions/checkout first, and give the job "contents: read".`,
    );
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** It throws on a bad key file, which once merged would stop every later run. */
function reviewChangedKeys({ folder, keys: before, requiresSignedTerms }: TrustedKeys): void {
  const now = existsSync(folder) ? readTrustedKeys(folder) : undefined;
  const after = now?.keys ?? [];
  if (requiresSignedTerms && now?.requiresSignedTerms === false)
    warn(
      `${REQUIRE_SIGNED_TERMS} is in ${folder} on the base branch but not in this commit. Without it, a contract can pass on a label record, with bounds and an onset that nobody signed.`,
    );
  for (const { id, file } of after.filter((key) => !before.some(({ id }) => id === key.id)))
    warn(
      `Key ${id}, in ${file}, is not on the base branch, so it is not trusted yet. Once it is merged, its owner can approve any contract.`,
    );
  for (const { id, file } of before.filter((key) => !after.some(({ id }) => id === key.id)))
    warn(
      `Key ${id}, in ${file}, is on the base branch but not in this commit. If it is being removed, sign its contracts again, or they fail after the merge.`,
    );
}

/** Of the contracts that the keys hold only in part, or not at all. */
export function warnOfUnsignedTerms(findings: readonly Finding[]): void {
  const saved = findings.filter(({ subject, detail }) => subject.source === 'contract' && detail?.kind !== 'contract');
  if (saved.length > 0)
    warn(
      `"trusted-keys" does not check what is read from "results", which has ${counted(saved.length, 'contract')}. Name the folder in "contracts" too.`,
    );
  for (const { verification } of selectDetails(findings, 'contract'))
    if (verification.warning) warn(`${verification.contract.folder}: ${verification.warning}`);
}
