import { type Incident, worstIncidentFirst } from '@hotato/core';
import type { Autopsy } from './autopsy.js';

/** An incident, and its number in its own call. */
export interface RankedMoment {
  readonly autopsy: Autopsy;
  readonly incident: Incident;
  readonly rank: number;
}

/** As many calls are kept, so that they hold them all. */
const WORST_MOMENTS = 20;

const byWorst = (one: RankedMoment, other: RankedMoment): number =>
  Number(one.autopsy.mode === 'mono') - Number(other.autopsy.mode === 'mono') ||
  worstIncidentFirst(one.incident, other.incident) ||
  (one.autopsy === other.autopsy ? one.rank - other.rank : one.autopsy.id < other.autopsy.id ? -1 : 1);

const listMoments = (autopsy: Autopsy, count: number): RankedMoment[] =>
  autopsy.incidents.slice(0, count).map((incident, index) => ({ autopsy, incident, rank: index + 1 }));

const rank = (autopsies: readonly Autopsy[], fromEach: number): RankedMoment[] =>
  autopsies.flatMap((autopsy) => listMoments(autopsy, fromEach)).sort(byWorst);

export const rankCalls = (autopsies: readonly Autopsy[]): Autopsy[] =>
  rank(autopsies, 1)
    .slice(0, WORST_MOMENTS)
    .map(({ autopsy }) => autopsy);

export const rankMoments = (autopsies: readonly Autopsy[]): RankedMoment[] =>
  rank(autopsies, WORST_MOMENTS).slice(0, WORST_MOMENTS);
