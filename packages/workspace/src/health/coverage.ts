import { HotatoError, suggest } from '@hotato/base';
import { requireAgent } from '../ingest/agents.js';
import type { Origin, Store } from '../store/index.js';

/** Both of these days are included. */
export interface Period {
  readonly since: string;
  readonly until: string;
}

/** Which calls a figure is about. Calls of two origins are never in one figure. */
export interface HealthFilter extends Partial<Period> {
  readonly origin: Origin;
  readonly agent?: string;
  readonly release?: string;
}

/** The calls that one release of an agent has. */
export interface Coverage extends Period {
  readonly origin: Origin;
  readonly agent: string;
  readonly release: string | null;
  readonly calls: number;
  readonly scored: number;
  readonly critical: number;
  readonly deleted: number;
}

/** The newest first. */
export async function readCoverage({ db, workspace }: Store): Promise<Coverage[]> {
  const rows = await db
    .selectFrom('callDays')
    .select(({ fn }) => [
      'origin',
      'agent',
      'release',
      fn.min('day').as('since'),
      fn.max('day').as('until'),
      fn.sum<number>('calls').as('calls'),
      fn.sum<number>('scored').as('scored'),
      fn.sum<number>('critical').as('critical'),
      fn.sum<number>('deleted').as('deleted'),
    ])
    .where('workspace', '=', workspace)
    .groupBy(['origin', 'agent', 'release'])
    .orderBy('since', 'desc')
    .orderBy('until', 'desc')
    .orderBy('agent')
    .orderBy('release', 'desc')
    .execute();
  return rows.map((row) => ({ ...row, release: row.release || null }));
}

export const findLastDay = (coverage: readonly Period[]): string | undefined =>
  coverage
    .map(({ until }) => until)
    .sort()
    .at(-1);

export const listDistinct = (coverage: readonly Coverage[], key: 'agent' | 'release'): string[] => [
  ...new Set(coverage.flatMap((each) => each[key] ?? [])),
];

/** The part that a filter takes. A misspelt name must not look like an agent or a release that had no trouble. */
export async function selectCoverage(
  store: Store,
  coverage: readonly Coverage[],
  { origin, agent, release }: HealthFilter,
): Promise<Coverage[]> {
  if (agent !== undefined) await requireAgent(store, agent);
  if (release !== undefined) checkRelease(coverage, release);
  return coverage.filter(
    (each) =>
      each.origin === origin && each.agent === (agent ?? each.agent) && each.release === (release ?? each.release),
  );
}

const RELEASES_NAMED = 8;

export function checkRelease(coverage: readonly Coverage[], release: string): void {
  const known = listDistinct(coverage, 'release');
  if (known.includes(release)) return;
  const others =
    known.length > 0
      ? `The latest that have are ${known.slice(0, RELEASES_NAMED).join(', ')}.`
      : 'A call gets its release from the --release of "fleet ingest".';
  throw new HotatoError('usage_error', `The release "${release}" has no calls. ${suggest(release, known, others)}`);
}
