import { counted, indent, oneLine, paragraphs, percent, type Spread, seconds, section } from '@hotato/base';
import { type Incident, lengthOf, RECORDED_KINDS } from '@hotato/core';
import { describeIncidents, nameIncident } from '@hotato/findings';
import type { PastScan } from '@hotato/schema';
import { nameCallFile, type Scan } from '@hotato/triage';
import { describeGaps } from './attribution.js';
import { describeSlowdown, pinCommands } from './incidents.js';

const TREND_SCANS = 6;
export const LISTED_CALLS = 10;
const WARNINGS_SHOWN = 5;

/** Set if figures of the scan may be about the wrong party. */
export function describeOrder({ order, calls }: Scan): string | undefined {
  const { looksSwapped, swapped, clearlySwapped, callerChannel, agentChannel } = order;
  const all = counted(calls.filter(({ mode }) => mode === 'stereo').length, 'call');
  if (!looksSwapped && clearlySwapped === 0) return undefined;
  if (!looksSwapped)
    return `In ${clearlySwapped} of ${all} the channels may be swapped, which would make their share of the figures wrong. They are named under "Warnings".`;
  const remedy =
    agentChannel === undefined
      ? 'Listen to one, and check which file or channel is which.'
      : `Listen to one. If the agent is on channel ${callerChannel}, scan again with --agent-channel ${callerChannel} --caller-channel ${agentChannel}; if it is on channel ${agentChannel}, say so with --agent-channel ${agentChannel}.`;
  return `The channels look swapped, which would make every figure below wrong: in ${swapped} of ${all}, the party taken for the caller behaves like the agent. ${remedy}`;
}

export const listCallWarnings = ({ calls }: Scan): { source: string; reason: string }[] =>
  calls.flatMap(({ source, warnings }) => warnings.map((reason) => ({ source, reason })));

function describeStability({ stability }: Scan): string {
  if (!stability) return 'No Voice Stability Score: no two-channel call could be scored.';
  const { passAt1, passes, runs, interval } = stability;
  return `Voice Stability Score: ${percent(passAt1)}. ${passes} of ${counted(runs, 'two-channel call')} had no critical incident (95 % interval ${percent(interval.low)} to ${percent(interval.high)}).`;
}

export function describeSpread({ count, p50, p90, p95 }: Spread): string {
  return count === 0
    ? 'none measured'
    : `p50 ${seconds(p50 ?? 0)}, p90 ${seconds(p90 ?? 0)}, p95 ${seconds(p95 ?? 0)} (${count} measured)`;
}

function describePast({ at, stability, scored_calls, response_gap_p95_sec: gap }: PastScan): string {
  const score = stability === null ? 'no score' : `${percent(stability)} of ${counted(scored_calls, 'call')}`;
  return `${oneLine(at)}  ${score}${gap === null ? '' : `, response gap p95 ${seconds(gap)}`}`;
}

/** Set if the speakers of some mono calls are known. */
export function describeMixes({ calls }: Scan): string | undefined {
  const known = calls.flatMap(({ attribution }) => attribution ?? []);
  if (known.length === 0) return undefined;
  const gapsSec = known.flatMap(({ responseGaps }) => responseGaps.map(lengthOf));
  return `The speakers of ${counted(known.length, 'mono call')} are known. ${describeGaps(gapsSec)}`;
}

export function renderScan(scan: Scan, trend: readonly PastScan[], pinFlags?: string): string {
  const { calls, kinds, worst, unreadable, duplicates } = scan;
  const mono = calls.filter(({ mode }) => mode === 'mono').length;
  const warned = listCallWarnings(scan);
  const describeReason = ({ source, reason }: { source: string; reason: string }): string =>
    oneLine(reason.includes(source) ? reason : `${source}: ${reason}`);
  return paragraphs(
    describeOrder(scan),
    describeStability(scan),
    section(
      'Incidents',
      RECORDED_KINDS.filter((kind) => kinds[kind].critical + kinds[kind].warning > 0).map(
        (kind) => `${kind.padEnd(16)}${kinds[kind].critical} critical, ${counted(kinds[kind].warning, 'warning')}`,
      ),
    ),
    `Time to yield  ${describeSpread(scan.timeToYield)}\nResponse gap   ${describeSpread(scan.responseGap)}`,
    scan.slowdown && describeSlowdown(scan.slowdown),
    section(
      'Worst calls',
      worst.slice(0, LISTED_CALLS).map(({ id, file, incidents }) => {
        const first = incidents[0] as Incident;
        const pins = pinCommands(first, `${id}#1`, pinFlags).map(({ when, command }) => `${when}: ${command}`);
        return `${oneLine(nameCallFile(file))}: ${describeIncidents(incidents)}\n${indent([`${nameIncident(first)}. ${first.detail}`, ...pins].join('\n'))}`;
      }),
    ),
    trend.length > 1 && section('Trend', trend.slice(-TREND_SCANS).map(describePast)),
    mono > 0 && `${counted(mono, 'mono call')} left out of the score: a mix shows silences only.`,
    describeMixes(scan),
    section(
      'Not scorable',
      calls.flatMap(({ source, mode, unscored }) =>
        mode === 'stereo' && unscored ? describeReason({ source, reason: unscored }) : [],
      ),
    ),
    section('Warnings', [
      ...warned.slice(0, WARNINGS_SHOWN).map(describeReason),
      ...(warned.length > WARNINGS_SHOWN ? [`And ${warned.length - WARNINGS_SHOWN} more, in the report.`] : []),
    ]),
    section('Unreadable', unreadable.map(describeReason)),
    duplicates.length > 0 && `${counted(duplicates.length, 'file')} left out as a copy of another.`,
  );
}
