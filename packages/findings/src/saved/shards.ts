import { type Document, groupBy, isRecord } from '@hotato/base';
import { broken, type Finding } from '../finding.js';

/** The part of a folder of contracts that one run checked. */
export interface SavedShard {
  readonly dir: string;
  readonly index: number;
  readonly count: number;
}

/** None or one. Only the JSON of `contract verify` records its shard. */
export function listShard({ value }: Document): SavedShard[] {
  if (!isRecord(value) || value.kind !== 'contract-verify' || !isRecord(value.shard)) return [];
  const [{ dir }, { index, count }] = [value, value.shard];
  return typeof dir === 'string' && typeof index === 'number' && typeof count === 'number'
    ? [{ dir, index, count }]
    : [];
}

/** A shard that crashed leaves no file, and the others must not pass for the whole run. */
export function noticeMissingShards(shards: readonly SavedShard[], folder: string): Finding[] {
  // Each machine may have the contracts under a path of its own, so only the count tells which shards belong together.
  return [...groupBy(shards, ({ count }) => count)].flatMap(([count, parts]) => {
    const indexes = new Set(parts.map(({ index }) => index));
    let missing = 1;
    while (indexes.has(missing)) missing++;
    if (missing > count) return [];
    const text = `Shard ${missing}/${count} of ${parts[0]?.dir} is missing. Add its file or, to read only some shards, name their files.`;
    return broken(folder, text);
  });
}
