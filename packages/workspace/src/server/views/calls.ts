import { clock, counted } from '@hotato/base';
import { html, type Markup, renderBadge, renderTable, type TableCell } from '@hotato/report/html';
import { CALL_SUBSETS, listCalls } from '../../calls/list.js';
import { formatTime } from '../../days.js';
import { listDistinct, readCoverage } from '../../health/coverage.js';
import { checkFilter } from '../../review/index.js';
import type { CallRow } from '../../store/index.js';
import { listCallFilters, readCallFilter, renderNoCalls } from '../call/facts.js';
import { toCallJson } from '../call/json.js';
import { readChoice, readWholeNumber } from '../input.js';
import { renderEmpty, renderFilters, renderPager } from '../parts.js';
import { linkToCall } from '../review/wire.js';
import { defineView } from '../view.js';

const PAGE_SIZE = 50;
const COLUMNS = ['Call', 'When', 'Agent', 'Release', 'Origin', 'Length', 'Found'];
const SUBSETS = [
  { value: 'critical', text: 'With a critical moment' },
  { value: 'unscored', text: 'Not scored' },
];

export const calls = defineView({
  path: '/calls',
  kind: 'calls',
  tab: 'Calls',
  async load(visit) {
    const { store, query } = visit;
    const show = readChoice(visit, 'show', CALL_SUBSETS);
    const filter = { ...readCallFilter(visit), show, search: query.search?.trim() };
    await checkFilter(store, filter);
    const limit = readWholeNumber(visit, 'limit', { min: 1, max: 500 }) ?? PAGE_SIZE;
    const coverage = await readCoverage(store);
    return {
      ...(await listCalls(store, filter, { after: query.after, limit })),
      isFiltered: Object.values(filter).some(Boolean),
      choices: { agents: listDistinct(coverage, 'agent').sort(), releases: listDistinct(coverage, 'release') },
    };
  },
  toJson: ({ calls: rows, total, next }) => ({ total, calls: rows.map(toCallJson), next }),
  render({ calls: rows, total, next, isFiltered, choices }, visit) {
    if (total === 0 && !isFiltered) return { title: 'Calls', body: renderNoCalls(visit, 'No calls yet') };
    return {
      title: 'Calls',
      body: [
        renderFilters(visit, [
          ...listCallFilters(choices, visit),
          { name: 'show', label: 'Show', choices: SUBSETS, any: 'All' },
          { name: 'search', label: 'Name or id', type: 'search' },
        ]),
        rows.length === 0
          ? renderEmpty({ title: 'No call matches', text: 'Change the filters, or reset them.' })
          : html`<div class="panel calls">${renderTable({ isWordy: true, columns: COLUMNS, rows: rows.map(toRow) })}</div>`,
        renderPager(visit, {
          first: visit.query.after !== undefined && { after: undefined },
          next: next !== null && { after: next },
          summary: total > 0 ? `${counted(total, 'call')}, newest first` : undefined,
        }),
      ],
    };
  },
});

function toRow(row: CallRow): (TableCell | Markup)[] {
  const { critical, warning, isScored } = row;
  const found = [
    critical > 0 && renderBadge({ text: `${critical} critical`, tone: 'bad' }),
    warning > 0 && renderBadge({ text: counted(warning, 'warning'), tone: 'doubt' }),
    !isScored && renderBadge({ text: 'Not scored', tone: 'plain' }),
  ].filter(Boolean);
  return [
    { text: row.name, href: linkToCall(row.id) },
    formatTime(row.happenedAt),
    row.agent,
    row.release ?? '',
    row.origin,
    clock(row.durationSec, 0),
    html`${found.length > 0 ? found.map((badge) => html`${badge} `) : html`<span class="note">No incidents</span>`}`,
  ];
}
