import { hideAddresses } from '@hotato/base';
import type { Finding } from '@hotato/findings';
import { readResults } from '@hotato/findings/compare';
import type { Faults } from './errors.js';
import { listMatches } from './files.js';

/** A shard that crashed leaves no file or an empty one, and must not pass for one with no failures. */
export function readResultsInput(faults: Faults, testedRun?: number): Finding[] {
  const matches = listMatches('results');
  for (const { pattern } of matches.filter(({ files }) => files.length === 0))
    faults.messages.add(
      `No results file matches ${hideAddresses(pattern)}. Check that the step which writes it ran to its end.`,
    );
  return [...new Set(matches.flatMap(({ files }) => files))].flatMap((file) => {
    const findings = faults.attempt(() =>
      readResults([file], { mustBeFresh: true, followedRun: testedRun?.toString() }),
    );
    if (findings?.length === 0) faults.messages.add(`${file} holds no checks. See why its tests did not run.`);
    return findings ?? [];
  });
}
