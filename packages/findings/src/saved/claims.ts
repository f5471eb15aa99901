import { broken } from '../finding.js';
import type { Claim } from '../prove.js';
import { readSavedPart } from './files.js';
import { noticeMissingShards, type SavedShard, warnOfLoneShard } from './shards.js';

const EMPTY_SHARD = 'This shard checked nothing. Name one folder that holds all the shards.';

/** One claim for each path. They are checked in order, so the last can tell whether all the shards were there. */
export function claimSavedRuns(paths: readonly string[]): Claim[] {
  const shards: SavedShard[] = [];
  return paths.map((source, at) => ({
    kind: 'saved-run',
    source,
    check() {
      const part = readSavedPart(source, { mustBeFresh: true });
      const findings =
        part.findings.length === 0 && part.shards.length > 0 ? [broken(source, EMPTY_SHARD)] : part.findings;
      shards.push(...part.shards);
      if (at < paths.length - 1) return { findings };
      return { findings: [...findings, ...noticeMissingShards(shards)], warnings: warnOfLoneShard(shards) };
    },
  }));
}
