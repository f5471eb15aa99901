import { isRecord } from '@hotato/base';
import { coerceToNumber } from '../coerce.js';
import type { Entry } from '../entry.js';

/** The attributes by which an export keeps what OTLP has no field for. */
export const OWN = {
  origin: 'hotato.origin_unix_nano',
  metadata: 'hotato.metadata',
  span: 'hotato.span',
} as const;

export function readAttributes(list: Entry): Record<string, unknown> {
  // Some exporters write a plain object in place of the list of pairs.
  if (isRecord(list.value)) return list.value;
  return Object.fromEntries(list.items().map((pair) => [pair.get('key').text(), readValue(pair.get('value'))]));
}

function readValue(value: Entry): unknown {
  if (value.has('array_value')) return value.get('array_value').get('values').items().map(readValue);
  if (value.has('kvlist_value')) return readAttributes(value.get('kvlist_value').get('values'));
  const integer = value.get('int_value').value;
  if (integer !== undefined) return Number.isSafeInteger(coerceToNumber(integer)) ? coerceToNumber(integer) : integer;
  if (!isRecord(value.value)) return value.value ?? null;
  return value.get('string_value', 'bool_value', 'double_value', 'bytes_value').value ?? null;
}

export function writeAttributes(record: Readonly<Record<string, unknown>>): object[] {
  return Object.entries(record).flatMap(([key, value]) =>
    value === undefined ? [] : [{ key, value: writeValue(value) }],
  );
}

function writeValue(value: unknown): object {
  if (Array.isArray(value)) return { arrayValue: { values: value.map(writeValue) } };
  if (isRecord(value)) return { kvlistValue: { values: writeAttributes(value) } };
  if (typeof value === 'number')
    return Number.isSafeInteger(value) ? { intValue: String(value) } : { doubleValue: value };
  if (typeof value === 'boolean') return { boolValue: value };
  return value === null || value === undefined ? {} : { stringValue: String(value) };
}

/** A stamp has too many digits for a number. OTLP writes 0 for one that is not set. */
export function readNanos(stamp: Entry): bigint | undefined {
  const digits = stamp.optionalText() ?? '0';
  if (!/^\d{1,20}$/.test(digits)) throw stamp.fault('must be a whole number of nanoseconds');
  return BigInt(digits) || undefined;
}
