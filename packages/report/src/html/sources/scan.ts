import { clock, counted, percent, seconds } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import { nameKind, RECORDED_KINDS } from '@hotato/core';
import { describeIncidents } from '@hotato/findings';
import type { PastScan } from '@hotato/schema';
import { nameCallFile, type RankedMoment, type Scan, totalsOfScan } from '@hotato/triage';
import { describeMixes, describeOrder, listCallWarnings } from '../../text/scan.js';
import { toCardId } from '../card.js';
import { BUDGETS } from '../clips.js';
import type { Card, NextStep, Page, Table, TableCell } from '../page.js';
import { chooseTone, type TriageOptions, toSetting } from './autopsy.js';
import { type IncidentSetting, toIncidentCard } from './incidents.js';
import { toSlowdownFigure, toTimeFigure } from './time-figures.js';
import { tabulateTotals } from './totals.js';

const TREND_SCANS = 12;

interface ScanOptions extends TriageOptions {
  /** The URL of a call's own page, if it has one. */
  readonly findUrl: (id: string) => string | undefined;
  /** The arguments with which `hotato fleet ingest` reads the same calls in the same way, if it can. */
  readonly ingestArgs?: string;
}

export function toScanPage(scan: Scan, trend: readonly PastScan[], options: ScanOptions): Page {
  const { root, calls, stability, worstMoments, unreadable, duplicates } = scan;
  const { base, findUrl, ingestArgs } = options;
  const shown = worstMoments.map(({ incident }) => incident);
  const total = calls.reduce((sum, { critical, warning }) => sum + critical + warning, 0);
  const unscored = calls.flatMap(({ source, unscored: reason }) => (reason === null ? [] : { source, reason }));
  const skipped = [...unreadable, ...unscored, ...duplicates];
  const swapped = describeOrder(scan);
  const mixes = describeMixes(scan);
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
          tone: chooseTone({ critical, warning: 0 }, unreadable.length + unscored.length === 0),
        },
    notes: [
      ...(swapped ? [swapped] : []),
      ...(skipped.length > 0 ? [`${counted(skipped.length, 'file')} left out of the score: see below.`] : []),
      ...(mixes ? [mixes] : []),
    ],
    figures: [
      {
        name: 'Voice Stability Score',
        value: stability ? percent(stability.passAt1) : '–',
        note: stability
          ? `${counted(stability.runs, 'call')} · 95 % interval ${percent(stability.interval.low)} to ${percent(stability.interval.high)}`
          : undefined,
      },
      toTimeFigure('time_to_yield', scan.timeToYield, shown),
      toTimeFigure('response_gap', scan.responseGap, shown),
      ...toSlowdownFigure(scan.slowdown),
    ],
    summaries: [...(base ? [tabulateTotals(totalsOfScan(scan), base)] : []), tabulateKinds(scan), tabulateTrend(trend)],
    nextStep: total > 1 && ingestArgs ? pointToWorkspace(total, ingestArgs) : undefined,
    cardsTitle: shown.length < total ? `The ${shown.length} worst of ${total} moments` : 'Moments, worst first',
    cards: toCards(worstMoments, options),
    audio: BUDGETS.scan,
    tables: [
      { title: 'Left out', columns: ['File', 'Why'], rows: skipped.map(({ source, reason }) => [source, reason]) },
      {
        title: 'Warnings',
        columns: ['File', 'Warning'],
        rows: listCallWarnings(scan).map(({ source, reason }) => [source, reason]),
      },
      tabulateCalls(scan, findUrl),
    ],
  };
}

function toCards(moments: readonly RankedMoment[], options: ScanOptions): Card[] {
  // The moments of one call share a scene, so that its recording is opened once.
  const settings = new Map(moments.map(({ autopsy }) => [autopsy, toSetting(autopsy, options)]));
  return moments.map(({ autopsy, incident, rank }) => {
    const card = toIncidentCard(incident, rank, settings.get(autopsy) as IncidentSetting);
    const url = options.findUrl(autopsy.id);
    const text = `This call's page (${describeIncidents(autopsy.incidents)})`;
    return {
      ...card,
      title: `${nameKind(incident)} at ${clock(incident.span.start)}`,
      subtitle: [nameCallFile(autopsy.file), card.subtitle].filter(Boolean).join(' · '),
      link: url ? { text, href: `${url}#${toCardId(rank - 1)}` } : undefined,
    };
  });
}

const pointToWorkspace = (total: number, ingestArgs: string): NextStep => ({
  title: 'Go through them all',
  text: `The workspace plays all ${total} moments, worst first, and keeps what you label or dismiss.`,
  snippet: {
    title: 'Run these where you ran the scan, with any name for your agent',
    language: 'sh',
    code: [`fleet ingest ${ingestArgs} --agent my-agent`, 'serve'].map(hotatoCommand).join('\n'),
  },
});

function tabulateKinds({ kinds }: Scan): Table {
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

function tabulateTrend(trend: readonly PastScan[]): Table {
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

function tabulateCalls({ calls }: Scan, findUrl: ScanOptions['findUrl']): Table {
  const toLink = (id: string, text: string): TableCell => {
    const href = findUrl(id);
    return href ? { text, href } : text;
  };
  return {
    title: 'All calls',
    note: calls.some(({ id }) => findUrl(id))
      ? 'The pages of the calls are in a folder beside this file. They play the recordings where those lie.'
      : undefined,
    columns: ['Call', 'Critical', 'Warnings', 'In the score'],
    rows: calls
      .toSorted((a, b) => b.critical - a.critical || b.warning - a.warning)
      .map(({ id, source, critical, warning, unscored }) => [
        toLink(id, source),
        `${critical}`,
        `${warning}`,
        unscored ? 'no' : 'yes',
      ]),
    isFolded: true,
  };
}
