import { capitalise, counted, percent, type Spread } from '@hotato/base';
import type { Figure, Page, Table, TableCell } from '@hotato/report/html';
import { chartHealth, type Links, type Narrowing } from './charts.js';
import type { Health } from './health.js';
import type { HealthFigures } from './totals.js';
import {
  describeFilter,
  describeInterval,
  describePeriod,
  describeSeconds,
  describeShare,
  FIGURE_COLUMNS,
  toFigureCells,
} from './wording.js';

const RELEASES_LISTED = 100;
const ROWS_UNFOLDED = 12;

/** What the view and the single file both show. */
export function toHealthPage(health: Health, links?: Links): Page {
  const { filter, overall } = health;
  const { calls, scored, critical, deleted } = overall;
  return {
    kind: 'Trend',
    subject: 'Production health',
    verdict:
      scored > 0
        ? { text: `${critical} of ${counted(scored, 'scored call')} had a critical incident`, tone: 'plain' }
        : { text: calls > 0 ? 'No call could be scored' : 'No calls', tone: 'doubt' },
    notes: [
      `${capitalise(describeFilter(filter))}.`,
      'These figures are what was measured. Labelling or dismissing a moment does not change them, so days and releases compare fairly however much of each was reviewed.',
      ...(deleted > 0
        ? [`${deleted} of these calls can no longer be heard. A deleted call stays in the figures.`]
        : []),
    ],
    figures: listTiles(overall, links),
    charts: chartHealth(health, links),
    summaries: [tabulateKinds(overall, links), ...tabulateGroups(health, links)],
    cardsTitle: '',
    cards: [],
    tables: [],
  };
}

function listTiles(figures: HealthFigures, links?: Links): Figure[] {
  const { calls, scored, share } = figures;
  const toTile = (name: string, { count, p50, p95 }: Spread): Omit<Figure, 'href'> => ({
    name: `${name}, p95`,
    value: describeSeconds(p95),
    note: count > 0 ? `median ${describeSeconds(p50)}, of ${count}` : 'none measured',
  });
  return [
    {
      name: 'With a critical incident',
      value: describeShare(figures),
      note: share ? `95 % interval ${describeInterval(figures)}` : 'no call was scored',
      href: links?.toCalls({}, 'critical'),
    },
    { name: 'Calls', value: String(calls), note: `${scored} scored`, href: links?.toCalls({}) },
    {
      name: 'Unscored',
      value: String(calls - scored),
      note: calls > 0 ? `${percent(1 - scored / calls)} of the calls` : undefined,
      tone: scored < calls ? 'doubt' : 'plain',
      href: links?.toCalls({}, 'unscored'),
    },
    { ...toTile('Response gap', figures.responseGap), href: links?.toMoments('latency-spike') },
    { ...toTile('Time to yield', figures.timeToYield), href: links?.toMoments('barge-in') },
  ];
}

/** A count of nothing leads nowhere. */
const toCell = (text: string, href?: string): TableCell => (href && text !== '0' ? { text, href } : text);

function tabulateKinds({ kinds }: HealthFigures, links?: Links): Table {
  const most = Math.max(...kinds.map(({ critical, warning }) => critical + warning));
  return {
    title: 'Incidents by kind',
    columns: ['Kind', 'Critical', 'Warnings', 'In all'],
    rows: kinds.map(({ kind, critical, warning }) => [
      toCell(kind, links?.toMoments(kind)),
      toCell(String(critical), links?.toMoments(kind, 'critical')),
      toCell(String(warning), links?.toMoments(kind, 'warning')),
      { text: String(critical + warning), share: (critical + warning) / most },
    ]),
  };
}

function tabulateGroups({ agents, releases, days, weeks }: Health, links?: Links): Table[] {
  const toRow = (name: string, figures: HealthFigures, narrowing?: Narrowing): TableCell[] => {
    const [calls, unscored, critical, ...rest] = toFigureCells(figures);
    const linked = narrowing && links;
    return [
      toCell(name, linked?.toHealth(narrowing ?? {})),
      toCell(calls, linked?.toCalls(narrowing ?? {})),
      toCell(unscored, linked?.toCalls(narrowing ?? {}, 'unscored')),
      toCell(critical, linked?.toCalls(narrowing ?? {}, 'critical')),
      ...rest,
    ];
  };
  const toTable = (noun: string, rows: TableCell[][], note?: string): Table => ({
    title: `By ${noun}`,
    columns: [capitalise(noun), ...FIGURE_COLUMNS],
    rows,
    note,
    isFolded: rows.length > ROWS_UNFOLDED,
  });
  const listed = releases.some(({ release }) => release) ? releases.slice(0, RELEASES_LISTED) : [];
  return [
    toTable(
      'agent',
      agents.toReversed().map(({ agent, figures }) => toRow(agent, figures, { agent })),
    ),
    toTable(
      'release',
      listed.map(({ agent, release, figures }) =>
        release ? toRow(`${agent} ${release}`, figures, { agent, release }) : toRow(`${agent}, no release`, figures),
      ),
      listed.length > 0 && releases.length > listed.length
        ? `The ${listed.length} newest of ${releases.length}. Choose an agent or fewer days to see the others.`
        : undefined,
    ),
    toTable(
      weeks ? 'week' : 'day',
      (weeks ?? days)
        .toReversed()
        .flatMap(({ figures, ...period }) => (figures ? [toRow(describePeriod(period), figures, period)] : [])),
    ),
  ];
}
