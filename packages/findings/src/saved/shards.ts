import { resolve } from 'node:path';
import { type Document, groupBy, isRecord, joinWithAnd } from '@hotato/base';
import type { ResultsJson, ShardJson } from '@hotato/schema';
import { broken, type Finding } from '../finding.js';

/** The part of a split run that one file holds. */
export interface SavedShard extends ShardJson {
  readonly path: string;
  /** What was split, for a message. */
  readonly title: string;
  readonly workflowRun?: string;
  /** Whether it was found in a folder or by a pattern, and not named itself. */
  readonly wasFound?: boolean;
}

const TITLES: Readonly<Record<string, string>> = {
  vitest: 'the Vitest run',
  jest: 'the Jest run',
  contracts: 'the contracts',
};

/** None or one, from a results file or the JSON of `contract verify` that has been validated. */
export function listShard({ value }: Document, path: string): SavedShard[] {
  if (!isRecord(value) || !isRecord(value.shard)) return [];
  if (value.kind === 'hotato.results') {
    const { shard, workflow_run: workflowRun } = value as unknown as Required<ResultsJson>;
    return [{ ...shard, path, title: TITLES[shard.of] ?? shard.of, workflowRun }];
  }
  const [{ kind, dir }, { index, count }] = [value, value.shard];
  // Each machine may have the contracts under a path of its own, so `dir` does not tell which shards belong together.
  return kind === 'contract-verify' && typeof index === 'number' && typeof count === 'number'
    ? [{ of: kind, index, count, path, title: String(dir) }]
    : [];
}

/** Whether these are what one shard's job wrote, each named itself. They are then judged without the other shards. */
const isOneJob = (shards: readonly SavedShard[]): boolean =>
  shards.every(({ wasFound }) => !wasFound) &&
  new Set(shards.map(({ index, count }) => `${index}/${count}`)).size === 1 &&
  new Set(shards.map(({ of }) => of)).size === shards.length;

export const warnOfLoneShard = (shards: readonly SavedShard[]): string[] =>
  shards
    .filter(({ count }) => count > 1 && isOneJob(shards))
    .map(
      ({ path, index, count, title }) =>
        `${path} is only shard ${index}/${count} of ${title}. The others were not read.`,
    );

/** A shard that crashed leaves no file, and the others must not pass for the whole run. */
export function noticeMissingShards(shards: readonly SavedShard[]): Finding[] {
  if (isOneJob(shards)) return [];
  const files = [...new Map(shards.map((shard) => [resolve(shard.path), shard])).values()];
  const runs = groupBy(files, ({ of, count, whole, workflowRun }) => JSON.stringify([of, count, whole, workflowRun]));
  return [...runs.values()].flatMap((run) => {
    const gap = describeGap(run, shards);
    return gap ? broken(`shards beside ${run[0]?.path}`, gap) : [];
  });
}

function describeGap(run: readonly SavedShard[], all: readonly SavedShard[]): string | undefined {
  const [{ of, count, title, path, workflowRun }] = run as [SavedShard];
  const byIndex = groupBy(run, ({ index }) => index);
  let missing = 1;
  while (byIndex.has(missing)) missing++;
  if (missing <= count) {
    const lack = `Shard ${missing}/${count} of ${title} is missing`;
    const stranger = all.find((other) => other.of === of && other.count === count && other.index === missing);
    if (!stranger) return `${lack}, or did not finish. Add its file or, to read one shard alone, name only that file.`;
    const why = stranger.workflowRun === workflowRun ? 'other tests were split' : 'it is from another workflow run';
    return `${lack}. ${stranger.path} does not belong with ${path}, since ${why}. Give every shard of one run.`;
  }
  // Two jobs of a matrix split the same tests, so one job's shard must not stand in for the other's.
  const [fewest = [], ...others] = [...byIndex.values()].sort((one, other) => one.length - other.length);
  const most = others.at(-1) ?? fewest;
  if (most.length === fewest.length) return undefined;
  return `Shard ${most[0]?.index}/${count} of ${title} is in ${joinWithAnd(most.map(({ path }) => path))}, but shard ${fewest[0]?.index}/${count} is only in ${joinWithAnd(fewest.map(({ path }) => path))}. Add the file that is missing, or leave out the copy.`;
}
