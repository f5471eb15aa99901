import { html, renderTable, type TableCell } from '@hotato/report/html';
import { type Activity, listActivity } from '../../activity/list.js';
import { ACTIONS, describeDetail } from '../../activity/words.js';
import { formatTime } from '../../days.js';
import { readWholeNumber } from '../input.js';
import { linkTo, renderEmpty, renderFilters, renderPager } from '../parts.js';
import { defineView, type Visit } from '../view.js';

const COLUMNS = ['When', 'Who', 'What', 'To', 'Detail'];
/** The page of each kind of subject, by the start of an action. */
const PAGES: Readonly<Record<string, string>> = { call: '/conversation', moment: '/review' };

export const activity = defineView({
  path: '/activity',
  kind: 'activity',
  tab: 'Activity',
  load: (visit) =>
    listActivity(visit.store, visit.query, readWholeNumber(visit, 'before', { min: 1, max: Number.MAX_SAFE_INTEGER })),
  toJson: ({ changes, next }) => ({
    changes: changes.map(({ callName, ...entry }) => ({ ...entry, call_name: callName })),
    next_before: next ?? null,
  }),
  render: ({ changes, next }, visit) => ({
    title: 'Activity',
    notes: ['Every change to this workspace, newest first. A name is the one that its user gave: nothing checks it.'],
    body: [
      renderFilters(visit, [
        { name: 'actor', label: 'Who', type: 'search' },
        {
          name: 'action',
          label: 'What',
          any: 'Anything',
          choices: [...ACTIONS].map(([value, text]) => ({ value, text })),
        },
        { name: 'subject', label: 'To (an id)', type: 'search' },
      ]),
      changes.length === 0
        ? renderEmpty({ title: 'No such change', text: 'A name or an id must be given whole, with its capitals.' })
        : html`<div class="panel activity">${renderTable({ isWordy: true, columns: COLUMNS, rows: changes.map((each) => toRow(each, visit)) })}</div>`,
      renderPager(visit, {
        first: visit.query.before !== undefined && { before: undefined },
        next: next !== undefined && { before: next },
      }),
    ],
  }),
});

function toRow({ at, actor, action, subject, callName, detail }: Activity, visit: Visit): TableCell[] {
  const page = PAGES[action.split('.')[0] as string];
  return [
    formatTime(at),
    { text: actor, href: linkTo(visit, { actor, before: undefined }) },
    ACTIONS.get(action) ?? action,
    page && callName !== null ? { text: callName, href: `${page}/${encodeURIComponent(subject)}` } : subject,
    describeDetail(detail),
  ];
}
