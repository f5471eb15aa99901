import { HotatoError } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import type { Incident } from '@hotato/core';
import {
  type Decision,
  fromJson,
  type MomentRow,
  type MomentStatus,
  type Store,
  type Timestamp,
} from '../store/index.js';

/** A moment as a reviewer sees it. */
export interface ReviewMoment extends Omit<MomentRow, 'workspace' | 'incident' | 'isFound' | 'contractDecision'> {
  readonly callName: string;
  readonly happenedAt: Timestamp;
  readonly hasAudio: boolean;
  readonly incident: Incident;
  readonly isFound: boolean;
  /** The latest one. */
  readonly note: string | null;
  /** The decisions that fit it. */
  readonly choices: readonly Decision[];
  /** Whether its contract holds a label that the moment no longer has. */
  readonly isContractStale: boolean;
}

const DISMISSALS: readonly Decision[] = ['not_a_useful_event', 'bad_input'];

export function toMomentStatus(decision: Decision | null): MomentStatus {
  if (decision === null) return 'open';
  return DISMISSALS.includes(decision) ? 'dismissed' : 'labelled';
}

/** Only a person knows whether a cut-in was meant to stop the agent. A wait has one right answer, and other faults none. */
function listChoices({ failed }: Incident): Decision[] {
  if (!failed) return ['confirmed', ...DISMISSALS];
  return failed.label.expect === 'respond' ? ['respond', ...DISMISSALS] : ['yield', 'hold', ...DISMISSALS];
}

/** In the order of `ids`. One that the workspace lacks is left out. */
export async function loadMoments({ db, workspace }: Store, ids: readonly string[]): Promise<ReviewMoment[]> {
  if (ids.length === 0) return [];
  const rows = await db
    .selectFrom('moments')
    .innerJoin('calls', (join) =>
      join.onRef('calls.workspace', '=', 'moments.workspace').onRef('calls.id', '=', 'moments.callId'),
    )
    .selectAll('moments')
    .select(['calls.name as callName', 'calls.happenedAt', 'calls.audioHash'])
    .select(({ selectFrom }) =>
      selectFrom('reviews')
        .select('note')
        .where('reviews.workspace', '=', workspace)
        .whereRef('reviews.momentId', '=', 'moments.id')
        .where('note', 'is not', null)
        .where((eb) => eb.or([eb('action', '<>', 'note'), eb('isUndone', '=', 0)]))
        .orderBy('reviews.id', 'desc')
        .limit(1)
        .as('note'),
    )
    .where('moments.workspace', '=', workspace)
    .where('moments.id', 'in', ids)
    .execute();
  const moments = new Map(
    rows.map(({ workspace: _, audioHash, contractDecision, ...row }): [string, ReviewMoment] => {
      const incident = fromJson(row.incident);
      const isContractStale = row.contract !== null && contractDecision !== row.decision;
      const facts = { hasAudio: audioHash !== null, isFound: row.isFound === 1, isContractStale };
      return [row.id, { ...row, ...facts, incident, choices: listChoices(incident) }];
    }),
  );
  return ids.flatMap((id) => moments.get(id) ?? []);
}

export const findMoment = async (store: Store, id: string): Promise<ReviewMoment | undefined> =>
  (await loadMoments(store, [id.trim()]))[0];

export async function requireMoment(store: Store, id: string): Promise<ReviewMoment> {
  const moment = await findMoment(store, id);
  if (moment) return moment;
  throw new HotatoError(
    'file_not_found',
    `The workspace "${store.workspace}" has no moment of that id. To list them, run: ${hotatoCommand(`fleet review${store.flags}`)}`,
  );
}
