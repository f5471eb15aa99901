import { HotatoError, joinWithOr, measureLikeness } from '@hotato/base';
import type { Finding } from '@hotato/findings';
import type { Selectable } from 'kysely';
import type { Store, Tables } from '../store/index.js';
import { fromDocument, toCheckId } from './stored-check.js';

export type Release = Selectable<Tables['releases']>;
export type Run = Selectable<Tables['runs']>;

/** Newest first, by when each was first recorded. */
export const listReleases = ({ db, workspace }: Store): Promise<Release[]> =>
  db
    .selectFrom('releases')
    .selectAll()
    .where('workspace', '=', workspace)
    .where('runs', '>', 0)
    .orderBy('id', 'desc')
    .execute();

export const listReleasedAgents = (releases: readonly Release[]): string[] => [
  ...new Set(releases.map(({ agent }) => agent)),
];

const MAX_SUGGESTED = 5;

function quoteNearest(given: string, names: readonly string[]): string {
  const likeness = (name: string): number => measureLikeness(given.toLowerCase(), name.toLowerCase());
  const nearest = [...new Set(names)].sort((a, b) => likeness(b) - likeness(a)).slice(0, MAX_SUGGESTED);
  return joinWithOr(nearest.map((name) => `"${name}"`));
}

/** All of them, if no agent is named. */
export function selectAgent(releases: readonly Release[], agent: string | undefined): readonly Release[] {
  const own = releases.filter((release) => agent === undefined || release.agent === agent);
  if (own.length > 0 || releases.length === 0) return own;
  throw new HotatoError(
    'file_not_found',
    `No release of the agent "${agent}" is recorded. Did you mean ${quoteNearest(agent ?? '', listReleasedAgents(releases))}?`,
  );
}

/** Without an agent, the name must be that of one agent's release only. */
export function pickRelease(releases: readonly Release[], given: string, agent?: string): Release {
  const [name, own] = [given.trim().normalize(), selectAgent(releases, agent)];
  const [release, ...others] = own.filter((each) => each.name === name);
  if (release && others.length === 0) return release;
  if (release)
    throw new HotatoError(
      'usage_error',
      `Several agents have a release "${name}". Say whose with --agent: ${quoteNearest('', listReleasedAgents([release, ...others]))}.`,
    );
  const names = own.map((each) => each.name);
  throw new HotatoError(
    'file_not_found',
    `No release "${name}" is recorded${agent === undefined ? '' : ` for the agent "${agent}"`}. ${
      names.length > 0
        ? `Did you mean ${quoteNearest(name, names)}?`
        : 'This workspace has none yet. Add --release to a command that checks your agent.'
    }`,
  );
}

/** The one that is named, or else the newest. Undefined if there are none. */
export const pickOrLatest = (releases: readonly Release[], name?: string, agent?: string): Release | undefined =>
  name === undefined ? selectAgent(releases, agent)[0] : pickRelease(releases, name, agent);

/** The agent's releases before this one, newest first. */
export const listEarlier = (releases: readonly Release[], { id, agent }: Release): Release[] =>
  releases.filter((each) => each.agent === agent && each.id < id);

/** Oldest first, with those that were discarded. */
export const listRuns = ({ db, workspace }: Store, { id: releaseId }: Pick<Release, 'id'>): Promise<Run[]> =>
  db
    .selectFrom('runs')
    .selectAll()
    .where((row) => row.and({ workspace, releaseId }))
    .orderBy('id')
    .execute();

/** A check as it did at its worst in a release. */
export interface ReleaseCheck {
  readonly finding: Finding;
  readonly runId: number;
  /** How many of the release's runs made it, and in how many it passed. */
  readonly runs: number;
  readonly passes: number;
}

/** Every failure of these runs, and not only the worst of each check. */
export async function listFailures(
  { db, workspace }: Store,
  runs: readonly Run[],
): Promise<Pick<ReleaseCheck, 'finding' | 'runId'>[]> {
  const ids = runs.filter(({ fail }) => fail > 0).map(({ id }) => id);
  if (ids.length === 0) return [];
  const rows = await db
    .selectFrom('runChecks')
    .select(['runId', 'document'])
    .where((row) => row.and({ workspace, status: 'fail' }))
    .where('runId', 'in', ids)
    .orderBy('runId')
    .orderBy('checkId')
    .execute();
  return rows.map(({ runId, document }) => ({ runId, finding: fromDocument(document) }));
}

const selectWorst = ({ db, workspace }: Store) =>
  db
    .selectFrom('releaseChecks as worst')
    .innerJoin('runChecks as result', (join) =>
      join
        .onRef('result.workspace', '=', 'worst.workspace')
        .onRef('result.runId', '=', 'worst.runId')
        .onRef('result.checkId', '=', 'worst.checkId'),
    )
    .select(['document', 'worst.runId', 'runs', 'passes'])
    .where('worst.workspace', '=', workspace);

/** The result that counts for one check, in each of these releases that made it. */
export async function listResults(store: Store, releases: readonly Release[], check: Finding): Promise<Finding[]> {
  const ids = new Set(releases.map(({ id }) => id));
  const rows = await selectWorst(store).select('releaseId').where('worst.checkId', '=', toCheckId(check)).execute();
  return rows.flatMap(({ releaseId, document }) => (ids.has(releaseId) ? fromDocument(document) : []));
}

/** By name. */
export async function listChecks(
  store: Store,
  { id: releaseId }: Pick<Release, 'id'>,
  { skipsPasses = false, checkIds }: { readonly skipsPasses?: boolean; readonly checkIds?: readonly string[] } = {},
): Promise<ReleaseCheck[]> {
  const rows = await selectWorst(store)
    .where('releaseId', '=', releaseId)
    .$if(skipsPasses, (query) => query.where('worst.status', '!=', 'pass'))
    .$if(checkIds !== undefined, (query) => query.where('worst.checkId', 'in', checkIds ?? []))
    .orderBy('name')
    .orderBy('worst.checkId')
    .execute();
  return rows.map(({ document, ...rest }) => ({ finding: fromDocument(document), ...rest }));
}
