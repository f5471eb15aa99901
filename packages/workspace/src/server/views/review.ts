import { SEVERITIES } from '@hotato/core';
import { html } from '@hotato/report/html';
import { checkFilter, countMoments, listFilterChoices, listMoments } from '../../review/index.js';
import { listCallFilters, renderNoCalls } from '../call/facts.js';
import { readWholeNumber } from '../input.js';
import { renderFilters } from '../parts.js';
import { drawCard } from '../review/card.js';
import { renderContractsPanel } from '../review/contracts.js';
import { sendContracts } from '../review/download.js';
import { findMomentOr404, readMomentFilter, toMomentJson, withNotes } from '../review/moments.js';
import { type CardJson, countListed, type Start } from '../review/wire.js';
import { addWrites } from '../review/writes.js';
import { renderNamePrompt } from '../reviewer.js';
import { defineView } from '../view.js';

const PAGE_SIZE = 50;

export const reviewView = defineView({
  path: '/review',
  kind: 'review',
  tab: 'Review',
  script: ['player.js', 'review.js'],
  async load(visit) {
    const { store, query, params } = visit;
    const filter = readMomentFilter(visit);
    await checkFilter(store, filter);
    const limit = readWholeNumber(visit, 'limit', { min: 1, max: 500 }) ?? PAGE_SIZE;
    const linked = params.id === undefined ? undefined : await findMomentOr404(store, params.id);
    const { moments, next } = await listMoments(store, filter, { after: query.after, limit });
    const first = linked ?? moments[0];
    return {
      filter,
      queue: { counts: await countMoments(store, filter), moments: moments.map(toMomentJson), next },
      first: first && { ...(await withNotes(store, first)), card: await drawCard(visit, first) },
      choices: await listFilterChoices(store),
    };
  },
  toJson: ({ queue }) => queue,
  render({ filter, queue, first, choices }, visit) {
    const filters = Object.entries(filter).filter(([name]) => visit.query[name] !== undefined) as [string, string][];
    const isBare = filters.length === 0 && countListed(queue.counts, 'all') === 0;
    if (isBare) return { title: 'Review', body: renderNoCalls(visit, 'No moments to review') };
    const start: Start = {
      ...queue,
      moments: first ? [first.moment, ...queue.moments.filter(({ id }) => id !== first.moment.id)] : [],
      notes: first?.notes ?? [],
      workspace: visit.store.workspace,
      status: filter.status,
      query: new URLSearchParams(filters).toString(),
      reviewer: visit.reviewer ?? null,
      isReadOnly: visit.isReadOnly,
    };
    return {
      title: 'Review',
      body: [
        renderNamePrompt(visit),
        renderFilters({ ...visit, path: '/review' }, [
          { name: 'kind', label: 'Kind', choices: choices.kinds, any: 'All' },
          { name: 'severity', label: 'Severity', choices: SEVERITIES, any: 'All' },
          ...listCallFilters(choices, visit),
          { name: 'status', label: 'Status', type: 'hidden' },
        ]),
        html`<div class="desk" data-start="${JSON.stringify(start)}">
          <noscript><p>Labelling needs JavaScript.</p></noscript>
          ${first?.card}
        </div>`,
        renderContractsPanel(visit),
      ],
    };
  },
  addRoutes(app) {
    app.get('/review/:id/card', async (c) => {
      const { visit } = c.var;
      const found = await findMomentOr404(visit.store, c.req.param('id'));
      const { pieces } = await drawCard(visit, found);
      return c.json({ ...(await withNotes(visit.store, found)), html: pieces.join('') } satisfies CardJson);
    });
    app.get('/contracts.zip', sendContracts);
    addWrites(app);
  },
});

/** A moment's own link. It opens the same list, with that moment first. */
export const moment = defineView({
  path: '/review/:id',
  kind: 'moment',
  under: reviewView.path,
  script: reviewView.script,
  load: reviewView.load,
  toJson: ({ first }) => ({ moment: first?.moment, notes: first?.notes }),
  render: reviewView.render,
});
