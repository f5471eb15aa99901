import type { Segment, Trace, TraceSpan } from '@hotato/core';
import { coerceToText } from './coerce.js';
import type { Entry } from './entry.js';

/** The speaker of words that the source gives to nobody. */
export const UNKNOWN_SPEAKER = 'unknown';

export interface SegmentDraft extends Omit<Segment, 'role'> {
  /** Where the source gives a role beside the speaker's name. */
  readonly role?: string;
}

export type SpanDraft = Omit<TraceSpan, 'id'>;

/** What a source records. A part that it does not record is left out, since an empty one says that nothing happened. */
export interface Reading extends Partial<Omit<Trace, 'spans'>> {
  readonly speech?: readonly SegmentDraft[];
  readonly spans?: readonly SpanDraft[];
  /** The moment that its times count from, in seconds since 1970, where the source stamps them with the time of day. */
  readonly origin?: number;
}

/** Gives undefined for a source in another format. */
export type Reader = (root: Entry) => Reading | undefined;

/** A platform's history holds every tool call, unless it holds nothing at all. */
export const coverageOfHistory = (speech: readonly SegmentDraft[]): Trace['coverage'] =>
  speech.length > 0 ? 'whole' : undefined;

/** Half a call could pass a check that the whole call fails. */
export function refuseUnfinishedRecord(status: Entry, unfinished: readonly string[]): void {
  if (!unfinished.includes(status.value as string)) return;
  throw status.fault(`is "${status.value}", so the record is not complete. Fetch it again when it is`);
}

/** `reason` is the field in which the platform says why. */
export function refuseUnconnected(reason: Entry): never {
  const code = /^[\w.-]{1,100}$/.test(coerceToText(reason.value)) ? `is "${reason.value}", so` : 'shows that';
  throw reason.fault(`${code} the call never connected, and nothing was said. Give a call that was answered`);
}

export function requireList(list: Entry): Entry[] {
  if (!list.exists)
    throw list.fault('is missing. Fetch the whole record, and check that the platform stores transcripts');
  return list.items();
}

export function withoutUndefined<T extends object>(fields: T): T {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;
}
