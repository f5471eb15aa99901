import { HotatoError } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import type { ExpressionBuilder, ExpressionWrapper, SqlBool } from 'kysely';
import type { CallRow, Store, Tables } from '../store/index.js';

export const isHeld = ({
  exists,
  selectFrom,
}: ExpressionBuilder<Tables, 'calls'>): ExpressionWrapper<Tables, 'calls', SqlBool> =>
  exists(
    selectFrom('callTerms')
      .select('callId')
      .whereRef('callTerms.workspace', '=', 'calls.workspace')
      .whereRef('callTerms.callId', '=', 'calls.id')
      .where('isHeld', '=', 1),
  );

const CALL_ID = /^call-([0-9a-f]{12,})$/;

/** Whether a call with this id was once here, and has been deleted. */
export async function wasDeleted({ db, workspace }: Store, id: string): Promise<boolean> {
  const start = CALL_ID.exec(id)?.[1];
  if (start === undefined) return false;
  const found = await db
    .selectFrom('deletedRecordings')
    .select('recordingId')
    .where('workspace', '=', workspace)
    .where((row) => row.between('recordingId', start, `${start}g`))
    .executeTakeFirst();
  return found !== undefined;
}

export const lookUpCall = async (
  { db, workspace }: Store,
  id: string,
): Promise<(CallRow & { readonly isHeld: SqlBool }) | undefined> =>
  db
    .selectFrom('calls')
    .selectAll()
    .select((row) => isHeld(row).as('isHeld'))
    .where((row) => row.and({ workspace, id }))
    .executeTakeFirst();

export async function refuseUnknownCall(store: Store, id: string): Promise<never> {
  throw new HotatoError(
    'file_not_found',
    (await wasDeleted(store, id))
      ? `The call ${id} has been deleted.`
      : `There is no call "${id}" in the workspace "${store.workspace}". A call's id starts with call-, and "fleet ingest" and the call's page show it.`,
  );
}

export const refuseHeld = ({ flags }: Store, id: string): HotatoError =>
  new HotatoError(
    'usage_error',
    `The call ${id} is under a legal hold, so nothing was changed. If the hold has ended, lift it with: ${hotatoCommand(`fleet retention ${id} --lift-hold${flags}`)}`,
  );
