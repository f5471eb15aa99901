import type { Finding } from '@hotato/findings';
import { compare, comparePair, isNewFailure, isOldFailure, toPlainName } from '@hotato/findings/compare';
import type { Store } from '../store/index.js';
import { listFailures, type ReleaseCheck } from './find.js';
import { isCounted } from './runs.js';
import type { ReleaseSide } from './side.js';
import { isStandIn } from './stored-check.js';

/** The result that counts for each check. That is its worst, unless the worst is an old failure and another run failed in a new way. */
export async function chooseResults(
  store: Store,
  candidate: ReleaseSide,
  before: readonly Finding[],
): Promise<Finding[]> {
  const worst = candidate.checks.map(({ finding }) => finding);
  if (!candidate.checks.some(({ runs, passes }) => runs - passes > 1)) return worst;
  const old = new Map(compare(before, worst).flatMap((pair) => (isOldFailure(pair) ? [[pair.after?.key, pair]] : [])));
  const failures = await listFailures(store, candidate.runs.filter(isCounted));
  const fresh = new Map(
    failures.flatMap(({ finding }) => {
      const pair = old.get(finding.key);
      return pair && isNewFailure(comparePair(pair.before, finding)) ? [[finding.key, finding]] : [];
    }),
  );
  return worst.map((finding) => fresh.get(finding.key) ?? finding);
}

/** The checks that failed in a discarded run, and that no run which counts has made. */
export async function listUnrepeated(store: Store, { runs, checks }: ReleaseSide): Promise<Finding[]> {
  const made = new Set(checks.map(({ finding }) => finding.key));
  const failures = await listFailures(
    store,
    runs.filter((run) => !isCounted(run)),
  );
  // A test that failed outside any matcher has no such check once it passes.
  const missing = failures.filter(({ finding }) => finding.subject.source !== 'runner' && !made.has(finding.key));
  return [...new Map(missing.map(({ finding }) => [finding.key, finding])).values()];
}

/** Those that ran on a mock or a bundled call, and never on the agent. */
export function selectMocked(checks: readonly ReleaseCheck[]): ReleaseCheck[] {
  const name = ({ finding }: ReleaseCheck): string => toPlainName(finding.subject.name);
  const real = new Set(checks.filter(({ finding }) => !isStandIn(finding)).map(name));
  return checks.filter((check) => !real.has(name(check)));
}
