import { type Dirent, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  exists,
  HotatoError,
  isFolder,
  leadsToFolder,
  listFolder,
  quoteCommand,
  shellPath,
  withFile,
} from '@hotato/base';
import { PARTS, SUFFIX } from './contract.js';

const PART_FOLDERS = Object.values(PARTS).map((part) => dirname(part));

/** The `index`th of `count` equal parts, counting from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

/** The folders of the contracts at or under `root`, in the same order on every system. */
export function findContracts(root: string): string[] {
  if (!isFolder(root)) {
    const next = root.endsWith('.pack')
      ? `Unpack it first, with ${quoteCommand(`contract unpack ${shellPath(root)}`)}`
      : 'Name a folder';
    throw new HotatoError('usage_error', `${root} is a file, not a folder of contracts. ${next}.`);
  }
  return search(root, new Set());
}

function search(folder: string, seen: Set<string>): string[] {
  if (!isContract(folder)) return searchInside(folder, seen, []);
  // A contract that was moved into another by mistake must not drop out of the check.
  return [folder, ...(exists(join(folder, PARTS.contract)) ? searchInside(folder, seen, PART_FOLDERS) : [])];
}

function searchInside(folder: string, seen: Set<string>, skipped: readonly string[]): string[] {
  return withFile('read', folder, () => {
    const inside = listFolder(folder).filter((entry) => !skipped.includes(entry.name) && mayHoldOne(folder, entry));
    if (inside.length === 0) return [];
    const real = realpathSync(folder);
    if (seen.has(real)) return [];
    seen.add(real);
    return inside.flatMap(({ name }) => search(join(folder, name), seen));
  });
}

/** A broken link to a contract counts, as does one that git on Windows made a file of, so that neither is passed over. */
const mayHoldOne = (parent: string, entry: Dirent): boolean =>
  entry.name.endsWith(SUFFIX) || (!entry.isFile() && leadsToFolder(entry, join(parent, entry.name)));

/** By its name or by its content, so that neither a lost file nor a renamed folder takes it out of the check. */
function isContract(folder: string): boolean {
  if (/[^/\\]\.hotato[/\\]?$/i.test(folder)) return true;
  const has = (part: string): boolean => exists(join(folder, part));
  return has(PARTS.contract) && (has(PARTS.audio) || has(PARTS.attestation));
}

/** Refuses to choose none, so that checking nothing cannot pass. */
export function chooseContracts(root: string, shard: Shard = { index: 1, count: 1 }): string[] {
  const all = findContracts(root);
  if (all.length === 0) {
    throw new HotatoError(
      'missing_input',
      `${root} holds no contracts (folders named ID${SUFFIX}), so nothing would be checked. Find a bad moment with ${quoteCommand('autopsy FILE')}, and pin it.`,
    );
  }
  const chosen = all.filter((_, at) => at % shard.count === shard.index - 1);
  if (chosen.length > 0) return chosen;
  throw new HotatoError(
    'missing_input',
    `Shard ${shard.index}/${shard.count} of ${root} is empty, so nothing would be checked. Split it into no more than ${all.length}.`,
  );
}
