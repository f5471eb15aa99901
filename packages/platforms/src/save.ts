import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { HotatoError, withFile, writeJson } from '@hotato/base';
import { type CallEvidence, readEvidence, toTraceLines, toTranscriptJson } from '@hotato/conversation';
import { recordBeside, toRecordPath } from '@hotato/core';
import type { CallRecord } from '@hotato/schema';
import type { Client } from './client.js';
import { downloadAudio } from './download.js';
import { type AudioRules, EXTENSIONS, monoRefused, prepareAudio } from './prepare.js';
import { keepIfTime, toIsoTime } from './vendor.js';

export interface SavedCall {
  readonly id: string;
  /** An earlier pull saved one that is `kept`. */
  readonly status: 'pulled' | 'kept';
  readonly audio: string;
  readonly isMono: boolean;
  /** What it lacks. */
  readonly reason?: string;
}

/** One that is `skipped` has no recording, or none yet. */
export type PulledCall =
  SavedCall | { readonly id: string; readonly status: 'skipped' | 'failed'; readonly reason: string };

export const isSaved = (call: PulledCall): call is SavedCall => 'audio' in call;

export interface DownloadOptions extends AudioRules {
  readonly folder: string;
  readonly maxMb: number;
}

const NO_RECORDING = 'It has no recording. Check that recording is on, and how long recordings are kept.';

/** Downloads to `scratch`. The audio takes its name last, so a call whose audio is there is whole. */
export async function downloadCall(
  client: Client,
  id: string,
  scratch: string,
  options: DownloadOptions,
): Promise<PulledCall> {
  const { vendor } = client.access;
  const stem = join(options.folder, `${vendor.name}-${id}`);
  const earlier = savedEarlier(stem, id);
  const given = earlier?.order?.known_from === 'flag' ? earlier.order.caller_channel : undefined;
  const isCorrected = given !== undefined && given !== (options.callerChannel ?? given);
  if (earlier && !isCorrected) {
    if (!earlier.order && !options.allowMono) throw monoRefused();
    return { id, status: 'kept', audio: earlier.audio, isMono: !earlier.order };
  }

  const details = await vendor.get(client, id);
  if (!details.isOver)
    return { id, status: 'skipped', reason: 'It has not ended, or is still being processed. Pull it later.' };
  if (!(await downloadAudio(client, details, scratch, options))) return { id, status: 'skipped', reason: NO_RECORDING };

  const { transcript, trace, fault } = readLog(details.log);
  const timing = transcript ?? readLog(details.timingLog).transcript;
  const { path, extension, order } = prepareAudio(
    scratch,
    { vendor, callerChannel: details.callerChannel, transcript: timing },
    options,
  );
  const startedAt = keepIfTime(details.startedAt);
  const record: CallRecord = {
    kind: 'hotato.call',
    version: 1,
    platform: vendor.name,
    id,
    started_at: startedAt === undefined ? null : toIsoTime(startedAt),
    original_order: order,
    transcript: transcript ? toTranscriptJson(transcript) : null,
    trace: trace ? toTraceLines(trace, { includeText: true }) : null,
    unread_actions: details.unreadActions ?? undefined,
  };
  const audio = `${stem}.${extension}`;
  withFile('write', audio, () => {
    if (earlier) rmSync(earlier.audio);
    writeJson(toRecordPath(audio), record);
    renameSync(path, audio);
  });
  return { id, status: 'pulled', audio, isMono: !order, reason: fault };
}

function savedEarlier(stem: string, id: string): { audio: string; order: CallRecord['original_order'] } | undefined {
  const audio = EXTENSIONS.map((extension) => `${stem}.${extension}`).find((path) => existsSync(path));
  const recordPath = toRecordPath(`${stem}.wav`);
  const record = recordBeside(`${stem}.wav`)?.record;
  if (record?.id === id) return audio === undefined ? undefined : { audio, order: record.original_order };
  if (audio === undefined && !existsSync(recordPath)) return undefined;
  throw new HotatoError(
    'file_exists',
    `${audio ?? recordPath} exists, and is not known to be this call. Move it, or choose another --out.`,
  );
}

/** A transcript that cannot be read does not cost the audio. */
function readLog(log: object | undefined): CallEvidence & { fault?: string } {
  try {
    return log ? readEvidence({ transcript: log }) : {};
  } catch (error) {
    if (!(error instanceof HotatoError)) throw error;
    return { fault: error.message };
  }
}
