import { HotatoError } from '@hotato/base';
import { broken, type Finding, type Tier, worstFirst } from '@hotato/findings';
import {
  isDropped,
  isNewFailure,
  isOldFailure,
  latestSide,
  type Pair,
  type Review,
  type Rules,
  review,
} from '@hotato/findings/compare';
import { selectSlower } from '@hotato/report/review';
import type { Store } from '../store/index.js';
import { type Freshness, judgeFreshness } from './evidence.js';
import { listEarlier, type Release, type Run } from './find.js';
import { chooseResults, listUnrepeated, selectMocked } from './hidden.js';
import { listCaveats } from './notes.js';
import { listObstacles, type Obstacle } from './obstacles.js';
import { UNNAMED_AGENT } from './record.js';
import { isCounted, judgeRequiredSuites, listBrokenRuns, type RequiredSuite } from './runs.js';
import { holdToTier, loadSide, type ReleaseSide } from './side.js';
import { isBreak } from './stored-check.js';

/** The pairs that a reader must know of. One pair may be in several groups. */
export type Groups = Readonly<
  Record<'newFailures' | 'undecided' | 'dropped' | 'loosened' | 'stillFailing' | 'slower' | 'fixed', readonly Pair[]>
>;

export interface Compared {
  readonly candidate: ReleaseSide;
  /** Undefined for an agent's first release. */
  readonly base?: ReleaseSide;
  /** The one verdict. Beside the candidate's checks, it holds one for each unfinished run, unmet suite and split release. */
  readonly review: Review;
  /** Those of checks alone. */
  readonly pairs: readonly Pair[];
  readonly groups: Groups;
  readonly requiredSuites: readonly RequiredSuite[];
  /** The checks that ran only on a mock. */
  readonly mocked: readonly Finding[];
  readonly freshness: Freshness;
  /** Those that failed in a discarded run, and were not made again. */
  readonly unrepeated: readonly Finding[];
  /** The names of either release under which some runs name an agent and some do not. */
  readonly splitNames: readonly string[];
}

export interface Readiness extends Compared {
  /** `no-worse` passes the rules, and yet something keeps it from being called ready. */
  readonly answer: 'ready' | 'no-worse' | 'not-ready' | 'no-verdict';
  /** Why it is not ready, the gravest first. */
  readonly obstacles: readonly Obstacle[];
  readonly notes: readonly string[];
}

export interface Asking {
  /** With `not-ready`, every obstacle fails the release. */
  readonly failOn?: Rules['failOn'] | 'not-ready';
  readonly minEvidence?: Tier;
  readonly candidate: Release;
  /** The default is the agent's release before the candidate. */
  readonly base?: Release;
}

export async function judgeRelease(store: Store, releases: readonly Release[], asking: Asking): Promise<Readiness> {
  const { failOn = 'new-failure', base: earlier = listEarlier(releases, asking.candidate)[0] } = asking;
  if (earlier?.id === asking.candidate.id)
    throw new HotatoError(
      'mode_conflict',
      `Both releases are ${earlier.name}, so nothing could have changed. Name an earlier one as the base.`,
    );
  const candidate = holdToTier(await loadSide(store, asking.candidate), asking.minEvidence);
  const base = earlier && (await loadSide(store, earlier));
  const compared = await compareSides(
    store,
    releases,
    { candidate, base },
    { failOn: failOn === 'not-ready' ? 'failure' : failOn, minEvidence: asking.minEvidence },
  );
  const found = listObstacles(compared);
  const notes = listCaveats(compared);
  if (failOn === 'not-ready' && compared.review.status === 'pass' && found.length > 0) {
    const obstacles = found.map((obstacle): Obstacle => ({ ...obstacle, effect: 'fail' }));
    const failed: Review = { ...compared.review, status: 'fail', exitCode: 1 };
    return { ...compared, review: failed, answer: 'not-ready', obstacles, notes };
  }
  const passing = found.length === 0 ? 'ready' : 'no-worse';
  const answers = { pass: passing, fail: 'not-ready', inconclusive: 'no-verdict', error: 'no-verdict' } as const;
  return { ...compared, answer: answers[compared.review.status], obstacles: found, notes };
}

async function compareSides(
  store: Store,
  releases: readonly Release[],
  { candidate, base }: Pick<Compared, 'candidate' | 'base'>,
  rules: Pick<Rules, 'failOn' | 'minEvidence'>,
): Promise<Compared> {
  const mocked = selectMocked(candidate.checks);
  const requiredSuites = judgeRequiredSuites(candidate.runs, base?.runs ?? [], mocked);
  const splitNames = [candidate, base].flatMap((side) =>
    side && isSplit(releases, side.release) ? side.release.name : [],
  );
  const added = new Set([
    ...candidate.runs.flatMap(objectToUnfinished),
    ...requiredSuites.flatMap(objectToUnmet),
    ...splitNames.map((name) => broken(`release ${name}`, 'Some of its runs name an agent, and some do not.')),
  ]);
  const before = base?.checks.map(({ finding }) => finding) ?? [];
  const reviewed = review(
    { findings: [...(await chooseResults(store, candidate, before)), ...added] },
    { findings: before, lacks: base && listBrokenRuns(base.runs).length > 0 ? 'terms' : undefined },
    { ...rules, failOnLoosened: true },
  );
  const pairs = reviewed.comparison.filter((pair) => !added.has(latestSide(pair)) && !isBreak(latestSide(pair)));
  return {
    ...{ candidate, base, pairs, requiredSuites, splitNames },
    review: reviewed,
    groups: groupPairs(pairs, reviewed),
    mocked: mocked.map(({ finding }) => finding),
    freshness: await judgeFreshness(store, listEarlier(releases, candidate.release), pairs),
    unrepeated: await listUnrepeated(store, candidate),
  };
}

const objectToUnfinished = (run: Run): Finding[] =>
  isCounted(run) && run.state === 'unfinished'
    ? [broken(`run ${run.id}`, `"${run.name}" stopped early, or is still going.`)]
    : [];

function objectToUnmet({ name, status }: RequiredSuite): Finding[] {
  if (status === 'pass') return [];
  const text = `It is required for a release, and ${status === 'missing' ? 'did not run' : 'does not pass'}.`;
  return [{ ...broken(`suite ${name}`, text), status: status === 'inconclusive' ? status : 'fail' }];
}

function groupPairs(pairs: readonly Pair[], { objections }: Review): Groups {
  const worst = (applies: (pair: Pair) => unknown): Pair[] =>
    pairs.filter(applies).sort((a, b) => worstFirst(latestSide(a), latestSide(b)));
  return {
    newFailures: worst((pair) => pair.after?.status === 'fail' && isNewFailure(pair)),
    undecided: worst(({ after }) => after?.status === 'inconclusive'),
    dropped: worst(isDropped),
    loosened: objections.flatMap(({ code, pair }) => (code === 'loosened' && pair?.after ? pair : [])),
    stillFailing: worst(isOldFailure),
    slower: selectSlower(pairs),
    fixed: worst(({ change }) => change === 'fixed'),
  };
}

const isSplit = (releases: readonly Release[], { agent, name }: Release): boolean =>
  releases.some(
    (other) => other.name === name && other.agent !== agent && [agent, other.agent].includes(UNNAMED_AGENT),
  );
