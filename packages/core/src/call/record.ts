import { extname } from 'node:path';
import { exists, readJson, validate } from '@hotato/base';
import { STACKS, type Stack } from '../advice/knobs.js';
import { type AudioInput, pathOf } from '../audio/bytes.js';
import { validateCallRecord } from '../generated/validators.js';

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
] as const;
export type Platform = (typeof PLATFORMS)[number];

/** schema/call.schema.json: what `hotato pull` saves beside a recording. */
export interface CallRecord {
  readonly kind: 'hotato.call';
  readonly version: 1;
  readonly platform: Platform;
  readonly id: string;
  readonly started_at: string | null;
  /** Where the caller was in the platform's own file, and how that is known. Null for a mono mix. */
  readonly original_order: {
    readonly caller_channel: 0 | 1;
    readonly known_from: 'platform' | 'transcript' | 'flag';
  } | null;
  readonly transcript: readonly object[] | null;
  readonly trace: readonly object[] | null;
  readonly unread_actions?: unknown;
}

interface FoundRecord {
  readonly record: CallRecord;
  /** The record's own path, if it holds a transcript. */
  readonly transcriptPath?: string;
}

export const recordPathOf = (audio: string): string =>
  `${audio.slice(0, audio.length - extname(audio).length)}.call.json`;

/** The record of a pulled recording. A file of that name that another program wrote is none. */
export function recordBeside(audio: AudioInput): FoundRecord | undefined {
  const audioPath = pathOf(audio);
  const path = audioPath === undefined ? undefined : recordPathOf(audioPath);
  if (path === undefined || !exists(path)) return undefined;
  const document = readJson(path);
  if ((document.value as Partial<CallRecord> | null)?.kind !== 'hotato.call') return undefined;
  const record = validate<CallRecord>(document, validateCallRecord).value;
  return { record, transcriptPath: record.transcript ? path : undefined };
}

/** A pulled call gets its platform's advice, unless another platform is named. */
export function stackOf(named: Stack = 'generic', found?: FoundRecord): Stack {
  return named === 'generic' ? (STACKS.find((stack) => stack === found?.record.platform) ?? named) : named;
}
