import { counted } from '@hotato/base';
import { TIER_SCALE } from '@hotato/report';
import { html, type Markup } from '@hotato/report/html';
import { EVIDENCE } from '@hotato/report/review';
import { listReleases, pickOrLatest, type Release, selectAgent } from '../../releases/find.js';
import { toReleaseJson } from '../../releases/json.js';
import { MATRIX_SHOWS, type MatrixRow, readMatrix } from '../../releases/matrix.js';
import { readChoice, readWholeNumber } from '../input.js';
import { renderEmpty, renderFilters, renderPager } from '../parts.js';
import { renderAgentLinks, renderNoReleases, STATUS_BADGES, toReleaseLink } from '../releases/shared.js';
import { defineView } from '../view.js';

const COLUMNS = 8;
const PAGE_SIZE = 100;

export const scenarios = defineView({
  path: '/scenarios',
  kind: 'scenario-matrix',
  tab: 'Scenarios',
  async load(visit) {
    const { store, query } = visit;
    const releases = await listReleases(store);
    const first = pickOrLatest(releases, query.release, query.agent);
    const own = selectAgent(releases, first?.agent);
    const columns = own.filter(({ id }) => first && id <= first.id).slice(0, COLUMNS);
    const page = readWholeNumber(visit, 'page', { min: 1, max: 1e6 }) ?? 1;
    const wanted = { show: readChoice(visit, 'show', MATRIX_SHOWS), search: query.search };
    const { rows, total } = await readMatrix(store, columns, {
      ...wanted,
      offset: (page - 1) * PAGE_SIZE,
      limit: PAGE_SIZE,
    });
    return { releases, own, columns, rows, total, page, next: page * PAGE_SIZE < total ? page + 1 : undefined };
  },
  toJson: ({ columns, rows, total, next }) => ({
    releases: columns.map(toReleaseJson),
    rows: rows.map(({ checkId, name, place, cells }) => ({
      scenario_id: name,
      check_id: checkId,
      place,
      cells: cells.map((cell, at) => ({
        release_id: columns[at]?.name,
        status: cell?.status ?? null,
        evidence: cell?.evidence ?? null,
        evidence_tier: cell?.tier ?? null,
        runs: cell?.runs ?? 0,
        passes: cell?.passes ?? 0,
      })),
    })),
    total,
    next_page: next ?? null,
  }),
  render({ releases, own, columns, rows, total, page, next }, visit) {
    const [first] = columns;
    if (!first) return { title: 'Scenarios', body: renderNoReleases(visit) };
    return {
      title: 'Scenarios',
      notes: [
        `Each check of the agent "${first.agent}", by release, newest first. Where a check ran more than once, its worst result is shown.`,
        TIER_SCALE,
      ],
      body: [
        renderAgentLinks(visit, releases, first.agent),
        renderFilters(visit, [
          { name: 'agent', label: 'Agent', type: 'hidden', value: first.agent },
          { name: 'search', label: 'Search', type: 'search' },
          {
            name: 'show',
            label: 'Show',
            any: 'All checks',
            choices: [
              { value: 'failing', text: 'Not passing' },
              { value: 'changed', text: 'Changed' },
            ],
          },
          { name: 'release', label: 'Back from', choices: own.map(({ name }) => name), any: 'The latest release' },
        ]),
        rows.length > 0
          ? renderMatrix(columns, rows)
          : renderEmpty({ title: 'No check matches', text: 'Change the filters, or go back to the first page.' }),
        renderPager(visit, {
          previous: page > 1 && { page: page - 1 },
          next: next !== undefined && { page: next },
          summary: counted(total, 'check'),
        }),
      ],
    };
  },
});

const renderMatrix = (columns: readonly Release[], rows: readonly MatrixRow[]): Markup =>
  html`<div class="panel matrix" role="region" aria-label="Checks by release" tabindex="0"><table>
    <thead><tr><th scope="col">Check</th>${columns.map(
      (release) =>
        html`<th scope="col"><a href="${toReleaseLink('/', release)}">${release.name}</a>${release.brokenRuns > 0 && html`<small>not complete</small>`}</th>`,
    )}</tr></thead>
    <tbody>${rows.map((row) => renderRow(columns, row))}</tbody>
  </table></div>`;

function renderRow(columns: readonly Release[], { checkId, name, place, cells }: MatrixRow): Markup {
  const { evidence: usual = 'none', tier: usualTier } = cells.find(Boolean) ?? {};
  return html`<tr><th scope="row">${name}<small>${[EVIDENCE[usual].noun, place].filter(Boolean).join(' · ')}</small>${usualTier && html`<small>tier: ${usualTier}</small>`}</th>${cells.map(
    (cell, at) => {
      if (!cell) return html`<td class="note">Not run</td>`;
      const { status, evidence, tier, runs, passes } = cell;
      const { text, tone } = STATUS_BADGES[status];
      return html`<td><a class="badge ${tone}" href="${toReleaseLink(`/check/${checkId}`, columns[at] as Release)}">${text}</a>${
        passes > 0 && passes < runs && html`<small>${passes} of ${runs} passed</small>`
      }${evidence !== usual && html`<small>${EVIDENCE[evidence].noun}</small>`}${tier !== usualTier && html`<small>${tier ? `tier: ${tier}` : 'no tier recorded'}</small>`}</td>`;
    },
  )}</tr>`;
}
