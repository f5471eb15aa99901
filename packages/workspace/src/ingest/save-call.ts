import { basename } from 'node:path';
import { listAudioPaths } from '@hotato/triage';
import { countCalls, uncountCalls } from '../health/count-calls.js';
import { audit, type CallRow, now, type Origin, type Store } from '../store/index.js';
import { toDetails, toEvidence, toFigureColumns, toTimes } from './call-columns.js';
import type { Examined } from './examine.js';
import { saveMoments } from './save-moments.js';
import { toCallId, toRecordingId } from './stored-call.js';

/** What is known of a call before it is examined. */
export interface NewCall {
  /** Of its file, or of the caller's and then the agent's. */
  readonly hashes: readonly string[];
  readonly agent: string;
  readonly release?: string;
  readonly origin: Origin;
  readonly happenedAt: Date;
}

/** Adds a call that is not yet stored, with its moments. It must run inside a `change`. */
export async function storeCall(store: Store, given: NewCall, examined: Examined, actor: string): Promise<CallRow> {
  const { db, workspace } = store;
  const { hashes, agent, release = null, origin } = given;
  const { autopsy } = examined;
  const recordingId = toRecordingId(hashes);
  const call: CallRow = {
    ...{ workspace, id: toCallId(recordingId), recordingId, agent, release, origin },
    ...toTimes(given.happenedAt),
    ingestedAt: now(),
    name: listAudioPaths(autopsy.file)
      .map((path) => basename(path))
      .join(' + '),
    audioHash: hashes[0] ?? null,
    agentAudioHash: hashes[1] ?? null,
    ...toFigureColumns(examined),
  };
  await db.insertInto('calls').values(call).execute();
  await db
    .insertInto('callDetails')
    .values({
      workspace,
      callId: call.id,
      ...toDetails(examined, call),
      ...toEvidence(examined),
    })
    .execute();
  await saveMoments(store, call, autopsy);
  await countCalls(store, [call]);
  await audit(store, { actor, action: 'call.ingest', subject: call.id, detail: { agent, release, origin } });
  return call;
}

/** Replaces what was found in a stored call. It must run inside the `change` that read `before`. */
export async function saveCallAgain(
  store: Store,
  before: CallRow,
  examined: Examined,
  actor: string,
  start = new Date(before.happenedAt),
): Promise<CallRow> {
  const { db, workspace } = store;
  const figures = { ...toFigureColumns(examined), ...toTimes(start) };
  const call = { ...before, ...figures };
  await db.updateTable('calls').set(figures).where('workspace', '=', workspace).where('id', '=', call.id).execute();
  await db
    .updateTable('callDetails')
    .set(toDetails(examined, call))
    .where('workspace', '=', workspace)
    .where('callId', '=', call.id)
    .execute();
  await saveMoments(store, call, examined.autopsy);
  await uncountCalls(store, [before]);
  await countCalls(store, [call]);
  const { thresholds = {}, callerChannel, agentChannel } = examined.autopsy.file;
  const detail = { thresholds, caller_channel: callerChannel, agent_channel: agentChannel };
  await audit(store, { actor, action: 'call.discover', subject: call.id, detail });
  return call;
}
