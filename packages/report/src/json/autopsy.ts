import { rounded, withNextStep } from '@hotato/base';
import {
  countBySeverity,
  type Incident,
  looksSwapped,
  measureSlowdown,
  needsWords,
  type RecordedKind,
  type Slowdown,
  toConditions,
} from '@hotato/core';
import type { AutopsyJson, IncidentJson, PastScan, ScanJson } from '@hotato/schema';
import { type Autopsy, isScored, nameCallFile, type Scan, toSavedInput } from '@hotato/triage';
import { LISTED_CALLS } from '../text/scan.js';
import { toAttributionJson } from './attribution.js';
import { toBreakdownJson } from './breakdown.js';
import { HEADER } from './document.js';
import { toFixJson } from './event.js';

/** `folder` is where it is saved. */
export function toAutopsyJson(autopsy: Autopsy, folder: string): AutopsyJson {
  const { id, file, timeline, mode, incidents, refusal, leftOut, warnings } = autopsy;
  return {
    ...HEADER,
    kind: 'autopsy',
    id,
    audio_id: autopsy.audioId,
    source: nameCallFile(file),
    duration_sec: timeline.durationSec,
    mode,
    scorable: isScored(autopsy),
    not_scorable_reason: refusal ? withNextStep(refusal) : null,
    summary: countBySeverity(incidents),
    incidents: incidents.map((incident, index) => toIncidentJson(incident, id, index + 1)),
    times_to_yield_sec: autopsy.timesToYield,
    response_gaps_sec: autopsy.responseGaps,
    slowdown: toSlowdownJson(measureSlowdown([autopsy.responseGaps])),
    left_out: leftOut.map(({ onsetSec, reason }) => ({ caller_onset_sec: onsetSec, reason })),
    warnings,
    ...(looksSwapped(autopsy) && { looks_swapped: true }),
    ...toAttributionJson(autopsy.attribution),
    ...(mode === 'mono' && { indicative_only: true }),
    input: toSavedInput(file, folder),
  };
}

const toSlowdownJson = (slowdown: Slowdown | null): AutopsyJson['slowdown'] =>
  slowdown && { early_sec: slowdown.earlySec, late_sec: slowdown.lateSec, slower: slowdown.isSlower };

function toIncidentJson(incident: Incident, autopsyId: string, rank: number): IncidentJson {
  const { kind, severity, span, detail, failed, otherwise = null, confidence, party, advice } = incident;
  return {
    id: `${autopsyId}#${rank}`,
    rank,
    t_sec: span.start,
    end_sec: rounded(span.end),
    kind_key: kind as RecordedKind,
    severity: severity.toUpperCase() as Uppercase<typeof severity>,
    measurements: toMeasurementsJson(incident),
    breakdown: toBreakdownJson(incident.breakdown),
    detail,
    confidence,
    ...(confidence !== undefined && { party, indicative_only: true }),
    label: failed ? { onset_sec: failed.label.at, expected: toConditions(failed.label) } : null,
    other_label: otherwise,
    fix: advice && toFixJson(advice),
  };
}

function toMeasurementsJson({ kind, sizeSec, failed }: Incident): IncidentJson['measurements'] {
  if (kind === 'echo-suspected') return {};
  if (kind === 'repetition' || kind === 'spoken-markup') return { spoken_sec: sizeSec };
  if (kind === 'distorted') return { distorted_sec: sizeSec };
  if (!failed || kind === 'dead-air' || kind === 'latency-spike')
    return { silence_sec: sizeSec, response_gap_sec: failed?.moment.responseGapSec ?? null };
  const { onsetSec, callerTurnEndSec, talkOverSec, prematureStartSec, didYield, secondsToYield } = failed.moment;
  const overlap = { caller_turn_sec: rounded(callerTurnEndSec - onsetSec), talk_over_sec: talkOverSec };
  if (kind === 'talk-over') return { ...overlap, premature_start_sec: prematureStartSec };
  return {
    ...overlap,
    did_yield: didYield,
    seconds_to_yield: secondsToYield,
    ...(kind === 'false-stop' && { silence_sec: sizeSec }),
  };
}

export function toScanJson(scan: Scan, trend: readonly PastScan[]): Omit<ScanJson, 'exit_code'> {
  const { root, calls, stability, kinds, order, worst, unreadable, duplicates } = scan;
  const mono = calls.filter(({ mode }) => mode === 'mono').length;
  const scored = stability?.runs ?? 0;
  return {
    ...HEADER,
    kind: 'scan',
    dir: root,
    channel_order: { looks_swapped: order.looksSwapped, swapped: order.swapped, as_read: order.asRead },
    stability: stability && {
      share: rounded(stability.passAt1),
      calls: scored,
      healthy: stability.passes,
      ci: stability.interval,
    },
    counts: {
      calls: calls.length,
      scored,
      mono,
      not_scorable: calls.length - scored - mono,
      unreadable: unreadable.length,
      duplicates: duplicates.length,
    },
    // A call with no words can have none of some kinds, so a count of none would claim too much.
    kinds: Object.fromEntries(
      Object.entries(kinds).filter(([kind, { critical, warning }]) => critical + warning > 0 || !needsWords(kind)),
    ),
    time_to_yield_sec: scan.timeToYield,
    response_gap_sec: scan.responseGap,
    slowdown: toSlowdownJson(scan.slowdown),
    worst: worst.slice(0, LISTED_CALLS).map(({ id, file, incidents }) => ({
      source: nameCallFile(file),
      ...toIncidentJson(incidents[0] as Incident, id, 1),
    })),
    worst_moments: scan.worstMoments.map(({ autopsy: { id, file }, incident, rank }) => ({
      source: nameCallFile(file),
      ...toIncidentJson(incident, id, rank),
    })),
    calls: calls.map(({ unscored, attribution, ...call }) => ({
      ...call,
      not_scorable_reason: unscored,
      ...toAttributionJson(attribution),
    })),
    unreadable,
    duplicates,
    trend,
  };
}
