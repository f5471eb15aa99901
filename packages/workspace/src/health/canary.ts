import { isDeepStrictEqual } from 'node:util';
import { HotatoError, type Proportion } from '@hotato/base';
import { resolveThresholds } from '@hotato/core';
import { fromJson, type Store } from '../store/index.js';
import { type HealthFilter, listDistinct, readCoverage, selectCoverage } from './coverage.js';
import { readFigures } from './health.js';
import { type CanaryAdvice, type CanarySide, DEFAULT_MARGIN, recommend, type Sample } from './recommend.js';
import type { HealthFigures } from './totals.js';

interface CanaryRequest extends Pick<HealthFilter, 'agent' | 'since' | 'until'>, Readonly<Record<CanarySide, string>> {
  /** The largest rise in the share of critical calls that can be borne, such as 0.05 for five points. */
  readonly margin?: number;
}

export interface Canary
  extends CanaryAdvice,
    Readonly<Record<CanarySide, { readonly release: string; readonly figures: HealthFigures }>> {
  /** Null if neither release has real calls. */
  readonly agent: string | null;
  readonly margin: number;
}

/** Compares the real calls of two releases of one agent. It changes nothing. */
export async function runCanary(store: Store, request: CanaryRequest): Promise<Canary> {
  const { baseline, candidate, since, until, margin = DEFAULT_MARGIN } = request;
  if (baseline === candidate)
    throw new HotatoError('usage_error', `Both releases are "${baseline}". Name the one in use, and then the new one.`);
  const coverage = await readCoverage(store);
  const select = (release: string) =>
    selectCoverage(store, coverage, { origin: 'real', agent: request.agent, release });
  const agents = listDistinct([...(await select(baseline)), ...(await select(candidate))], 'agent').sort();
  // Pooled, a change in the agents' shares of the traffic would pass for a change in the release.
  if (agents.length > 1)
    throw new HotatoError(
      'usage_error',
      `These releases have real calls of several agents: ${agents.join(', ')}. Choose one with --agent.`,
    );
  const agent = request.agent ?? agents[0];
  const read = async (release: string): Promise<HealthFigures & Sample> => ({
    ...(await readFigures(store, { origin: 'real', agent, release, since, until })),
    transcribed: await countTranscribed(store, { ...request, agent }, release),
  });
  const samples = { baseline: await read(baseline), candidate: await read(candidate) };
  return {
    ...recommend(samples, margin, await isExaminedAlike(store, { ...request, agent })),
    agent: agent ?? null,
    margin,
    baseline: { release: baseline, figures: samples.baseline },
    candidate: { release: candidate, figures: samples.candidate },
  };
}

const selectRealCalls = ({ db, workspace }: Store, { agent, since = '0', until = '9999-12-31' }: CanaryRequest) =>
  db
    .selectFrom('calls')
    .where((row) => row.and({ 'calls.workspace': workspace, agent, origin: 'real' }))
    .where((row) => row.between('day', since, until));

const countTranscribed = (store: Store, request: CanaryRequest, release: string): Promise<Proportion> =>
  selectRealCalls(store, request)
    .where('release', '=', release)
    .innerJoin('callDetails', (join) =>
      join.onRef('callDetails.workspace', '=', 'calls.workspace').onRef('callId', '=', 'id'),
    )
    .select(({ fn }) => [fn.count<number>('transcript').as('count'), fn.countAll<number>().as('total')])
    .executeTakeFirstOrThrow();

/** Looser thresholds find fewer incidents, which would pass for a better release. */
async function isExaminedAlike(store: Store, request: CanaryRequest): Promise<boolean> {
  const redacted = store.db.selectFrom('redactions').select('callId').where('workspace', '=', store.workspace);
  const rows = await selectRealCalls(store, request)
    .select('thresholds')
    .distinct()
    .where('release', 'in', [request.baseline, request.candidate])
    // A redacted call cannot be examined again, and would hold up every canary.
    .where('id', 'not in', redacted)
    .execute();
  const [first, ...others] = rows.map(({ thresholds }) => resolveThresholds(fromJson(thresholds)));
  return others.every((other) => isDeepStrictEqual(other, first));
}
