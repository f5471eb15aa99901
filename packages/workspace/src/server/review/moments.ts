import { INCIDENT_KINDS, SEVERITIES } from '@hotato/core';
import { findMoment, type MomentFilter, type ReviewMoment, readHistory, toCandidateJson } from '../../review/index.js';
import { MOMENT_STATUSES, type Store } from '../../store/index.js';
import { readCallFilter } from '../call/facts.js';
import { readChoice } from '../input.js';
import { HttpRefusal } from '../refusal.js';
import type { Visit } from '../view.js';
import type { Listed, MomentJson, NotedJson } from './wire.js';

export const readMomentFilter = (visit: Visit): MomentFilter & { readonly status: Listed } => ({
  ...readCallFilter(visit),
  kind: readChoice(visit, 'kind', INCIDENT_KINDS),
  severity: readChoice(visit, 'severity', SEVERITIES),
  status: readChoice(visit, 'status', [...MOMENT_STATUSES, 'all']) ?? 'open',
});

export async function findMomentOr404(store: Store, id: string): Promise<ReviewMoment> {
  const moment = await findMoment(store, id);
  if (moment) return moment;
  throw new HttpRefusal(404, 'This workspace has no moment with that id. Its call may have been deleted.');
}

export const toMomentJson = (moment: ReviewMoment): MomentJson => ({
  id: moment.id,
  version: moment.version,
  ...toCandidateJson(moment),
});

export async function withNotes(store: Store, moment: ReviewMoment): Promise<NotedJson> {
  const history = await readHistory(store, moment.id);
  const notes = history.flatMap(({ at, reviewer, action, note, isUndone }) =>
    note && !(action === 'note' && isUndone) ? { at, reviewer, note } : [],
  );
  return { moment: toMomentJson(moment), notes };
}
