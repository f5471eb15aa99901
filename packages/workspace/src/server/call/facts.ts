import type { Markup } from '@hotato/report/html';
import type { CallFilter } from '../../calls/list.js';
import { formatTime } from '../../days.js';
import type { FilterChoices } from '../../review/index.js';
import { type CallRow, ORIGINS } from '../../store/index.js';
import { readChoice, readDay } from '../input.js';
import { type Filter, renderEmpty, toIngestCommand } from '../parts.js';
import type { Visit } from '../view.js';

/** Whose call it is, and when it was. */
export const describeCall = ({ agent, release, origin, happenedAt }: CallRow): string =>
  [agent, release && `release ${release}`, `${origin} call`, formatTime(happenedAt)].filter(Boolean).join(' · ');

/** Those of every list of calls or moments. A range of days has fields only when a link has set one. */
export const listCallFilters = (
  { agents, releases }: Pick<FilterChoices, 'agents' | 'releases'>,
  { query }: Visit,
): Filter[] => [
  { name: 'agent', label: 'Agent', choices: agents, any: 'All' },
  { name: 'release', label: 'Release', choices: releases, any: 'All' },
  { name: 'origin', label: 'Origin', choices: ORIGINS, any: 'All' },
  ...((query.since ?? query.until) === undefined || query.day ? [dateField('day', 'Day')] : []),
  ...((query.since ?? query.until) === undefined ? [] : [dateField('since', 'From'), dateField('until', 'Until')]),
];

const dateField = (name: string, label: string): Filter => ({ name, label, type: 'date' });

export const readCallFilter = (visit: Visit): Omit<CallFilter, 'show' | 'search'> => ({
  agent: visit.query.agent,
  release: visit.query.release,
  origin: readChoice(visit, 'origin', ORIGINS),
  day: readDay(visit, 'day'),
  since: readDay(visit, 'since'),
  until: readDay(visit, 'until'),
});

export const renderNoCalls = ({ store }: Visit, title: string): Markup =>
  renderEmpty({
    title,
    text: 'Ingest a folder of recordings, and every moment in them that deserves a listen is listed for review, worst first.',
    command: toIngestCommand(store),
  });
