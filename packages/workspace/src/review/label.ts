import { HotatoError } from '@hotato/base';
import { change, checkName, type Decision, now, type Store } from '../store/index.js';
import { checkNote, type ReviewEvent, readHistory, recordReview } from './history.js';
import { type ReviewMoment, requireMoment, toMomentStatus } from './moment.js';

/** Someone else got to the moment first. Nothing was changed. */
export class ReviewConflict extends HotatoError {
  /** As it is now. */
  readonly moment: ReviewMoment;

  constructor(moment: ReviewMoment, nextStep: string) {
    const state = moment.decision
      ? `${moment.reviewer} has labelled ${moment.id} ${moment.decision}`
      : `${moment.id} has been opened again`;
    super('mode_conflict', `${state}. ${nextStep}`);
    this.moment = moment;
  }
}

interface Reviewing {
  readonly reviewer: string;
  /** The moment's `version` when the reviewer looked at it. Whoever has seen another's label may replace it. */
  readonly version?: number;
}

export interface Labelling extends Reviewing {
  /** Null opens the moment again. */
  readonly decision: Decision | null;
  readonly note?: string;
  /** Replaces another reviewer's label without a `version`. */
  readonly overrule?: boolean;
}

export function labelMoment(
  outer: Store,
  id: string,
  { decision, version, overrule, ...given }: Labelling,
): Promise<ReviewMoment> {
  return change(outer, async (store) => {
    const reviewer = checkName('a reviewer', given.reviewer);
    const note = given.note === undefined ? undefined : checkNote(given.note);
    const moment = await requireUnchanged(store, id, version);
    if (decision !== null && !moment.choices.includes(decision))
      throw new HotatoError(
        'usage_error',
        `That decision does not fit this ${moment.kind}. Use one of: ${moment.choices.join(', ')}.`,
      );
    if (decision === moment.decision) return note ? noteMoment(store, id, { reviewer, note }) : moment;
    if (moment.decision !== null && moment.reviewer !== reviewer && version === undefined && !overrule)
      throw new ReviewConflict(moment, 'To replace that, add --overrule.');
    const at = now();
    await recordReview(store, moment.id, { reviewer, action: 'label', decision, note, at });
    return decide(store, moment, { reviewer, decision, at });
  });
}

/** Notes add up, so one reviewer's never replaces another's. */
export function noteMoment(
  outer: Store,
  id: string,
  given: { readonly reviewer: string; readonly note: string },
): Promise<ReviewMoment> {
  return change(outer, async (store) => {
    const [reviewer, note] = [checkName('a reviewer', given.reviewer), checkNote(given.note)];
    const moment = await requireMoment(store, id);
    await recordReview(store, moment.id, { reviewer, action: 'note', note });
    return { ...moment, note };
  });
}

/** Takes back the reviewer's own label, which leaves the one before it, or none. A contract that was made from it stays. */
export function undoLabel(outer: Store, id: string, given: Reviewing): Promise<ReviewMoment> {
  return change(outer, async (store) => {
    const reviewer = checkName('a reviewer', given.reviewer);
    const moment = await requireUnchanged(store, id, given.version);
    const labels = (await readHistory(store, moment.id)).filter(
      ({ action, isUndone }) => action === 'label' && !isUndone,
    );
    const last = labels.at(-1);
    if (!last) throw new HotatoError('usage_error', `${moment.id} has no label, so there is nothing to undo.`);
    if (last.reviewer !== reviewer)
      throw new ReviewConflict(moment, `Only ${last.reviewer} can undo that. Label it again instead.`);
    await markUndone(store, moment.id, last);
    return decide(store, moment, labels.at(-2));
  });
}

/** Takes back the reviewer's own latest note. */
export function undoNote(outer: Store, id: string, given: Pick<Reviewing, 'reviewer'>): Promise<ReviewMoment> {
  return change(outer, async (store) => {
    const reviewer = checkName('a reviewer', given.reviewer);
    const moment = await requireMoment(store, id);
    const last = (await readHistory(store, moment.id)).findLast(
      (event) => event.action === 'note' && event.reviewer === reviewer && !event.isUndone,
    );
    if (!last) throw new HotatoError('usage_error', `${moment.id} has no note of yours, so there is nothing to undo.`);
    await markUndone(store, moment.id, last);
    return requireMoment(store, id);
  });
}

async function markUndone(store: Store, momentId: string, { id, reviewer, decision }: ReviewEvent): Promise<void> {
  await store.db
    .updateTable('reviews')
    .set({ isUndone: 1 })
    .where('workspace', '=', store.workspace)
    .where('id', '=', id)
    .execute();
  await recordReview(store, momentId, { reviewer, action: 'undo', decision });
}

async function requireUnchanged(store: Store, id: string, version: number | undefined): Promise<ReviewMoment> {
  const moment = await requireMoment(store, id);
  if (version === undefined || version === moment.version) return moment;
  throw new ReviewConflict(moment, 'That was after you loaded it, so look at it again.');
}

async function decide(
  store: Store,
  { id, version }: ReviewMoment,
  label?: Pick<ReviewEvent, 'reviewer' | 'decision' | 'at'>,
): Promise<ReviewMoment> {
  const { reviewer = null, decision = null, at: decidedAt = null } = label?.decision ? label : {};
  await store.db
    .updateTable('moments')
    .set({ decision, reviewer, decidedAt, status: toMomentStatus(decision), version: version + 1 })
    .where('workspace', '=', store.workspace)
    .where('id', '=', id)
    .execute();
  return requireMoment(store, id);
}
