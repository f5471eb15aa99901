import { type Dirent, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import {
  HotatoError,
  isFolder,
  leadsToFolder,
  listDataFiles,
  listFolder,
  quoteCommand,
  readJson,
  withFile,
} from '@hotato/base';
import { broken, type Finding } from '../finding.js';
import { mergeFindings } from '../order.js';
import { parseSavedRun } from './documents.js';
import { markSource, type ReadOptions, type SavedFindings } from './results.js';
import { listShard, noticeMissingShards, type SavedShard } from './shards.js';

export interface SavedRun {
  /** Empty if no saved run is there. */
  readonly findings: readonly Finding[];
  /** When its last file was written, in milliseconds. */
  readonly savedAt: number;
}

// An Intl.Collator here would cost every start the loading of its rules.
const byName = (one: string, other: string): number => one.localeCompare(other, 'en', { numeric: true });

const isJson = (path: string): boolean => /\.json$/i.test(path);

const readSaveTime = (path: string): number => withFile('read', path, () => statSync(path)).mtimeMs;

/** A folder's JSON files and subfolders, with `run-9` before `run-10`. A link to one of them, such as `latest`, is left out. */
export function listEntries(folder: string): string[] {
  const entries = listFolder(folder).filter(
    (entry) => leadsToFolder(entry, join(folder, entry.name)) || isJson(entry.name),
  );
  const findTarget = ({ name }: Dirent): string =>
    withFile('read', join(folder, name), () => realpathSync(join(folder, name)));
  const own = new Set(entries.filter((entry) => !entry.isSymbolicLink()).map(findTarget));
  return entries
    .filter((entry) => !entry.isSymbolicLink() || !own.has(findTarget(entry)))
    .map(({ name }) => name)
    .sort(byName);
}

const listRunFiles = (path: string): string[] =>
  isFolder(path) ? listDataFiles(path).filter(isJson).sort(byName) : [path];

/** One run: a file, or a folder of its shards. JSON of other kinds, such as a transcript, is passed over. */
export function readSavedRun(path: string, options?: ReadOptions): SavedRun {
  const { findings, shards, savedAt } = readSavedPart(path, options);
  return { findings: mergeFindings([...findings, ...noticeMissingShards(shards)]), savedAt };
}

/** A file or a folder whose run may have more shards elsewhere. */
export function readSavedPart(path: string, options?: ReadOptions): SavedRun & SavedFindings {
  const files = listRunFiles(path);
  if (!files.every(isJson))
    throw new HotatoError(
      'usage_error',
      `${path} is neither a folder nor a saved run. Name one, or compare two recordings with ${quoteCommand('compare --before FILE --after FILE')}.`,
    );
  const shards: SavedShard[] = [];
  const findings = files.flatMap((file) => {
    const document = readJson(file);
    const found = parseSavedRun(document, file, options);
    const [shard] = listShard(document, file);
    if (shard) shards.push({ ...shard, wasFound: file !== path });
    // One shard may get no test that uses hotato.
    else if (found?.length === 0) return broken(file, 'This run checked nothing. Run it again.');
    return markSource(found ?? [], file, options);
  });
  const savedAt = files.reduce((last, file) => Math.max(last, readSaveTime(file)), 0);
  return { findings: mergeFindings(findings), shards, savedAt };
}
