import { tally } from '@hotato/base';
import { type Finding, requireTier, type Tier } from '@hotato/findings';
import type { Store } from '../store/index.js';
import { listChecks, listRuns, type Release, type ReleaseCheck, type Run } from './find.js';

/** A release, with all that was recorded under it. */
export interface ReleaseSide {
  readonly release: Release;
  readonly runs: readonly Run[];
  readonly checks: readonly ReleaseCheck[];
  /** The checks whose passes `holdToTier` withdrew. */
  readonly heldKeys?: ReadonlySet<string>;
}

const MOST_KEPT = 4;

/** Reading the checks is half of a comparison's time, and a release's checks follow from its runs. */
const kept = new WeakMap<Store['db'], Map<string, readonly ReleaseCheck[]>>();

/** The runs are read first, so that one which ends meanwhile cannot be taken as finished without its checks. */
export async function loadSide(store: Store, release: Release): Promise<ReleaseSide> {
  const runs = await listRuns(store, release);
  const [key, recent] = [JSON.stringify(runs), kept.get(store.db) ?? new Map()];
  const checks = recent.get(key) ?? (await listChecks(store, release));
  recent.delete(key);
  kept.set(store.db, new Map([...recent, [key, checks] as const].slice(-MOST_KEPT)));
  return { release, runs, checks };
}

/** The release as it would stand had each of its runs asked for this tier. */
export function holdToTier(side: ReleaseSide, wanted: Tier | undefined): ReleaseSide {
  if (wanted === undefined) return side;
  const held = requireTier(
    side.checks.map(({ finding }) => finding),
    wanted,
  );
  const [withdrawn, heldKeys] = [new Map<number, number>(), new Set<string>()];
  const checks = side.checks.map((check, at) => {
    const finding = held[at] as Finding;
    if (finding === check.finding) return check;
    heldKeys.add(finding.key);
    withdrawn.set(check.runId, (withdrawn.get(check.runId) ?? 0) + 1);
    return { ...check, finding, passes: 0 };
  });
  const runs = side.runs.map((run) => {
    const count = withdrawn.get(run.id) ?? 0;
    return { ...run, pass: run.pass - count, inconclusive: run.inconclusive + count };
  });
  return { release: { ...side.release, ...tally(held).counts }, runs, checks, heldKeys };
}
