import { isRecord } from '@hotato/base';

type CamelKey<Key> = Key extends `${infer First}_${infer Rest}` ? `${First}${Capitalize<CamelKey<Rest>>}` : Key;

/** A type of JSON, with its keys in camel case at every depth. */
export type CamelCase<Json> = Json extends readonly (infer Item)[]
  ? readonly CamelCase<Item>[]
  : Json extends object
    ? { [Key in keyof Json as CamelKey<Key>]: CamelCase<Json[Key]> }
    : Json;

function renameKeys(value: unknown, rename: (key: string) => string): unknown {
  if (Array.isArray(value)) return value.map((item) => renameKeys(item, rename));
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [rename(key), renameKeys(item, rename)]));
}

/** `passAt1` becomes `pass_at_1`, and `sha256` stays. */
export const toSnakeCase = <Json>(value: CamelCase<Json>): Json =>
  renameKeys(value, (key) => key.replace(/[A-Z]|(?<=At)\d/g, (start) => `_${start.toLowerCase()}`)) as Json;

export const toCamelCase = <Json>(value: Json): CamelCase<Json> =>
  renameKeys(value, (key) => key.replace(/_([a-z\d])/g, (_, start: string) => start.toUpperCase())) as CamelCase<Json>;
