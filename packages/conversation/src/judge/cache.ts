import { join } from 'node:path';
import { isRecord, readJson, writeJson } from '@hotato/base';
import type { Exhibits } from './exhibits.js';
import { hashJson } from './prompt.js';
import { readVote, type Vote } from './vote.js';

const entryPath = (folder: string, key: string): string => join(folder, `${key}.json`);

export function storeVote(folder: string, key: string, vote: Vote): void {
  writeJson(entryPath(folder, key), { vote, checksum: hashJson([key, vote]) });
}

/** An entry that is missing, damaged, edited or copied from another input is no vote. */
export function recallVote(folder: string, key: string, exhibits: Exhibits): Vote | undefined {
  try {
    const entry = readJson(entryPath(folder, key)).value;
    return isRecord(entry) && entry.checksum === hashJson([key, entry.vote])
      ? readVote(entry.vote, exhibits)
      : undefined;
  } catch {
    return undefined;
  }
}
