import { capitalise } from '@hotato/base';
import { type Content, renderCharts, renderFigures, renderSection } from '@hotato/report/html';
import type { Links } from '../../health/charts.js';
import { type HealthFilter, listDistinct } from '../../health/coverage.js';
import { DEFAULT_DAYS, type Health, MAX_DAYS, readHealth } from '../../health/health.js';
import { toHealthJson } from '../../health/json.js';
import { toHealthPage } from '../../health/page.js';
import { ORIGIN_NAMES } from '../../health/wording.js';
import { ORIGINS } from '../../store/index.js';
import { readChoice, readDay, readWholeNumber } from '../input.js';
import { linkTo, renderEmpty, renderFilters, toIngestCommand } from '../parts.js';
import { defineView, type Visit } from '../view.js';

const PERIODS = [7, DEFAULT_DAYS, 90, 365];

export const health = defineView({
  path: '/health',
  kind: 'health',
  tab: 'Health',
  load(visit) {
    const { agent, release } = visit.query;
    const origin = readChoice(visit, 'origin', ORIGINS) ?? 'real';
    const filter = { origin, agent, release, since: readDay(visit, 'since'), until: readDay(visit, 'until') };
    return readHealth(visit.store, filter, readWholeNumber(visit, 'days', { min: 1, max: MAX_DAYS }));
  },
  toJson: toHealthJson,
  render(data, visit) {
    const {
      subject: title,
      verdict,
      notes,
      figures,
      charts = [],
      summaries,
    } = toHealthPage(data, toLinks(data.filter));
    const filters = data.coverage.length > 0 && renderHealthFilters(data, visit);
    if (data.overall.calls === 0) return { title, body: [filters, renderNoCalls(data, visit)] };
    return {
      title,
      verdict,
      notes,
      body: [filters, renderFigures(figures), renderCharts(charts), summaries.map(renderSection)],
    };
  },
});

function toLinks(filter: HealthFilter): Links {
  const link = (path: string, changes: object): string => linkTo({ path, query: {} }, { ...filter, ...changes });
  return {
    toCalls: (narrowing, only) => link('/calls', { ...narrowing, show: only }),
    toMoments: (kind, severity) => link('/review', { kind, severity, status: 'all' }),
    toHealth: (narrowing) => link('/health', narrowing),
  };
}

function renderHealthFilters({ filter, coverage }: Health, visit: Visit): Content {
  const ofAgent = coverage.filter(({ origin, agent }) => origin === filter.origin && agent === (filter.agent ?? agent));
  return renderFilters(visit, [
    {
      name: 'origin',
      label: 'Calls',
      value: 'real',
      choices: ORIGINS.map((value) => ({ value, text: capitalise(ORIGIN_NAMES[value]) })),
    },
    { name: 'agent', label: 'Agent', any: 'All', choices: listDistinct(coverage, 'agent').sort() },
    { name: 'release', label: 'Release', any: 'All', choices: listDistinct(ofAgent, 'release') },
    ...(visit.query.since === undefined
      ? [
          {
            name: 'days',
            label: 'Period',
            value: String(DEFAULT_DAYS),
            choices: PERIODS.map((days) => ({ value: String(days), text: `${days} days` })),
          },
        ]
      : []),
    { name: 'since', label: 'From', type: 'date' },
    { name: 'until', label: 'To', type: 'date' },
  ]);
}

function renderNoCalls({ filter, coverage }: Health, { store }: Visit): Content {
  if (coverage.length === 0)
    return renderEmpty({
      title: 'No calls yet',
      text: 'This page charts how often real calls have a critical incident, by day, agent and release. Ingest a folder of recordings to fill it.',
      command: toIngestCommand(store),
    });
  const others = ORIGINS.filter(
    (origin) => origin !== filter.origin && coverage.some((each) => each.origin === origin),
  );
  return renderEmpty({
    title: `No ${ORIGIN_NAMES[filter.origin]} match`,
    text: `Choose other days, or clear a filter.${others.length > 0 ? ` The workspace has ${others.map((origin) => ORIGIN_NAMES[origin]).join(' and ')}, which are never counted with these.` : ''}`,
  });
}
