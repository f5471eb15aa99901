import { extname } from 'node:path';
import { exists, readJson, validate } from '@hotato/base';
import { validateCallRecord } from '@hotato/core/validators';
import type { CallRecord, Platform } from '@hotato/schema';
import { type Stack, toStack } from '../advice/knobs.js';
import { type AudioInput, pathOf } from '../audio/bytes.js';

/** Those that calls can be pulled from. */
export const PLATFORMS = [
  'vapi',
  'retell',
  'twilio',
  'bland',
  'elevenlabs',
  'synthflow',
  'millis',
  'cartesia',
] as const satisfies readonly Platform[];

interface FoundRecord {
  readonly record: CallRecord;
  /** The record's own path, if it holds a transcript. */
  readonly transcriptPath?: string;
}

export const toRecordPath = (audio: string): string =>
  `${audio.slice(0, audio.length - extname(audio).length)}.call.json`;

/** The record of a pulled recording. A file of that name that another program wrote is none. */
export function recordBeside(audio: AudioInput): FoundRecord | undefined {
  const audioPath = pathOf(audio);
  const path = audioPath === undefined ? undefined : toRecordPath(audioPath);
  if (path === undefined || !exists(path)) return undefined;
  const document = readJson(path);
  if ((document.value as Partial<CallRecord> | null)?.kind !== 'hotato.call') return undefined;
  const record = validate(document, validateCallRecord).value;
  return { record, transcriptPath: record.transcript ? path : undefined };
}

/** A pulled call gets its platform's advice, unless another platform is named. */
export function resolveStack(named: Stack = 'generic', found?: FoundRecord): Stack {
  return named === 'generic' ? toStack(found?.record.platform) : named;
}
