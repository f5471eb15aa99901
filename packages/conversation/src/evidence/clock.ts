import { rounded } from '@hotato/base';
import { type Entry, MAX_NUMBER } from './entry.js';

/** As seconds this would be the year 5138, so a larger stamp is in milliseconds. */
export const MILLISECONDS_FROM = 1e11;

/** Seconds since 1970, from seconds, milliseconds or an ISO 8601 date. */
export function readStamp({ value }: Entry): number | undefined {
  if (typeof value === 'number' && Math.abs(value) < MAX_NUMBER)
    return value > MILLISECONDS_FROM ? value / 1000 : value;
  const text = typeof (value as Partial<Date> | null)?.toJSON === 'function' ? (value as Date).toJSON() : value;
  return typeof text === 'string' ? parseIsoDate(text) : undefined;
}

/** Seconds since 1970, from an ISO 8601 date. */
export function parseIsoDate(text: string): number | undefined {
  if (!/^\d{4}-\d\d-\d\d[T ]\d\d:/.test(text)) return undefined;
  // Without a zone, Date.parse would use this machine's.
  return Date.parse(/(Z|[+-]\d\d:?\d\d)$/.test(text) ? text : `${text}Z`) / 1000 || undefined;
}

export function elapsed(from: number | undefined, to: number | undefined): number | undefined {
  return from === undefined || to === undefined ? undefined : rounded(to - from);
}

export function earliest(stamps: readonly (number | undefined)[]): number | undefined {
  return stamps.reduce((first, stamp) => (first === undefined || (stamp ?? first) < first ? stamp : first), undefined);
}

/** Seconds, from a time such as `01:02:03,5` or `2:03`. */
export function readClockTime(time = ''): number {
  const parts = time.replace(',', '.').split(':');
  return Math.round(parts.reduce((total, part) => total * 60 + Number(part), 0) * 1000) / 1000;
}
