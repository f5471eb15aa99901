import { groupBy, HotatoError } from '@hotato/base';
import { addDays, countDays } from '../days.js';
import { now, type Store } from '../store/index.js';
import {
  type Coverage,
  findLastDay,
  type HealthFilter,
  type Period,
  readCoverage,
  selectCoverage,
} from './coverage.js';
import { addUp, type Contribution, type HealthFigures, toContribution, toFigures } from './totals.js';

/** One agent's calls, or those of one of its releases. */
export interface Group extends Period {
  readonly agent: string;
  readonly release?: string | null;
  readonly figures: HealthFigures;
}

/** A day or a week. One with no calls has no figures. */
interface Stretch extends Period {
  readonly figures: HealthFigures | null;
}

export interface Health {
  readonly filter: HealthFilter & Period;
  readonly overall: HealthFigures;
  /** The whole period, in order. */
  readonly days: readonly Stretch[];
  /** The same in weeks that end with its last day, if it has too many days to draw. */
  readonly weeks?: readonly Stretch[];
  /** The lowest share of critical calls first. */
  readonly agents: readonly Group[];
  /** The newest first. */
  readonly releases: readonly Group[];
  /** Of the whole workspace, whatever the filter. */
  readonly coverage: readonly Coverage[];
}

/** Some calls, added up. Where they are of several agents or releases, it names the first. */
interface Part extends Period {
  readonly agent: string;
  readonly release: string;
  readonly sum: Contribution;
}

export const DEFAULT_DAYS = 30;
export const MAX_DAYS = 731;
const MOST_DAYS_DRAWN = 92;

/** Without `since`, it covers up to `length` days. Without `until`, they end with the latest call that the filter takes. */
export async function readHealth(store: Store, given: HealthFilter, length = DEFAULT_DAYS): Promise<Health> {
  const coverage = await readCoverage(store);
  const filter = { ...given, ...choosePeriod(await selectCoverage(store, coverage, given), given, length) };
  const parts = await readParts(store, filter);
  const days = mergeBy(parts, ({ since }) => since);
  const releases = mergeBy(parts, ({ agent, release }) => `${agent} ${release}`);
  const agents = mergeBy(releases, ({ agent }) => agent);
  const rank = ({ figures }: Group): number => figures.share?.value ?? 2;
  return {
    filter,
    overall: measureParts(agents),
    days: divide(filter, 1, days),
    weeks: countDays(filter.since, filter.until) > MOST_DAYS_DRAWN ? divide(filter, 7, days) : undefined,
    agents: agents.map(toGroup).sort((one, other) => rank(one) - rank(other)),
    releases: releases.map((part) => ({ ...toGroup(part), release: part.release || null })).reverse(),
    coverage,
  };
}

export const readFigures = async (store: Store, filter: HealthFilter): Promise<HealthFigures> =>
  measureParts(await readParts(store, filter));

function divide({ since, until }: Period, length: number, parts: readonly Part[]): Stretch[] {
  const byDay = groupBy(parts, ({ since }) => since);
  const days = Array.from({ length: countDays(since, until) }, (_, index) => addDays(since, index));
  const stretches: Stretch[] = [];
  for (let end = days.length; end > 0; end -= length) {
    const taken = days.slice(Math.max(0, end - length), end);
    const inside = taken.flatMap((day) => byDay.get(day) ?? []);
    const figures = inside.length > 0 ? measureParts(inside) : null;
    stretches.unshift({ since: taken[0] as string, until: taken.at(-1) as string, figures });
  }
  return stretches;
}

function choosePeriod(covered: readonly Coverage[], given: Partial<Period>, length: number): Period {
  const latest = findLastDay(covered) ?? now().slice(0, 10);
  const until = given.until ?? (given.since !== undefined && given.since > latest ? given.since : latest);
  const [earliest = until] = covered.map(({ since }) => since).sort();
  const reach = addDays(until, 1 - length);
  const since = given.since ?? (earliest > reach && earliest <= until ? earliest : reach);
  if (since > until)
    throw new HotatoError('usage_error', `The first day, ${since}, is after the last, ${until}. Swap them.`);
  if (countDays(since, until) > MAX_DAYS)
    throw new HotatoError('usage_error', `The days from ${since} to ${until} are more than two years. Choose fewer.`);
  return { since, until };
}

async function readParts({ db, workspace }: Store, filter: HealthFilter): Promise<Part[]> {
  const { origin, agent, release, since, until } = filter;
  let query = db
    .selectFrom('callDays')
    .selectAll()
    .where((row) => row.and({ workspace, origin, agent, release }));
  if (since !== undefined) query = query.where('day', '>=', since);
  if (until !== undefined) query = query.where('day', '<=', until);
  const rows = await query.orderBy('day').orderBy('agent').orderBy('release').execute();
  return rows.map((row) => ({
    since: row.day,
    until: row.day,
    agent: row.agent,
    release: row.release,
    sum: toContribution(row),
  }));
}

const sumParts = (parts: readonly Part[]): Contribution =>
  parts.length === 1 ? (parts[0] as Part).sum : addUp(parts.map(({ sum }) => sum));

const measureParts = (parts: readonly Part[]): HealthFigures => toFigures(sumParts(parts));

/** The parts must be in order of their first days. */
const mergeBy = (parts: readonly Part[], toKey: (part: Part) => string): Part[] =>
  [...groupBy(parts, toKey).values()].map((group) => ({
    ...group[0],
    until: findLastDay(group) as string,
    sum: sumParts(group),
  }));

const toGroup = ({ agent, since, until, sum }: Part): Group => ({ agent, since, until, figures: toFigures(sum) });
