import { basename, join, win32 } from 'node:path';
import { exists, HotatoError } from '@hotato/base';
import { folderFor, readContract } from '@hotato/contracts';
import { EXPECTATIONS } from '@hotato/core';
import type { Store } from '../store/index.js';
import { type ContractOptions, isExpectation, pinLabelled, recordContract, toContractId } from './contracts.js';
import { countMoments } from './counts.js';
import type { MomentFilter } from './filter.js';
import type { ReviewMoment } from './moment.js';
import { listMoments } from './queue.js';

interface PinAllOptions extends Omit<ContractOptions, 'id' | 'title' | 'bounds' | 'turn'> {
  readonly reviewer: string;
  readonly onProgress?: (done: number, total: number) => void;
}

/** A `kept` contract was there already, with the moment's label. */
export type PinOutcome = { readonly momentId: string; readonly folder: string } & (
  | { readonly status: 'written'; readonly warnings: readonly string[] }
  | { readonly status: 'kept' }
  | { readonly status: 'refused'; readonly reason: string }
);

/**
 * Gives each labelled moment its contract. One that cannot be made does not stop the rest. `force` replaces only those
 * whose label has changed, since the others may have been updated by hand.
 */
export async function pinAllLabelled(store: Store, given: MomentFilter, options: PinAllOptions): Promise<PinOutcome[]> {
  const filter = { ...given, status: 'labelled' } as const;
  const { labelled } = await countMoments(store, filter);
  const pinned: PinOutcome[] = [];
  let done = 0;
  for (let after: string | undefined | null; after !== null; ) {
    const { moments, next } = await listMoments(store, filter, { after });
    for (const moment of moments) {
      if (isExpectation(moment.decision)) pinned.push(await pinUnlessThere(store, moment, options));
      options.onProgress?.(++done, labelled);
    }
    after = next;
  }
  return pinned;
}

async function pinUnlessThere(store: Store, moment: ReviewMoment, options: PinAllOptions): Promise<PinOutcome> {
  const { out, force } = options;
  const folder = findOwnContract(moment, out) ?? folderFor(toContractId(moment), out);
  const about = { momentId: moment.id, folder };
  try {
    const there = exists(folder) ? readContract(folder) : undefined;
    if (there?.label.expect === moment.decision) {
      // It came from a download. Unrecorded, nobody would be told of it when its label changes or its call is deleted.
      if (moment.contract === null || moment.isContractStale)
        await recordContract(store, moment, folder, options.reviewer);
      return { ...about, status: 'kept' };
    }
    if (there && !force) {
      const reason = `Its contract expects a ${there.label.expect}, but it is now labelled ${moment.decision}. Add --force to replace the contract.`;
      return { ...about, status: 'refused', reason };
    }
    const { warnings } = await pinLabelled(store, moment.id, { ...options, id: basename(folder, '.hotato') });
    return { ...about, status: 'written', warnings };
  } catch (error) {
    if (error instanceof HotatoError) return { ...about, status: 'refused', reason: error.message };
    throw error;
  }
}

/** The contracts in `out` whose moment has since been dismissed or opened again. Only a person removes one. */
export async function listWithdrawn(
  { db, workspace }: Store,
  out: string,
): Promise<{ momentId: string; folder: string }[]> {
  const rows = await db
    .selectFrom('moments')
    .select(['id', 'contract'])
    .where('workspace', '=', workspace)
    .where('contract', 'is not', null)
    .where((row) => row.or([row('decision', 'is', null), row('decision', 'not in', EXPECTATIONS)]))
    .orderBy('id')
    .execute();
  return rows.flatMap((row) => {
    const folder = findOwnContract(row, out);
    return folder === undefined ? [] : { momentId: row.id, folder };
  });
}

/**
 * Where `out` holds the contract that was last made from a moment, under whatever name. `out` may be in another checkout,
 * on another system, and the name may since have gone to another moment.
 */
function findOwnContract({ id, contract }: { id: string; contract: string | null }, out: string): string | undefined {
  if (contract === null) return undefined;
  const folder = join(out, win32.basename(contract));
  try {
    return exists(folder) && readContract(folder).document.value.source?.candidate_ref === id ? folder : undefined;
  } catch (error) {
    // Whoever reads it next says what is wrong with it.
    if (error instanceof HotatoError) return folder;
    throw error;
  }
}
