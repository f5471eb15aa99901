import { counted, percent, type Spread, seconds, spreadOf } from '@hotato/base';
import { type Counts, countsOf, type Incident, measureSlowdown, RECORDED_KINDS, type Slowdown } from '@hotato/core';
import { describeIncidents } from '@hotato/findings';
import type { PastScan } from '@hotato/schema';
import { type Autopsy, type Scan, sourceOf, type Totals, totalsOfAutopsy, totalsOfScan } from '@hotato/triage';
import { MONO_NOTICE, summariseAutopsy } from '../../text/incidents.js';
import { describeOrder, listCallWarnings } from '../../text/scan.js';
import { listWarnings } from '../../text/score.js';
import type { Card, Figure, Page, Table, Tone } from '../page.js';
import { cardOfIncident, type Setting } from './incidents.js';
import { linesOf } from './moments.js';
import { tableOfTotals } from './totals.js';

const TREND_SCANS = 12;

export interface TriageOptions {
  /** What `hotato pin` needs to find the saved autopsy, such as ` --from out`. */
  readonly pinFlags?: string;
  /** An earlier autopsy or scan, to compare with. */
  readonly base?: Totals;
}

function settingOf(autopsy: Autopsy, flags?: string): Setting {
  const { id, file, audio, timeline, mode, transcript } = autopsy;
  const scene = { audio, timeline, isMix: mode === 'mono', transcript: linesOf({ transcript }) };
  return { scene, stack: file.stack, pin: { id, flags } };
}

const toneOf = ({ critical, warning }: Counts, isComplete: boolean): Tone =>
  critical > 0 ? 'bad' : warning > 0 || !isComplete ? 'doubt' : 'good';

function figureOf(name: string, { count, p50, p90, p95 }: Spread): Figure {
  if (p50 === null || p90 === null || p95 === null) return { name, value: '–', note: 'None measured' };
  if (count === 1) return { name, value: seconds(p50), note: '1 measured' };
  const note = `p90 ${seconds(p90)} · p95 ${seconds(p95)} · ${count} measured`.replace(/(?<=\w) (?=\w)/g, '\u00a0');
  return { name: `${name}, p50`, value: seconds(p50), note };
}

function toSlowdownFigure(slowdown: Slowdown | null): Figure[] {
  if (!slowdown) return [];
  const note = `${seconds(slowdown.earlySec)} in the first third, ${seconds(slowdown.lateSec)} in the last`;
  return [{ name: 'Answers over a call', value: slowdown.isSlower ? 'Slower' : 'No clear rise', note }];
}

export function pageOfAutopsy(autopsy: Autopsy, options: TriageOptions = {}): Page {
  const { id, file, mode, timeline, incidents, refusal, leftOut, warnings } = autopsy;
  const setting = settingOf(autopsy, options.pinFlags);
  const doubt = mode === 'mono' ? MONO_NOTICE : refusal && `Not scorable: ${refusal.reason} ${refusal.nextStep}`;
  return {
    kind: `Autopsy ${id}`,
    subject: sourceOf(file),
    verdict: { text: summariseAutopsy(autopsy).replace(/^no/, 'No'), tone: toneOf(countsOf(incidents), !refusal) },
    notes: [...(doubt ? [doubt] : []), ...listWarnings(warnings)],
    figures: [
      { name: 'Length', value: seconds(timeline.durationSec) },
      figureOf('Time to yield', spreadOf(autopsy.timesToYield)),
      figureOf('Response gap', spreadOf(autopsy.responseGaps)),
      ...toSlowdownFigure(measureSlowdown([autopsy.responseGaps])),
    ],
    overview: setting.scene,
    summaries: options.base ? [tableOfTotals(totalsOfAutopsy(autopsy), options.base)] : [],
    cardsTitle: 'Incidents, worst first',
    cards: incidents.map((incident, index) => cardOfIncident(incident, index + 1, setting)),
    tables: [
      {
        title: 'Moments that could not be judged',
        columns: ['At', 'Why'],
        rows: leftOut.map(({ onsetSec, reason }) => [seconds(onsetSec), reason]),
      },
    ],
    transcript: setting.scene.transcript,
  };
}

export function pageOfScan(scan: Scan, trend: readonly PastScan[], { pinFlags, base }: TriageOptions = {}): Page {
  const { root, calls, stability, worst, unreadable, duplicates } = scan;
  const unscored = calls.flatMap(({ source, unscored: reason }) => (reason === null ? [] : { source, reason }));
  const skipped = [...unreadable, ...unscored, ...duplicates];
  const swapped = describeOrder(scan);
  const critical = stability ? stability.runs - stability.passes : 0;
  return {
    kind: 'Scan',
    subject: root,
    verdict: scan.order.looksSwapped
      ? { text: 'The channels look swapped', tone: 'doubt' }
      : {
          text: stability
            ? `${critical} of ${counted(stability.runs, 'two-channel call')} had a critical incident`
            : 'No two-channel call could be scored',
          tone: toneOf({ critical, warning: 0 }, unreadable.length + unscored.length === 0),
        },
    notes: [
      ...(swapped ? [swapped] : []),
      ...(skipped.length > 0 ? [`${counted(skipped.length, 'file')} left out of the score: see below.`] : []),
    ],
    figures: [
      {
        name: 'Voice Stability Score',
        value: stability ? percent(stability.passAt1) : '–',
        note: stability
          ? `${counted(stability.runs, 'call')} · 95 % interval ${percent(stability.interval.low)} to ${percent(stability.interval.high)}`
          : undefined,
      },
      figureOf('Time to yield', scan.timeToYield),
      figureOf('Response gap', scan.responseGap),
      ...toSlowdownFigure(scan.slowdown),
    ],
    summaries: [...(base ? [tableOfTotals(totalsOfScan(scan), base)] : []), tableOfKinds(scan), tableOfTrend(trend)],
    cardsTitle: 'Worst calls',
    cards: worst.map((autopsy) => cardOfCall(autopsy, pinFlags)),
    tables: [
      { title: 'Left out', columns: ['File', 'Why'], rows: skipped.map(({ source, reason }) => [source, reason]) },
      {
        title: 'Warnings',
        columns: ['File', 'Warning'],
        rows: listCallWarnings(scan).map(({ source, reason }) => [source, reason]),
      },
      tableOfCalls(scan),
    ],
  };
}

/** A call is shown by its worst incident. */
function cardOfCall(autopsy: Autopsy, pinFlags?: string): Card {
  const card = cardOfIncident(autopsy.incidents[0] as Incident, 1, settingOf(autopsy, pinFlags));
  const subtitle = [card.title, card.subtitle, `${describeIncidents(autopsy.incidents)} in all`];
  return { ...card, title: sourceOf(autopsy.file), subtitle: subtitle.filter(Boolean).join(' · ') };
}

function tableOfKinds({ kinds }: Scan): Table {
  const rows = RECORDED_KINDS.map((kind) => ({
    kind,
    ...kinds[kind],
    all: kinds[kind].critical + kinds[kind].warning,
  }));
  const most = Math.max(...rows.map(({ all }) => all));
  return {
    title: 'Incidents',
    columns: ['Kind', 'Critical', 'Warnings', 'All'],
    rows: rows
      .filter(({ all }) => all > 0)
      .map(({ kind, critical, warning, all }) => [
        kind,
        `${critical}`,
        `${warning}`,
        { text: `${all}`, share: all / most },
      ]),
  };
}

function tableOfTrend(trend: readonly PastScan[]): Table {
  const time = (value: number | null): string => (value === null ? '–' : seconds(value));
  return {
    title: 'Trend',
    columns: ['Scan (UTC)', 'Calls', 'Score', 'Time to yield, p95', 'Response gap, p95'],
    rows: (trend.length > 1 ? trend.slice(-TREND_SCANS) : []).map((past) => [
      past.at.slice(0, 16).replace('T', ' '),
      String(past.scored_calls),
      past.stability === null ? '–' : { text: percent(past.stability), share: past.stability },
      time(past.time_to_yield_p95_sec),
      time(past.response_gap_p95_sec),
    ]),
  };
}

function tableOfCalls({ calls }: Scan): Table {
  return {
    title: 'All calls',
    columns: ['Call', 'Critical', 'Warnings', 'In the score'],
    rows: calls
      .toSorted((a, b) => b.critical - a.critical || b.warning - a.warning)
      .map(({ source, critical, warning, unscored }) => [source, `${critical}`, `${warning}`, unscored ? 'no' : 'yes']),
    isFolded: true,
  };
}
