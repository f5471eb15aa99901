import { statSync } from 'node:fs';
import { exists, HotatoError } from '@hotato/base';
import { hashFile } from '@hotato/core';
import { type CallFile, listAudioPaths, type OrderVote, toOrderVote } from '@hotato/triage';
import { withIncoming } from '../store/incoming.js';
import { audioPath, audit, type CallRow, change, type Store } from '../store/index.js';
import { readStart } from './call-columns.js';
import type { Examined } from './examine.js';
import { attempt, findRecording, recallFiles, rememberFiles, signFiles } from './identify.js';
import type { IngestOptions } from './ingest.js';
import { storeCall } from './save-call.js';
import { hasOriginalAudio, listAudioHashes, toCallId, toRecordingId } from './stored-call.js';
import type { Examine } from './threads.js';

/** What became of a file. A `deleted` call is not brought back. */
export type Ingested = { readonly file: CallFile } & (
  | {
      readonly status: 'stored';
      readonly call: CallRow;
      readonly warnings: readonly string[];
      readonly vote: OrderVote;
    }
  | {
      readonly status: 'known' | 'moved';
      readonly call: CallRow;
      /** Whether what is beside the file was new to it. */
      readonly isUpdated?: boolean;
      readonly warnings?: readonly string[];
    }
  | { readonly status: 'deleted' }
  | { readonly status: 'unreadable'; readonly reason: string }
);

const STILL_WRITTEN = 'It changed while it was being read. Ingest it again once it is whole.';

const ONE_SIDE = /\.(caller|agent)\.\w+$/;
const LACKS_TWIN =
  'It is one side of a call. Ingest it once X.caller and X.agent are both there, in the same format. If it is a mix of both parties, rename it.';

const toSkipped = (file: CallFile, found: CallRow | 'deleted'): Ingested =>
  found === 'deleted' ? { file, status: 'deleted' } : { file, status: 'known', call: found };

/** A file that has been read, and is ready to be stored. */
interface ReadFile {
  readonly file: CallFile;
  readonly signature: string;
  readonly writtenAt: Date;
  readonly hashes: readonly string[];
  /** Unless the workspace knows it. */
  readonly examined?: Examined;
}

/** Each step is dearer than the one before, and is left out where that one has shown the call to be known. */
export async function ingestFile(
  store: Store,
  file: CallFile,
  options: IngestOptions,
  examine: Examine,
): Promise<Ingested> {
  const paths = listAudioPaths(file);
  const unreadable = (reason: string): Ingested => ({ file, status: 'unreadable', reason });

  const signed = attempt(() => ({ signature: signFiles(paths), writtenAt: statSync(paths[0] as string).mtime }));
  if (typeof signed === 'string') return unreadable(signed);
  const recalled = await recallFiles(store, signed.signature);
  const remembered = recalled === undefined ? undefined : await findRecording(store, recalled);
  if (remembered && !lacksAudio(store, remembered)) return toSkipped(file, remembered);

  const hashes = attempt(() => paths.map((path) => hashFile(path)));
  if (typeof hashes === 'string') return unreadable(hashes);
  const known = await findRecording(store, toRecordingId(hashes));
  const examined = known ? undefined : await examine({ file });
  if (typeof examined === 'string') return unreadable(examined);
  // Stored now, it would be stored again with its other half.
  if (examined?.autopsy.mode === 'mono' && typeof file.input === 'string' && ONE_SIDE.test(file.input))
    return unreadable(LACKS_TWIN);

  const hasChanged = (): boolean => attempt(() => signFiles(paths)) !== signed.signature;
  const needsAudio = !known || lacksAudio(store, known);
  try {
    return await withIncoming(store, needsAudio ? paths : [], async (place) => {
      if (hasChanged()) return unreadable(STILL_WRITTEN);
      const read = { file, ...signed, hashes, examined };
      return change(store, (inner) => storeFile(inner, read, options, needsAudio ? place : undefined));
    });
  } catch (error) {
    if (error instanceof HotatoError && hasChanged()) return unreadable(STILL_WRITTEN);
    throw error;
  }
}

async function storeFile(
  store: Store,
  { file, signature, writtenAt, hashes, examined }: ReadFile,
  { agent, release, origin = 'real', actor, ...options }: IngestOptions,
  placeAudio?: (hashes: readonly string[]) => void,
): Promise<Ingested> {
  await rememberFiles(store, signature, toRecordingId(hashes));
  // Another process may have stored or deleted it since it was looked for.
  const found = await findRecording(store, toRecordingId(hashes));
  if (found && placeAudio && lacksAudio(store, found)) {
    placeAudio(hashes);
    await audit(store, { actor, action: 'call.restore-audio', subject: toCallId(toRecordingId(hashes)) });
  }
  if (found || !examined || !placeAudio) return toSkipped(file, found ?? 'deleted');

  placeAudio(hashes);
  const happenedAt = options.happenedAt?.(file) ?? readStart(examined) ?? writtenAt;
  const call = await storeCall(store, { hashes, agent, release, origin, happenedAt }, examined, actor);
  return { file, status: 'stored', call, warnings: examined.autopsy.warnings, vote: toOrderVote(examined.autopsy) };
}

/** Audio that was lost is put back. Audio that was redacted or removed on purpose is not. */
const lacksAudio = (store: Store, call: CallRow | 'deleted'): boolean =>
  call !== 'deleted' && hasOriginalAudio(call) && listAudioHashes(call).some((hash) => !exists(audioPath(store, hash)));
