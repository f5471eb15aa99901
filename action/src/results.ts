import { hideAddresses } from '@hotato/base';
import type { Finding } from '@hotato/findings';
import { noticeMissingShards, readResultsFile, warnOfLoneShard } from '@hotato/findings/compare';
import type { Faults } from './errors.js';
import { listMatches } from './files.js';
import { log } from './log.js';

/** A shard that crashed leaves no file or an empty one, and must not pass for one with no failures. */
export function readResultsInput(faults: Faults, testedRun?: number): Finding[] {
  const matches = listMatches('results');
  for (const { pattern } of matches.filter(({ files }) => files.length === 0))
    faults.messages.add(
      `No results file matches ${hideAddresses(pattern)}. Check that the step which writes it ran to its end.`,
    );
  const read = [...new Set(matches.flatMap(({ files }) => files))].flatMap((file) => {
    const saved = faults.attempt(() =>
      readResultsFile(file, { mustBeFresh: true, followedRun: testedRun?.toString() }),
    );
    return saved ? { file, ...saved } : [];
  });
  const findings = read.flatMap((each) => each.findings);
  // One shard may get no test that uses hotato.
  const hasShardedChecks = read.some((each) => each.shards.length > 0 && each.findings.length > 0);
  for (const each of read)
    if (each.findings.length === 0 && !(each.shards.length > 0 && hasShardedChecks))
      faults.messages.add(`${each.file} holds no checks. See why its tests did not run.`);
  const shards = read
    .flatMap((each) => each.shards)
    .map((shard) => ({ ...shard, wasFound: !matches.some(({ pattern }) => pattern === shard.path) }));
  for (const warning of warnOfLoneShard(shards)) log(warning);
  return [...findings, ...noticeMissingShards(shards)];
}
