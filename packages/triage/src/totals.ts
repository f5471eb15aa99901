import { HotatoError, isRecord, readJson, spreadOf, validate } from '@hotato/base';
import { countBySeverity, type IncidentKind, RECORDED_KINDS, type Severity, type SeverityCounts } from '@hotato/core';
import { type Autopsy, isScored } from './autopsy.js';
import { validateAutopsy, validateScan } from './generated/validators.js';
import type { Scan } from './scan.js';

/** What can be compared between two autopsies or scans. */
export interface Totals {
  /** Those that were scored. */
  readonly calls: number;
  /** Null for one call. */
  readonly stability: number | null;
  readonly kinds: Partial<Record<IncidentKind, SeverityCounts>>;
  readonly timeToYieldP95: number | null;
  readonly responseGapP95: number | null;
}

export function totalsOfScan({ stability, kinds, timeToYield, responseGap }: Scan): Totals {
  return {
    calls: stability?.runs ?? 0,
    stability: stability?.passAt1 ?? null,
    kinds,
    timeToYieldP95: timeToYield.p95,
    responseGapP95: responseGap.p95,
  };
}

export const totalsOfAutopsy = (autopsy: Autopsy): Totals => totalsOfCall(isScored(autopsy), autopsy);

function totalsOfCall(
  wasScored: boolean,
  call: Pick<Autopsy, 'timesToYield' | 'responseGaps'> & {
    readonly incidents: readonly { readonly kind: IncidentKind; readonly severity: Severity }[];
  },
): Totals {
  const countsFor = (wanted: IncidentKind): SeverityCounts =>
    countBySeverity(call.incidents.filter(({ kind }) => kind === wanted));
  return {
    calls: Number(wasScored),
    stability: null,
    kinds: Object.fromEntries(RECORDED_KINDS.map((kind) => [kind, countsFor(kind)])),
    timeToYieldP95: spreadOf(call.timesToYield).p95,
    responseGapP95: spreadOf(call.responseGaps).p95,
  };
}

/** From the JSON that `autopsy` or `scan` saved or printed. */
export function readTotals(path: string, kind: 'autopsy' | 'scan'): Totals {
  const document = readJson(path);
  if (!isRecord(document.value) || document.value.kind !== kind)
    throw new HotatoError('invalid_file', `${path} is no ${kind}. Name a JSON file that "${kind}" saved.`);
  if (kind === 'scan') {
    const { stability, kinds, time_to_yield_sec, response_gap_sec } = validate(document, validateScan).value;
    return {
      calls: stability?.calls ?? 0,
      stability: stability?.share ?? null,
      kinds,
      timeToYieldP95: time_to_yield_sec.p95,
      responseGapP95: response_gap_sec.p95,
    };
  }
  const saved = validate(document, validateAutopsy).value;
  return totalsOfCall(saved.scorable ?? true, {
    incidents: saved.incidents.map((each) => ({
      kind: each.kind_key,
      severity: each.severity.toLowerCase() as Severity,
    })),
    timesToYield: saved.times_to_yield_sec ?? [],
    responseGaps: saved.response_gaps_sec ?? [],
  });
}
