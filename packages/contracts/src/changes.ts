import { existsSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { HotatoError } from '@hotato/core';
import { PARTS, SUFFIX } from './contract-file.js';
import { findContracts } from './find.js';
import { loosenings, readTerms, type Terms } from './terms.js';

/** Something that a change did to a contract, after which its verdict may promise less. */
export interface ContractChange {
  readonly id: string;
  /** Its contract.json in the later folder, where it is or was. */
  readonly file: string;
  readonly kind: 'deleted' | 'relabelled' | 'loosened';
  readonly detail: string;
}

interface Version {
  readonly id: string;
  /** From the root. */
  readonly path: string;
  /** Undefined if the contract cannot be read, which verifying it reports. */
  readonly terms?: Terms;
}

/** Ways to tell that two versions are one contract, the surest first. */
const IDENTITIES: readonly ((version: Version) => string | undefined)[] = [
  ({ path, terms }) => terms && `${terms.audio} ${path}`,
  ({ terms }) => terms && JSON.stringify(terms),
  ({ path }) => path,
  ({ id }) => id,
  ({ terms }) => terms?.audio,
];

/** Compares two states of a folder of contracts. One that does not exist holds none. */
export function findContractChanges(earlierRoot: string, laterRoot: string): ContractChange[] {
  const earlier = versionsIn(earlierRoot);
  const successors = pairUp(earlier, versionsIn(laterRoot));
  return earlier.flatMap((before): ContractChange[] => {
    const after = successors.get(before);
    const { id, path } = after ?? before;
    const which = { id, file: join(laterRoot, path, PARTS.contract).replaceAll('\\', '/') };
    if (!after) return [{ ...which, kind: 'deleted', detail: 'It is no longer checked.' }];
    if (!before.terms || !after.terms) return [];
    const [was, is] = [before.terms.expect, after.terms.expect];
    const details = loosenings(before.terms, after.terms);
    if (was !== is)
      return [{ ...which, kind: 'relabelled', detail: [`The label went from ${was} to ${is}.`, ...details].join(' ') }];
    return details.length > 0 ? [{ ...which, kind: 'loosened', detail: details.join(' ') }] : [];
  });
}

function versionsIn(root: string): Version[] {
  return (existsSync(root) ? findContracts(root) : []).map((folder) => {
    const path = relative(root, folder);
    try {
      return { path, ...readTerms(folder) };
    } catch (error) {
      if (error instanceof HotatoError) return { path, id: basename(folder, SUFFIX) };
      throw error;
    }
  });
}

/** One to one, so that a twin which was there all along cannot stand in for a deleted contract. */
function pairUp(earlier: readonly Version[], later: readonly Version[]): Map<Version, Version> {
  const successors = new Map<Version, Version>();
  const unclaimed = new Set(later);
  for (const identityOf of IDENTITIES) {
    const candidates = new Map<string, Version[]>();
    for (const version of unclaimed) {
      const identity = identityOf(version);
      if (identity !== undefined) candidates.set(identity, [...(candidates.get(identity) ?? []), version]);
    }
    for (const version of earlier) {
      const identity = successors.has(version) ? undefined : identityOf(version);
      const successor = identity === undefined ? undefined : candidates.get(identity)?.shift();
      if (!successor) continue;
      successors.set(version, successor);
      unclaimed.delete(successor);
    }
  }
  return successors;
}
