import { estimateShare, type Interval, rounded, type Spread } from '@hotato/base';
import { INCIDENT_KINDS, type IncidentKind, type Severity, type SeverityCounts } from '@hotato/core';
import { type CallRow, fromJson, toJson } from '../store/index.js';
import type { CallDayRow } from '../store/tables/health.js';
import { Bins, type Histogram, measureHistogram, toHistogram } from './histogram.js';

const COUNTS = ['calls', 'scored', 'critical', 'deleted'] as const;

/** What some calls add to any figure. */
export interface Contribution extends Readonly<Record<(typeof COUNTS)[number], number>> {
  readonly kinds: Partial<Record<IncidentKind, SeverityCounts>>;
  readonly responseGaps: Histogram;
  readonly timesToYield: Histogram;
}

export type MeasuredCall = Pick<CallRow, 'mode' | 'isScored' | 'critical' | 'kinds' | 'responseGaps' | 'timesToYield'>;
type StoredTotals = Pick<CallDayRow, keyof Contribution>;

/** By the rules of `scan`, which leaves the silences of a mono mix out of its kinds. */
export const measureCall = (call: MeasuredCall): Contribution => ({
  calls: 1,
  scored: call.isScored,
  critical: call.critical > 0 ? call.isScored : 0,
  deleted: 0,
  kinds: call.mode === 'stereo' ? fromJson(call.kinds) : {},
  responseGaps: toHistogram(fromJson(call.responseGaps)),
  timesToYield: toHistogram(fromJson(call.timesToYield)),
});

export const toContribution = (row: StoredTotals): Contribution => ({
  calls: row.calls,
  scored: row.scored,
  critical: row.critical,
  deleted: row.deleted,
  kinds: fromJson(row.kinds),
  responseGaps: fromJson(row.responseGaps),
  timesToYield: fromJson(row.timesToYield),
});

/** How some calls went. */
export interface HealthFigures extends Pick<Contribution, (typeof COUNTS)[number]> {
  /** Of the scored calls, those with a critical incident. Null if none was scored. */
  readonly share: (Interval & { readonly value: number }) | null;
  /** Those that were found, the most often critical first. */
  readonly kinds: readonly (SeverityCounts & { readonly kind: IncidentKind })[];
  readonly responseGap: Spread;
  readonly timeToYield: Spread;
}

/** With `times` of -1, the calls of `changes` are taken out of `parts`. */
export function addUp(parts: readonly Contribution[], changes: readonly Contribution[] = [], times = 1): Contribution {
  const counts = { calls: 0, scored: 0, critical: 0, deleted: 0 };
  const kinds = new Map<string, Record<Severity, number>>();
  const [responseGaps, timesToYield] = [new Bins(), new Bins()];
  function add(part: Contribution, factor: number): void {
    for (const key of COUNTS) counts[key] += factor * part[key];
    for (const [kind, { critical, warning }] of Object.entries(part.kinds)) {
      const total = kinds.get(kind) ?? { critical: 0, warning: 0 };
      total.critical += factor * critical;
      total.warning += factor * warning;
      kinds.set(kind, total);
    }
    responseGaps.add(part.responseGaps, factor);
    timesToYield.add(part.timesToYield, factor);
  }
  for (const part of parts) add(part, 1);
  for (const part of changes) add(part, times);
  return {
    ...counts,
    kinds: Object.fromEntries([...kinds].filter(([, { critical, warning }]) => critical + warning > 0)),
    responseGaps: responseGaps.toHistogram(),
    timesToYield: timesToYield.toHistogram(),
  };
}

export const storeTotals = ({ kinds, responseGaps, timesToYield, ...counts }: Contribution): StoredTotals => ({
  ...counts,
  kinds: toJson(kinds),
  responseGaps: toJson(responseGaps),
  timesToYield: toJson(timesToYield),
});

/** Of what `addUp` gave. */
export function toFigures({ calls, scored, critical, deleted, ...sum }: Contribution): HealthFigures {
  return {
    ...{ calls, scored, critical, deleted },
    share:
      scored > 0 ? { value: rounded(critical / scored), ...estimateShare({ count: critical, total: scored }) } : null,
    kinds: INCIDENT_KINDS.flatMap((kind) => (sum.kinds[kind] ? { kind, ...sum.kinds[kind] } : [])).sort(
      (one, other) => other.critical - one.critical || other.warning - one.warning,
    ),
    responseGap: measureHistogram(sum.responseGaps),
    timeToYield: measureHistogram(sum.timesToYield),
  };
}
