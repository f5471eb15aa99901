import { HotatoError, seconds } from '@hotato/base';
import { type Span, withAudio } from '@hotato/core';
import { listAudioHashes } from '../ingest/stored-call.js';
import { audioPath, audit, type CallRow, change, fromJson, type Store, toJson } from '../store/index.js';
import { blankIncident, blankSketch, blankTrace, blankTranscript, overlaps, REDACTED } from './blank-words.js';
import { lookUpCall, refuseHeld, refuseUnknownCall } from './find-calls.js';
import { finishRemovals, listContracts, type Remains } from './finish.js';
import { blankPendingAudio } from './redactions.js';

interface Redaction extends Remains {
  readonly callId: string;
  readonly span: Span;
  /** How many of each were blanked or removed. */
  readonly lines: number;
  readonly moments: number;
  readonly notes: number;
}

/** Silences a span of a call for good, and removes what may hold its words. */
export async function redactCall(store: Store, callId: string, given: Span, actor: string): Promise<Redaction> {
  const call = await findRedactable(store, callId);
  if (given.end <= given.start)
    throw new HotatoError('usage_error', `The span ends at ${seconds(given.end)}, which is not after its start.`);
  if (given.start >= call.durationSec)
    throw new HotatoError(
      'usage_error',
      `The span starts at ${seconds(given.start)}, but the call lasts only ${seconds(call.durationSec)}. Give its times in seconds.`,
    );
  const span = { start: given.start, end: Math.min(given.end, Math.ceil(call.durationSec)) };
  // Audio that cannot be read would leave the work half done.
  for (const hash of listAudioHashes(call)) withAudio(audioPath(store, hash), () => undefined);
  await blankPendingAudio(store);

  const removed = await change(store, (inner) => removeWords(inner, callId, span, actor));
  const { sharedWith, failures } = await finishRemovals(store);
  if (failures.has(callId))
    throw new HotatoError(
      'io_error',
      `The words are gone, but the audio is not. ${failures.get(callId)} Then run this again.`,
    );
  return { callId, span, ...removed, sharedWith: sharedWith.filter((id) => id !== callId) };
}

async function findRedactable(store: Store, callId: string): Promise<CallRow> {
  const call = (await lookUpCall(store, callId)) ?? (await refuseUnknownCall(store, callId));
  if (call.isHeld) throw refuseHeld(store, callId);
  return call;
}

/** The first half of a redaction. It leaves the second, the audio, listed for `finishRemovals`. */
export async function removeWords(
  store: Store,
  callId: string,
  span: Span,
  actor: string,
): Promise<Pick<Redaction, 'lines' | 'moments' | 'notes' | 'contracts'>> {
  const call = await findRedactable(store, callId);
  const removed = {
    contracts: await listContracts(store, [callId]),
    lines: await blankDetails(store, call, span),
    notes: await removeNotes(store, callId),
    moments: await blankMoments(store, callId, span),
  };
  await store.db
    .insertInto('redactions')
    .values({
      workspace: store.workspace,
      callId,
      startSec: span.start,
      endSec: span.end,
      isDone: 0,
      contracts: toJson(removed.contracts),
    })
    .execute();
  const detail = { start_sec: span.start, end_sec: span.end, moments_removed: removed.moments };
  await audit(store, { actor, action: 'call.redact', subject: callId, detail });
  return removed;
}

async function blankDetails(
  { db, workspace }: Store,
  { id: callId, durationSec }: CallRow,
  span: Span,
): Promise<number> {
  const details = await db
    .selectFrom('callDetails')
    .selectAll()
    .where((row) => row.and({ workspace, callId }))
    .executeTakeFirstOrThrow();
  const before = details.transcript === null ? [] : fromJson(details.transcript);
  const after = blankTranscript(before, span, durationSec);
  await db
    .updateTable('callDetails')
    .set({
      transcript: details.transcript && toJson(after),
      trace: details.trace && toJson(blankTrace(fromJson(details.trace))),
      sketch: details.sketch && toJson(blankSketch(fromJson(details.sketch), span)),
      record: null,
    })
    .where((row) => row.and({ workspace, callId }))
    .execute();
  return after.filter(({ text }, index) => text !== before[index]?.text).length;
}

/** A note may quote any part of its call. */
async function removeNotes({ db, workspace }: Store, callId: string): Promise<number> {
  const moments = db
    .selectFrom('moments')
    .select('id')
    .where((row) => row.and({ workspace, callId }));
  const { numUpdatedRows } = await db
    .updateTable('reviews')
    .set({ note: REDACTED })
    .where('workspace', '=', workspace)
    .where('momentId', 'in', moments)
    .where('note', 'not in', ['', REDACTED])
    .executeTakeFirstOrThrow();
  return Number(numUpdatedRows);
}

/** A moment in the span can no longer be heard, judged or pinned, so it goes. */
async function blankMoments({ db, workspace }: Store, callId: string, span: Span): Promise<number> {
  const moments = await db
    .selectFrom('moments')
    .select(['id', 'onsetSec as start', 'endSec as end', 'incident'])
    .where((row) => row.and({ workspace, callId }))
    .execute();
  for (const { id, incident, ...place } of moments) {
    const query = overlaps(place, span)
      ? db.deleteFrom('moments').where((row) => row.and({ workspace, id }))
      : db
          .updateTable('moments')
          .set({ incident: toJson(blankIncident(fromJson(incident))) })
          .where((row) => row.and({ workspace, id }));
    await query.execute();
  }
  return moments.filter((place) => overlaps(place, span)).length;
}
