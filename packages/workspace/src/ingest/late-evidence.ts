import { exists } from '@hotato/base';
import { sha256, toRecordPath } from '@hotato/core';
import { type CallFile, listAudioPaths, rttmPathBeside, stemBeside } from '@hotato/triage';
import { audit, type CallRow, change, type Store } from '../store/index.js';
import { readStart, toDetails, toEvidence } from './call-columns.js';
import { type Examined, listTracePaths } from './examine.js';
import { attempt, recallFiles, rememberFiles, signFiles } from './identify.js';
import type { Ingested } from './ingest-file.js';
import { saveCallAgain } from './save-call.js';
import { findUnaltered, locateStoredCall, readStoredEvidence } from './stored-call.js';
import type { Examine } from './threads.js';

/** Undefined for a recording with no record, transcript or trace beside it, and nothing said of its speakers. */
export function signEvidence(file: CallFile): string | undefined {
  const { input } = file;
  const record = typeof input === 'string' ? [toRecordPath(input)] : [];
  const signed = attempt(() => {
    const beside = [
      ...record,
      `${stemBeside(input)}.transcript.json`,
      rttmPathBeside(input),
      ...listTracePaths(input),
    ].filter((path) => exists(path));
    const { diarizer, roles = {} } = file.speakers ?? {};
    const speakers = diarizer || Object.keys(roles).length > 0 ? JSON.stringify([diarizer?.words, roles]) : '';
    return {
      signature: beside.length > 0 || speakers ? signFiles([...listAudioPaths(file), ...beside]) + speakers : undefined,
    };
  });
  return typeof signed === 'string' ? undefined : signed.signature;
}

/**
 * A transcript is often written or corrected after its recording has been ingested, and shows faults that the audio does
 * not. `signature` must have been taken before the files were read.
 */
export async function takeLateEvidence(
  store: Store,
  ingested: Ingested,
  signature: string | undefined,
  { actor, examine }: { readonly actor: string; readonly examine: Examine },
): Promise<Ingested> {
  if (signature === undefined || !('call' in ingested)) return ingested;
  const { file, call } = ingested;
  // A call that was forgotten and stored anew has not had these files.
  const seen = sha256(signature + call.ingestedAt);
  if (ingested.status === 'stored')
    return change(store, (inner) => rememberFiles(inner, seen, call.recordingId)).then(() => ingested);
  if ((await recallFiles(store, seen)) || !(await findUnaltered(store, call.id))) return ingested;

  const stored = attempt(() => locateStoredCall(store, call));
  if (typeof stored === 'string') return { file, status: 'unreadable', reason: stored };
  const evidence = await readStoredEvidence(store, call.id);
  const examined = await examine({ file: { ...stored, input: file.input, speakers: file.speakers }, evidence });
  if (typeof examined === 'string') return { file, status: 'unreadable', reason: examined };
  if (signEvidence(file) !== signature) return ingested;
  return change(store, async (inner) => {
    await rememberFiles(inner, seen, call.recordingId);
    const before = await findUnaltered(inner, call.id);
    const after = before && (await saveEvidence(inner, before, examined, actor));
    return after ? { ...ingested, call: after, isUpdated: true, warnings: examined.autopsy.warnings } : ingested;
  });
}

/** Undefined if the call has it all already. */
async function saveEvidence(
  store: Store,
  before: CallRow,
  examined: Examined,
  actor: string,
): Promise<CallRow | undefined> {
  const { db, workspace } = store;
  const key = { workspace, callId: before.id };
  const had = await db
    .selectFrom('callDetails')
    .select(['transcript', 'trace', 'record', 'warnings', 'sketch'])
    .where((row) => row.and(key))
    .executeTakeFirstOrThrow();
  const { transcript, trace, record } = toEvidence(examined);
  const { warnings, sketch } = toDetails(examined, before);
  const has = {
    transcript,
    trace,
    record: record ?? had.record,
    warnings,
    sketch: before.mode === 'mono' ? sketch : had.sketch,
  };
  if (JSON.stringify(has) === JSON.stringify(had)) return undefined;
  await db
    .updateTable('callDetails')
    .set(has)
    .where((row) => row.and(key))
    .execute();
  await audit(store, { actor, action: 'call.add-evidence', subject: before.id });
  return saveCallAgain(store, before, examined, actor, readStart(examined));
}
