import { isRecord } from '@hotato/base';

function renameKeys(value: unknown, rename: (key: string) => string): unknown {
  if (Array.isArray(value)) return value.map((item) => renameKeys(item, rename));
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [rename(key), renameKeys(item, rename)]));
}

/** `passAt1` becomes `pass_at_1`, and `sha256` stays. */
export const toSnakeCase = (value: unknown): unknown =>
  renameKeys(value, (key) => key.replace(/[A-Z]|(?<=At)\d/g, (start) => `_${start.toLowerCase()}`));

export const toCamelCase = (value: unknown): unknown =>
  renameKeys(value, (key) => key.replace(/_([a-z\d])/g, (_, start: string) => start.toUpperCase()));
