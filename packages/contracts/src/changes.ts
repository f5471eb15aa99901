import { existsSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { HotatoError, withForwardSlashes } from '@hotato/base';
import { PARTS, SUFFIX } from './contract-file.js';
import { findContracts } from './find.js';
import { loosenings, readTerms, type Terms } from './terms.js';

/** Something that a change did to a contract, after which its verdict may promise less. */
export interface ContractChange {
  readonly id: string;
  /** Its contract.json inside the copy, where it is now or last was. */
  readonly file: string;
  readonly kind: 'deleted' | 'relabelled' | 'loosened';
  readonly detail: string;
}

export interface ContractHistory {
  readonly changes: readonly ContractChange[];
  /** From the path of each earlier contract to its path now, or to null if it was deleted. */
  readonly successors: ReadonlyMap<string, string | null>;
}

interface Version {
  readonly id: string;
  /** Of its folder, inside the copy. */
  readonly path: string;
  /** Undefined if the contract cannot be read, which verifying it reports. */
  readonly terms?: Terms;
}

/** Ways to tell that two versions are one contract, the surest first. */
const IDENTITIES: readonly ((version: Version) => string | undefined)[] = [
  ({ id, path }) => `${id} ${path}`,
  ({ id, terms }) => terms && `${id} ${terms.audio}`,
  ({ terms }) => terms && JSON.stringify(terms),
  ({ terms }) => terms?.audio,
  ({ path }) => path,
  ({ id }) => id,
];

/** Compares the contracts under `roots` in two copies of a project. A root that does not exist holds none. */
export function compareContracts(roots: readonly string[], earlierCopy: string, laterCopy: string): ContractHistory {
  const earlier = versionsIn(roots, earlierCopy);
  const successors = pairUp(earlier, versionsIn(roots, laterCopy));
  return {
    changes: earlier.flatMap((before) => changeBetween(before, successors.get(before)) ?? []),
    successors: new Map(earlier.map((before) => [before.path, successors.get(before)?.path ?? null])),
  };
}

function changeBetween(before: Version, after: Version | undefined): ContractChange | undefined {
  const { id, path } = after ?? before;
  const which = { id, file: withForwardSlashes(join(path, PARTS.contract)) };
  if (!after) return { ...which, kind: 'deleted', detail: 'It is no longer checked.' };
  if (!before.terms || !after.terms) return undefined;
  const [was, is] = [before.terms.expect, after.terms.expect];
  const details = loosenings(before.terms, after.terms);
  if (was !== is)
    return { ...which, kind: 'relabelled', detail: [`The label went from ${was} to ${is}.`, ...details].join(' ') };
  return details.length > 0 ? { ...which, kind: 'loosened', detail: details.join(' ') } : undefined;
}

function versionsIn(roots: readonly string[], copy: string): Version[] {
  const folders = roots
    .map((root) => join(copy, root))
    .flatMap((root) => (existsSync(root) ? findContracts(root) : []));
  return [...new Set(folders)].map((folder) => {
    const path = relative(copy, folder);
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
