import type { Incident, IncidentKind } from '@hotato/core';
import type { MomentRow } from '../store/index.js';

type KnownMoment = Pick<MomentRow, 'id' | 'kind' | 'onsetSec' | 'endSec' | 'status'>;

/** Other thresholds move the edges of speech by less than this. */
const DRIFT_SEC = 0.5;

/** Which of these two a silence is called depends on its length. */
const isWait = (kind: IncidentKind): boolean => kind === 'dead-air' || kind === 'latency-spike';

function isSameEvent(moment: KnownMoment, { kind, span }: Incident): boolean {
  if (moment.kind !== kind && !(isWait(moment.kind) && isWait(kind))) return false;
  const overlaps = moment.onsetSec < span.end && span.start < moment.endSec;
  return overlaps || Math.abs(moment.onsetSec - span.start) <= DRIFT_SEC;
}

/**
 * Says which known moment each incident of a new examination is: none if it is new. Two incidents share a moment only if
 * a person has decided it, so that it does not come back when it is found in two parts.
 */
export function matchMoments<Known extends KnownMoment>(
  known: readonly Known[],
  incidents: readonly Incident[],
): Map<Incident, Known> {
  const pairs = incidents
    .flatMap((incident) =>
      known.filter((moment) => isSameEvent(moment, incident)).map((moment) => ({ incident, moment })),
    )
    .map((pair) => ({ ...pair, distance: Math.abs(pair.moment.onsetSec - pair.incident.span.start) }))
    .sort((one, other) => one.distance - other.distance);
  const matches = new Map<Incident, Known>();
  const taken = new Set<Known>();
  for (const { incident, moment } of pairs) {
    if (matches.has(incident) || taken.has(moment)) continue;
    matches.set(incident, moment);
    taken.add(moment);
  }
  for (const { incident, moment } of pairs)
    if (!matches.has(incident) && moment.status !== 'open') matches.set(incident, moment);
  return matches;
}

/** An open moment that a longer incident has swallowed is still there, though that incident is another moment. */
export const isStillFound = (moment: KnownMoment, incidents: readonly Incident[]): boolean =>
  incidents.some((incident) => isSameEvent(moment, incident));
