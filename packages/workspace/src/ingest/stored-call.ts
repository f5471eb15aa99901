import { exists, HotatoError } from '@hotato/base';
import { type Call, createCall, sha256 } from '@hotato/core';
import { type CallFile, listAudioPaths, openCall } from '@hotato/triage';
import { audioPath, type CallRow, fromJson, type Store } from '../store/index.js';
import type { IngestedEvidence } from './examine.js';

const ID_HEX = 16;

/** As `computeProvenance` gives it: the file's hash, or for two files the hash of their two hashes. */
export const toRecordingId = (hashes: readonly string[]): string =>
  hashes.length === 1 ? (hashes[0] as string) : sha256(hashes.join(''));

export const toCallId = (recordingId: string): string => `call-${recordingId.slice(0, ID_HEX)}`;

export const listAudioHashes = ({
  audioHash,
  agentAudioHash,
}: Pick<CallRow, 'audioHash' | 'agentAudioHash'>): string[] =>
  [audioHash, agentAudioHash].filter((hash) => hash !== null);

/** False once its audio has been redacted or removed. */
export const hasOriginalAudio = (call: CallRow): boolean => toRecordingId(listAudioHashes(call)) === call.recordingId;

export const findCallRow = ({ db, workspace }: Store, id: string): Promise<CallRow | undefined> =>
  db.selectFrom('calls').selectAll().where('workspace', '=', workspace).where('id', '=', id).executeTakeFirst();

/** Undefined once it has been deleted or redacted, even if its audio has yet to be blanked. */
export async function findUnaltered(store: Store, id: string): Promise<CallRow | undefined> {
  const call = await findCallRow(store, id);
  const redaction = await store.db
    .selectFrom('redactions')
    .select('callId')
    .where((row) => row.and({ workspace: store.workspace, callId: id }))
    .executeTakeFirst();
  return call && hasOriginalAudio(call) && !redaction ? call : undefined;
}

/** Where a stored call's audio is, and how it was read. It throws if the audio is not there. */
export function locateStoredCall(store: Store, call: CallRow): CallFile {
  const [first, agent] = listAudioHashes(call).map((hash) => audioPath(store, hash));
  if (first === undefined) throw new HotatoError('file_not_found', `The audio of ${call.id} has been deleted.`);
  const file: CallFile = {
    input: agent === undefined ? first : { caller: first, agent },
    callerChannel: call.callerChannel ?? undefined,
    agentChannel: call.agentChannel ?? undefined,
    stack: call.stack,
    thresholds: fromJson(call.thresholds),
  };
  if (listAudioPaths(file).every((path) => exists(path))) return file;
  throw new HotatoError(
    'file_not_found',
    `The audio of ${call.id} is not in ${store.home}. Name the folder that the team shares with --home, or ingest its recording again.`,
  );
}

export async function readStoredEvidence({ db, workspace }: Store, callId: string): Promise<IngestedEvidence> {
  const row = await db
    .selectFrom('callDetails')
    .select(['transcript', 'trace', 'sketch'])
    .where('workspace', '=', workspace)
    .where('callId', '=', callId)
    .executeTakeFirst();
  return {
    transcript: row?.transcript ? fromJson(row.transcript) : undefined,
    trace: row?.trace ? fromJson(row.trace) : undefined,
    diarization: row?.sketch ? fromJson(row.sketch).diarization : undefined,
  };
}

/** All that the store knows of a call, as plain data. */
export interface StoredCall extends IngestedEvidence {
  readonly name: string;
  readonly file: CallFile;
}

export async function readStoredCall(store: Store, id: string): Promise<StoredCall> {
  const row = await findCallRow(store, id);
  if (!row) throw new HotatoError('file_not_found', `The workspace "${store.workspace}" has no such call.`);
  return { name: row.name, file: locateStoredCall(store, row), ...(await readStoredEvidence(store, id)) };
}

/** Reads and measures all of its audio. */
export const measureStoredCall = ({ file, ...rest }: StoredCall): Call => createCall({ ...openCall(file), ...rest });
