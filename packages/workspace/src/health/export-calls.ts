import { groupBy } from '@hotato/base';
import { type CallRow, fromJson, type MomentRow, type Store } from '../store/index.js';
import type { ExportOptions } from './export.js';

const PAGE = 200;

/** In order of their ids, which stay put while other processes write. */
export async function* readCallPages(store: Store, options: ExportOptions): AsyncGenerator<object[]> {
  const { origin, agent, release, since = '0000', until = '9999', includePersonal } = options;
  for (let after = ''; ; ) {
    const calls = await store.db
      .selectFrom('calls')
      .selectAll()
      .where((row) => row.and({ workspace: store.workspace, origin, agent, release }))
      .where((row) => row.between('day', since, until))
      .where('id', '>', after)
      .orderBy('id')
      .limit(PAGE)
      .execute();
    const last = calls.at(-1);
    if (!last) return;
    yield await describeCalls(store, calls, includePersonal === true);
    after = last.id;
  }
}

async function describeCalls(store: Store, calls: readonly CallRow[], isPersonal: boolean): Promise<object[]> {
  const ids = calls.map(({ id }) => id);
  const moments = await store.db
    .selectFrom('moments')
    .selectAll()
    .where('workspace', '=', store.workspace)
    .where('callId', 'in', ids)
    .execute();
  // One that is no longer found, and that nobody decided, is in no list.
  const kept = moments.filter(({ isFound, status }) => isFound || status !== 'open');
  const byCall = groupBy(
    kept.sort((one, other) => one.onsetSec - other.onsetSec || one.rank - other.rank),
    ({ callId }) => callId,
  );
  const personal = isPersonal ? await readPersonal(store, ids) : undefined;
  return calls.map((call) => ({
    ...toCallJson(call),
    ...personal?.ofCall(call),
    moments: (byCall.get(call.id) ?? []).map((moment) => ({ ...toMomentJson(moment), ...personal?.ofMoment(moment) })),
  }));
}

const toCallJson = (call: CallRow): object => ({
  call_id: call.id,
  recording_id: call.recordingId,
  agent_id: call.agent,
  release: call.release,
  origin: call.origin,
  happened_at: call.happenedAt,
  duration_sec: call.durationSec,
  mode: call.mode,
  scored: call.isScored === 1,
  unscored_reason: call.unscoredReason,
  critical: call.critical,
  warning: call.warning,
  response_gaps_sec: fromJson(call.responseGaps),
  times_to_yield_sec: fromJson(call.timesToYield),
});

const toMomentJson = (moment: MomentRow): object => ({
  candidate_id: moment.id,
  kind: moment.kind,
  severity: moment.severity,
  onset_sec: moment.onsetSec,
  end_sec: moment.endSec,
  status: moment.status,
  decision: moment.decision,
  decided_at: moment.decidedAt,
  has_contract: moment.contract !== null,
});

interface Personal {
  ofCall(call: CallRow): object;
  ofMoment(moment: MomentRow): object;
}

async function readPersonal({ db, workspace }: Store, ids: readonly string[]): Promise<Personal> {
  const details = await db
    .selectFrom('callDetails')
    .select(['callId', 'transcript'])
    .where('workspace', '=', workspace)
    .where('callId', 'in', ids)
    .execute();
  const notes = await db
    .selectFrom('reviews')
    .select(['momentId', 'at', 'reviewer', 'note'])
    .where('workspace', '=', workspace)
    .where(
      'momentId',
      'in',
      db.selectFrom('moments').select('id').where('workspace', '=', workspace).where('callId', 'in', ids),
    )
    .where('note', 'is not', null)
    .orderBy('id')
    .execute();
  const transcripts = new Map(details.map(({ callId, transcript }) => [callId, transcript && fromJson(transcript)]));
  const notesByMoment = groupBy(notes, ({ momentId }) => momentId);
  return {
    ofCall({ id, name }) {
      const lines = transcripts.get(id) || undefined;
      const transcript = lines?.map(({ role, text, start = null, end = null }) => ({ role, text, start, end }));
      return { name, transcript: transcript ?? null };
    },
    ofMoment: ({ id, incident, reviewer, contract }) => ({
      detail: fromJson(incident).detail,
      reviewer,
      contract,
      notes: (notesByMoment.get(id) ?? []).map(({ at, reviewer, note }) => ({ at, reviewer, note })),
    }),
  };
}
