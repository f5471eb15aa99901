import { maskTranscript } from '@hotato/conversation';
import type { Role, Side, Span } from '@hotato/core';
import { findPersonalSpans, type Scene } from '@hotato/report/html';
import { listRedactions } from '../privacy/redactions.js';
import { audioPath, type CallRow, fromJson, type Store } from '../store/index.js';
import { isStored, type StoredAudio } from './audio/pcm.js';
import type { CallSketch } from './sketch.js';

/** A call as anyone with the token may see and hear it. */
export interface ShownCall {
  readonly row: CallRow;
  /** Its transcript is masked. */
  readonly scene: Scene;
  /** `removed` was on purpose. `missing` is not in this machine's folder. */
  readonly audio: StoredAudio | 'removed' | 'missing';
  /** Where the transcript has personal data. */
  readonly muted: readonly Span[];
  /** The stored audio is silent in these too, unless the redaction was cut short. */
  readonly redacted: readonly Span[];
  readonly warnings: readonly string[];
  readonly sketch: CallSketch | null;
}

export async function findShownCall(store: Store, id: string): Promise<ShownCall | undefined> {
  const { db, workspace } = store;
  const found = await db
    .selectFrom('calls')
    .innerJoin('callDetails', (join) =>
      join.onRef('callDetails.workspace', '=', 'calls.workspace').onRef('callId', '=', 'id'),
    )
    .selectAll('calls')
    .select(['timeline', 'warnings', 'sides', 'transcript', 'sketch'])
    .where('calls.workspace', '=', workspace)
    .where('id', '=', id)
    .executeTakeFirst();
  if (!found) return undefined;
  const { timeline, warnings, sides, transcript, sketch, ...row } = found;
  const isMix = row.mode === 'mono';
  const lines = transcript === null ? undefined : maskTranscript(fromJson(transcript));
  const scene = { timeline: fromJson(timeline), isMix, transcript: lines };
  return {
    row,
    scene,
    audio: locateAudio(store, row, fromJson(sides)),
    muted: findPersonalSpans(scene),
    redacted: await listRedactions(store, id),
    warnings: fromJson(warnings),
    sketch: sketch === null ? null : fromJson(sketch),
  };
}

function locateAudio(
  store: Store,
  row: CallRow,
  { caller, agent }: Record<Role, Omit<Side, 'input'>>,
): ShownCall['audio'] {
  if (row.audioHash === null) return 'removed';
  const audio = {
    isMix: row.mode === 'mono',
    sides: {
      caller: { ...caller, input: audioPath(store, row.audioHash) },
      agent: { ...agent, input: audioPath(store, row.agentAudioHash ?? row.audioHash) },
    },
  };
  return isStored(audio) ? audio : 'missing';
}
