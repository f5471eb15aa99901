import type {
  IncidentKind,
  Role,
  SeverityCounts,
  Side,
  Stack,
  Thresholds,
  Timeline,
  Trace,
  Transcript,
} from '@hotato/core';
import type { CallRecord } from '@hotato/schema';
import type { Selectable } from 'kysely';
import type { CallSketch } from '../../calls/sketch.js';
import { type Bit, type Json, required, type Schema, type Timestamp } from './columns.js';

export const ORIGINS = ['real', 'live-test', 'mock'] as const;
/** Who was on the line: a customer, a test caller with the real agent, or no real agent at all. */
export type Origin = (typeof ORIGINS)[number];

export interface CallTables {
  calls: {
    workspace: string;
    /** `call-` and the start of `recordingId`. */
    id: string;
    /** The hash of the audio as it was ingested. It outlives redaction, so that the original is never stored again. */
    recordingId: string;
    agent: string;
    release: string | null;
    origin: Origin;
    happenedAt: Timestamp;
    /** The date of `happenedAt`. */
    day: string;
    ingestedAt: Timestamp;
    /** The name of its file, without the folder. */
    name: string;
    /** The stored file: the whole call, or the caller's own. Null once the audio has been removed. */
    audioHash: string | null;
    /** Set where the agent has a file of its own. */
    agentAudioHash: string | null;
    /** Null where none was chosen. */
    callerChannel: number | null;
    agentChannel: number | null;
    stack: Stack;
    /** Those that are not the defaults. */
    thresholds: Json<Partial<Thresholds>>;
    mode: 'stereo' | 'mono';
    durationSec: number;
    isScored: Bit;
    unscoredReason: string | null;
    critical: number;
    warning: number;
    kinds: Json<Partial<Record<IncidentKind, SeverityCounts>>>;
    responseGaps: Json<readonly number[]>;
    timesToYield: Json<readonly number[]>;
  };
  /** What only a call's own page needs. All of a call's words are here, and in its moments. */
  callDetails: {
    workspace: string;
    callId: string;
    timeline: Json<Timeline>;
    warnings: Json<readonly string[]>;
    /** Each party's place in the stored audio. */
    sides: Json<Readonly<Record<Role, Omit<Side, 'input'>>>>;
    transcript: Json<Transcript> | null;
    trace: Json<Trace> | null;
    sketch: Json<CallSketch> | null;
    record: Json<CallRecord> | null;
  };
  /** Recordings that were deleted on purpose, which a later ingest must not bring back. */
  deletedRecordings: { workspace: string; recordingId: string; deletedAt: Timestamp };
  /** Files that have been hashed, by a digest of their path, size and times. */
  seenFiles: { workspace: string; signature: string; recordingId: string };
}

export type CallRow = Selectable<CallTables['calls']>;

export async function createCallTables({ db, text, table }: Schema): Promise<void> {
  await table('calls')
    .addColumn('id', text, required)
    .addColumn('recordingId', text, required)
    .addColumn('agent', text, required)
    .addColumn('release', text)
    .addColumn('origin', text, required)
    .addColumn('happenedAt', text, required)
    .addColumn('day', text, required)
    .addColumn('ingestedAt', text, required)
    .addColumn('name', text, required)
    .addColumn('audioHash', text)
    .addColumn('agentAudioHash', text)
    .addColumn('callerChannel', 'integer')
    .addColumn('agentChannel', 'integer')
    .addColumn('stack', text, required)
    .addColumn('thresholds', text, required)
    .addColumn('mode', text, required)
    .addColumn('durationSec', 'double precision', required)
    .addColumn('isScored', 'integer', required)
    .addColumn('unscoredReason', text)
    .addColumn('critical', 'integer', required)
    .addColumn('warning', 'integer', required)
    .addColumn('kinds', text, required)
    .addColumn('responseGaps', text, required)
    .addColumn('timesToYield', text, required)
    .addPrimaryKeyConstraint('callsKey', ['workspace', 'id'])
    .addForeignKeyConstraint('callsAgent', ['workspace', 'agent'], 'agents', ['workspace', 'id'])
    .execute();
  // It holds every column that the list of calls filters by.
  await db.schema
    .createIndex('callsByTime')
    .on('calls')
    .columns(['workspace', 'happenedAt', 'id'])
    .columns(['agent', 'release', 'origin', 'critical', 'isScored', 'name'])
    .execute();
  await db.schema.createIndex('callsByAgent').on('calls').columns(['workspace', 'agent', 'happenedAt']).execute();

  await table('callDetails')
    .addColumn('callId', text, required)
    .addColumn('timeline', text, required)
    .addColumn('warnings', text, required)
    .addColumn('sides', text, required)
    .addColumn('transcript', text)
    .addColumn('trace', text)
    .addColumn('sketch', text)
    .addColumn('record', text)
    .addPrimaryKeyConstraint('callDetailsKey', ['workspace', 'callId'])
    .addForeignKeyConstraint('callDetailsCall', ['workspace', 'callId'], 'calls', ['workspace', 'id'], (key) =>
      key.onDelete('cascade'),
    )
    .execute();
  await table('deletedRecordings')
    .addColumn('recordingId', text, required)
    .addColumn('deletedAt', text, required)
    .addPrimaryKeyConstraint('deletedRecordingsKey', ['workspace', 'recordingId'])
    .execute();
  await table('seenFiles')
    .addColumn('signature', text, required)
    .addColumn('recordingId', text, required)
    .addPrimaryKeyConstraint('seenFilesKey', ['workspace', 'signature'])
    .execute();
}
