import { isRecord } from '@hotato/base';

type CamelKey<Key> = Key extends `${infer First}_${infer Rest}` ? `${First}${Capitalize<CamelKey<Rest>>}` : Key;

/** A type of JSON, with its keys in camel case at every depth. */
export type CamelCase<Json> = Json extends readonly (infer Item)[]
  ? readonly CamelCase<Item>[]
  : Json extends object
    ? { [Key in keyof Json as CamelKey<Key>]: CamelCase<Json[Key]> }
    : Json;

function renameKeys(value: unknown, rename: (key: string) => string | undefined): unknown {
  if (Array.isArray(value)) return value.map((item) => renameKeys(item, rename));
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).map(([key, item]) => [rename(key), renameKeys(item, rename)]);
  return Object.fromEntries(entries.filter(([key]) => key !== undefined));
}

/** `passAt1` becomes `pass_at_1`, and `sha256` stays. */
const snake = (key: string): string => key.replace(/[A-Z]|(?<=At)\d/g, (start) => `_${start.toLowerCase()}`);
const camel = (key: string): string => key.replace(/_([a-z\d])/g, (_, start: string) => start.toUpperCase());

export const toSnakeCase = <Json>(value: CamelCase<Json>): Json => renameKeys(value, snake) as Json;

/** A key in another spelling is dropped, since no schema has checked its value. */
export const toCamelCase = <Json>(value: Json): CamelCase<Json> =>
  renameKeys(value, (key) => (snake(camel(key)) === key ? camel(key) : undefined)) as CamelCase<Json>;
